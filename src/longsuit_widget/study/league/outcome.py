"""All that a report of a league has to tell."""

from dataclasses import dataclass

from longsuit_widget.game import Rules
from longsuit_widget.study.league.contestant import Failure
from longsuit_widget.study.league.entries import Entry
from longsuit_widget.study.league.settings import Settings
from longsuit_widget.study.league.standings import Standing, Tallies

_PRESETS = {Rules(): "the Long Suit rules", Rules.action(): "the Action rules"}


@dataclass(frozen=True)
class Outcome:
    settings: Settings
    standings: list[Standing]
    """Empty if no student's bot is left, or some pair never met."""
    tallies: Tallies
    failures: list[Failure]
    notes: dict[Entry, list[str]]
    """What a teacher should know about a bot, whether it is ranked or out."""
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
        kind = "matches" if self.settings.rules.target else "games"
        rules = _PRESETS.get(self.settings.rules, self.settings.rules)
        return (
            f"{len(self.standings)} bots played {games:,} two-player {kind} "
            f"under {rules}, with seed {self.settings.seed}."
        )
