"""The training commands, which are run as `python -m longsuit_widget.study.training`."""
