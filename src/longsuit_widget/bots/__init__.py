"""Computer players. A bot is any callable `(view, rng)` that answers with a move."""

from longsuit_widget.bots.baselines import LongSuit, RandomCard
from longsuit_widget.bots.contract import Bot, Candidate, Decision

__all__ = ["Bot", "Candidate", "Decision", "LongSuit", "RandomCard"]
