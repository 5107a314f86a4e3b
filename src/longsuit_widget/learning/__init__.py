"""Training the networks, and environments for reinforcement learning."""
