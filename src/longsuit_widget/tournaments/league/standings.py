"""A league's result: from each pair's games to a ranking that says how sure it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from typing import NamedTuple

from longsuit_widget.analysis.tally import Z, z_among
from longsuit_widget.game import Rules
from longsuit_widget.tournaments.league import LeagueOptions
from longsuit_widget.tournaments.league.entries import Entrant

_PRESETS = {
    Rules(): "the Long Suit rules",
    Rules.action(): "the Action rules",
    Rules.classic(): "the Classic rules",
    Rules.mau_mau(): "the Mau-Mau rules",
}


class HeadToHead(NamedTuple):
    """One bot's results against one other. A shared win counts as a half."""

    wins: float
    games: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return _wilson(self.win_rate, self.games)


Tallies = Mapping[tuple[Entrant, Entrant], HeadToHead]


class Placing(NamedTuple):
    entry: Entrant
    place: int
    best_place: int
    worst_place: int
    """Its true place is between these two, with 95% confidence."""
    win_rate: float
    low: float
    high: float
    games: int

    @property
    def could_be(self) -> str:
        best, worst = self.best_place, self.worst_place
        return str(best) if best == worst else f"{best} to {worst}"


@dataclass(frozen=True)
class LeagueResult:
    """All that a report has to tell."""

    options: LeagueOptions
    standings: list[Placing]
    """Empty if no student's bot is left, or some pair never met."""
    tallies: Tallies
    failures: list[Entrant]
    slowest: str
    """The bots that were slow enough to matter, in words."""
    stopped_early: bool

    @property
    def caveat(self) -> str:
        if not self.stopped_early:
            return ""
        slowest = f" Slowest: {self.slowest}." if self.slowest else ""
        return (
            f"Stopped early, so the intervals are wider and the seed will not repeat it.{slowest}"
        )

    @property
    def summary(self) -> str:
        games = sum(standing.games for standing in self.standings) // 2
        kind = "matches" if self.options.rules.target else "games"
        rules = _PRESETS.get(self.options.rules, self.options.rules)
        return (
            f"{len(self.standings)} bots played {games:,} two-player {kind} "
            f"under {rules}, with seed {self.options.seed}."
        )


def rank(entries: Sequence[Entrant], tallies: Tallies) -> list[Placing]:
    """Best first. Every opponent weighs the same, however many games were played against it."""
    opponents = len(entries) - 1
    results = {me: [tallies[me, you] for you in entries if you != me] for me in entries}
    rate = {
        me: round(fsum(each.win_rate for each in results[me]) / opponents, 12) for me in entries
    }
    # How many games, spread evenly over the opponents, would tell as much.
    worth = {me: opponents**2 / fsum(1 / each.games for each in results[me]) for me in entries}
    # A bot is compared with every other, so the 5% risk is shared out among the comparisons.
    z = z_among(opponents)

    def clearly_above(one: Entrant, other: Entrant) -> bool:
        variance = _variance(rate[one], worth[one]) + _variance(rate[other], worth[other])
        # In their games together one's luck is the other's loss, which widens the gap's spread.
        together = tallies[one, other]
        variance += 2 * _variance(together.win_rate, together.games) / opponents**2
        return rate[one] - rate[other] > z * sqrt(variance)

    standings = []
    for me in sorted(entries, key=lambda entry: (-rate[entry], entry.name)):
        above = [you for you in entries if rate[you] > rate[me]]
        below = [you for you in entries if rate[you] < rate[me]]
        best = 1 + sum(clearly_above(you, me) for you in above)
        worst = len(entries) - sum(clearly_above(me, you) for you in below)
        low, high = _wilson(rate[me], worth[me])
        games = sum(each.games for each in results[me])
        standings.append(Placing(me, 1 + len(above), best, worst, rate[me], low, high, games))
    return standings


def _variance(rate: float, games: float) -> float:
    """With one imagined win and one loss, so that a clean sweep does not look like certainty."""
    tempered = (rate * games + 1) / (games + 2)
    return tempered * (1 - tempered) / games


def _wilson(rate: float, games: float) -> tuple[float, float]:
    """The 95% score interval. Games are independent, since no deal is played twice."""
    centre = rate * games + Z**2 / 2
    margin = Z * sqrt(games * rate * (1 - rate) + Z**2 / 4)
    return max(0, (centre - margin) / (games + Z**2)), min(1, (centre + margin) / (games + Z**2))
