"""What a teacher can choose about a league."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean

from longsuit_widget.game import Rules

USUAL_GAMES = 4000
SAMPLE = 4
"""A pair's first games, which show how long its games are."""
# Between bots that draw at random a game is four times as long, and a match is longer still.
_MOST_MOVES = 150_000


@dataclass(frozen=True, kw_only=True)
class Settings:
    rules: Rules
    games: int | None
    """For each bot, shared equally among its opponents. `None` suits it to their length."""
    seed: int
    time_limit: float
    """Seconds for a move."""
    load_limit: float
    """Seconds after which a hand-in's cells are cut short."""
    memory_limit: int
    """Megabytes for a bot's process and those that it starts."""
    minutes: float
    """This long after the last bot has loaded, only bots that have not yet met still play."""
    workers: int


def games_per_pair(games: int | None, bots: int, lengths: Sequence[int]) -> int:
    """An even number. The default counts moves and not seconds, so that a seed repeats it."""
    least = 2 if games else SAMPLE
    games = games or min(USUAL_GAMES, int(_MOST_MOVES / fmean(lengths or [1])))
    return max(least, 2 * ceil(games / 2 / max(1, bots - 1)))
