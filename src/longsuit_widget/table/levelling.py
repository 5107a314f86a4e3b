"""How the computers' level follows the person who plays them."""

from longsuit_widget.bots.ladder import HIGHEST, LOWEST

MIDDLE = (LOWEST + HIGHEST) / 2
_STRIDE = 1.2


def after_game(level: float, share_of_win: float, players: int) -> float:
    """Someone who wins one game in `players` gains as much as they lose, and stays put."""
    moved = level + _STRIDE * (share_of_win - 1 / players)
    return round(min(max(moved, LOWEST), HIGHEST), 2)
