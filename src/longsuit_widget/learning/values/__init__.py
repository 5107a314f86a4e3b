"""Fitting the value network."""
