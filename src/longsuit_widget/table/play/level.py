"""The table's own computers, whose level follows the person who plays them."""

from longsuit_widget import bots
from longsuit_widget.bots.ladder import HIGHEST_BRISK, LOWEST
from longsuit_widget.table.play.turns import Turns
from longsuit_widget.table.saves.preferences import Preferences
from longsuit_widget.table.settings import Settings

_STRIDE = 1.2


def after_game(level: float, share_of_win: float, players: int) -> float:
    """Someone who wins one game in `players` gains as much as they lose, and stays put.

    It never climbs past the brisk levels: the long game above them has to be chosen.
    """
    moved = level + _STRIDE * (share_of_win - 1 / players)
    return round(min(max(moved, LOWEST), max(level, HIGHEST_BRISK)), 2)


def house_bot(settings: Settings) -> bots.Bot:
    """It is looked up for each turn, so that a change of level counts at once."""
    return bots.level(settings.level)


def follow(turns: Turns, settings: Settings, preferences: Preferences) -> None:
    """Move the level if this game has ended, and is one that counts."""
    # Until the remembered level has been read, a step from the default would overwrite it.
    if not (turns.outcome and preferences.recall()):
        return
    preferences.catch_up("level", "level_pinned")  # another table may have moved it
    if not settings.level_pinned:
        winners = turns.match.winners
        share = (turns.viewer in winners) / len(winners)
        level = after_game(settings.level, share, turns.match.players)
        turns.level_step, settings.level = level - settings.level, level
