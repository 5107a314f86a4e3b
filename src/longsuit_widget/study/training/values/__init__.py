"""Fitting the value network: `python -m longsuit_widget.study.training.values FILE`."""
