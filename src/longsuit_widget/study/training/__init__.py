"""Training the Champion by self-play: `python -m longsuit_widget.study.training FOLDER`."""
