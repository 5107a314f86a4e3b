"""Fitting the belief network."""
