"""The table's own computers, whose level follows the person who plays them."""

from random import Random

from longsuit_widget import bots
from longsuit_widget.bots.ladder import HIGHEST, LOWEST
from longsuit_widget.game import View
from longsuit_widget.table.play.turns import Turns
from longsuit_widget.table.saves.preferences import Preferences
from longsuit_widget.table.settings import Settings

_STRIDE = 1.2


def after_game(level: float, share_of_win: float, players: int) -> float:
    """Someone who wins one game in `players` gains as much as they lose, and stays put."""
    moved = level + _STRIDE * (share_of_win - 1 / players)
    return round(min(max(moved, LOWEST), HIGHEST), 2)


class Levelling:
    def __init__(self, settings: Settings, preferences: Preferences) -> None:
        self._settings = settings
        self._preferences = preferences

    def bot(self, view: View, rng: Random) -> bots.Decision:
        return bots.level(self._settings.level)(view, rng)

    def follow(self, turns: Turns) -> None:
        """Move the level if this game has ended, and is one that counts."""
        # Until the remembered level has been read, a step from the default would overwrite it.
        if not (turns.outcome and self._preferences.recall()):
            return
        self._preferences.catch_up("level", "level_pinned")  # another table may have moved it
        settings, winners = self._settings, turns.match.winners
        if not settings.level_pinned:
            share = (turns.viewer in winners) / len(winners)
            level = after_game(settings.level, share, turns.match.players)
            turns.level_step, settings.level = level - settings.level, level
