"""How many games each pair plays."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean

USUAL_GAMES = 4000
SAMPLE = 4
"""A pair's first games, which show how long its games are."""
# Between bots that draw at random a game is four times as long, and a match is longer still.
_MOST_MOVES = 150_000


def games_per_pair(games: int | None, bots: int, lengths: Sequence[int]) -> int:
    """An even number. The default counts moves and not seconds, so that a seed repeats it."""
    least = 2 if games else SAMPLE
    games = games or min(USUAL_GAMES, int(_MOST_MOVES / fmean(lengths or [1])))
    return max(least, 2 * ceil(games / 2 / max(1, bots - 1)))
