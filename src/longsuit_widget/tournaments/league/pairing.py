"""The games between two bots."""

import hashlib
import time
from dataclasses import dataclass, field

from longsuit_widget.game import Game, Match, Move
from longsuit_widget.tournaments.league.contestant import Contestant
from longsuit_widget.tournaments.league.packing import pack
from longsuit_widget.tournaments.league.settings import Settings

_SPELL = 0.2  # seconds, after which other pairs get their turn


def luck_for(*purpose: object) -> int:
    """A hash, so that the number that a bot is given tells nothing of those behind the deals."""
    return int.from_bytes(hashlib.blake2b(repr(purpose).encode(), digest_size=8).digest())


@dataclass(eq=False)
class Pairing:
    """Every game has a fresh deal: a bot that met a deal again could recall the other hand.

    A game's luck depends only on the seed, the two names and its number, so neither the order
    of play nor who else entered can change it.
    """

    one: Contestant
    other: Contestant
    settings: Settings
    shares: list[float] = field(default_factory=list)
    """What `one` won of each game."""
    lengths: list[int] = field(default_factory=list)
    """The moves in each game."""

    def play_a_spell(self, quota: int) -> None:
        """Games come in twos, so that each bot starts equally often."""
        start = time.monotonic()
        while len(self.shares) < quota:
            number = len(self.shares)
            first = self._play(number, (self.one, self.other))
            second = self._play(number + 1, (self.other, self.one))
            self.shares += [first, 1 - second]
            if time.monotonic() - start > _SPELL:
                break

    def _play(self, number: int, seats: tuple[Contestant, Contestant]) -> float:
        """The share of the win that goes to seat 0."""
        game = (self.settings.seed, self.one.entry.name, self.other.entry.name, number)
        match = Match(self.settings.rules, 2, luck_for("deal", game), first=0)
        unsent_luck = {seat: luck_for("rng", seat, game) for seat in range(2)}
        _play_round(match.game, seats, unsent_luck)
        while not match.over:
            _play_round(match.next_round(), seats, unsent_luck)
        self.lengths.append(sum(len(each.moves) for each in match.rounds))
        return match.winners.count(0) / len(match.winners)


def _play_round(
    game: Game, seats: tuple[Contestant, Contestant], unsent_luck: dict[int, int]
) -> None:
    events_known = [0, 0]
    while not game.over:
        view = game.view()
        seat = view.seat
        code = seats[seat].move(view, pack(view, events_known[seat], unsent_luck.pop(seat, None)))
        events_known[seat] = len(view.history)
        try:
            game.play(Move(code))
        except ValueError as refusal:
            seats[seat].disqualify(f"made an illegal move. {refusal}")
