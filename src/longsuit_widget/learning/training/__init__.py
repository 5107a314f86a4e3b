"""Training the Champion by self-play."""
