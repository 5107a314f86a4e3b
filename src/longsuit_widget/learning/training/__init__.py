"""Training the Champion by self-play. `trained.train` is the way in, and `run` the trainer."""

NEEDS_TORCH = 'Training needs PyTorch. In a clone, run: pip install ".[train]"'
