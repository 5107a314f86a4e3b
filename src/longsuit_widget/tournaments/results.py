"""A finished tournament: its standings, its plot, and any of its games."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.analysis.tally import Z
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.bots.recall import can_recall
from longsuit_widget.game import Game, Match
from longsuit_widget.game.arguments import whole_number
from longsuit_widget.tournaments.schedule import Schedule

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


def interval(by_deal: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean of each column, and the two ends of its 95% interval.

    The games of one deal share their luck, so a deal is the unit. The spread counts one imagined
    deal won and one lost, or a few deals that happened to agree would look like certainty.
    """
    deals = len(by_deal)
    mean = by_deal.mean(axis=0, dtype=np.float64)
    squares = deals * by_deal.var(axis=0, dtype=np.float64) + mean**2 + (1 - mean) ** 2
    margin = Z * np.sqrt(squares) / deals
    return mean, (mean - margin).clip(0, 1), (mean + margin).clip(0, 1)


class Tournament:
    """A shared win counts as a fraction. Each call of `game` makes a separate one."""

    def __init__(
        self, schedule: Schedule, shares: Floats, points: NDArray[np.int32], traces: list[bytes]
    ) -> None:
        self._schedule = schedule
        self._shares = shares
        self._points = points
        self._traces = traces
        self.names = tuple(schedule.names)
        self.rules = schedule.rules
        self.games = len(shares)
        self.seed = schedule.seed
        """Repeats this tournament, even if it was given none."""

    def _standings(self) -> dict[str, Any]:
        count = len(self.names)
        win_rate, low, high = interval(self._shares.reshape(-1, count, count).mean(axis=1))
        return {"win_rate": win_rate, "low": low, "high": high, "points": self._points.mean(axis=0)}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each bot, in order: `win_rate`, its 95% `low` and `high`, and mean `points`.

        Points are as the rules score them: charged to a bot, or collected by it as the winner.
        """
        import pandas as pd

        return pd.DataFrame(self._standings(), index=pd.Index(self.names, name="bot"))

    def by_game(self) -> "pd.DataFrame":
        """A row for each bot in each game: `game`, `deal`, `bot`, `seat`, `win` and `points`."""
        import pandas as pd

        games, count = np.arange(self.games), len(self.names)
        columns = {
            "game": games.repeat(count),
            "deal": games.repeat(count) // count,
            "bot": pd.Categorical.from_codes(
                np.tile(range(count), self.games), pd.Index(self.names)
            ),
            "seat": self._schedule.seating(games).argsort(axis=1).ravel(),
            "win": self._shares.ravel(),
            "points": self._points.ravel(),
        }
        return pd.DataFrame(columns)

    def seats(self, game: int) -> tuple[str, ...]:
        """The bot in each seat of a game."""
        game = whole_number("game", game, 0, self.games - 1)
        return tuple(self.names[bot] for bot in self._schedule.seating(np.array([game]))[0])

    def game(self, game: int) -> Game | Match:
        """A game with all its moves, ready for `to_json` or `replay`; a `Match` if it was one."""
        game = whole_number("game", game, 0, self.games - 1)
        batch = game // len(self.names) // self._schedule.batch_size
        match = self._schedule.replay(game, self._traces[batch])
        seated = [self._schedule.bots[n] for n in self._schedule.seating(np.array([game]))[0]]
        for round_ in match.rounds:
            round_.played_by = tuple(bot if can_recall(bot) else None for bot in seated)
        return match if self.rules.target else match.game

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each bot's win rate with its 95% interval, beside the share that equal bots would get."""
        from longsuit_widget.tournaments.plot import draw

        rate, low, high, _ = self._standings().values()
        return draw(ax, self.names, rate, low, high, f"Share of {self._what} won")

    @property
    def _what(self) -> str:
        return f"{self.games:,} {'matches' if self.rules.target else 'games'}"

    def __repr__(self) -> str:
        rate, low, high, _ = self._standings().values()
        width = max(map(len, self.names))
        rows = (
            f"{name:<{width}}  {rate[n]:6.1%}  ({low[n]:.1%} to {high[n]:.1%})"
            for n, name in enumerate(self.names)
        )
        return "\n".join([f"{self._what} under {self.rules}, with 95% intervals", *rows])
