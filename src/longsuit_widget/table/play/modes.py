"""Where the screen is looking: at the game as it stands, at an earlier position, or at a what-if.

It also holds the one rule for when hidden cards may be sent: see `revealing`.
"""

from dataclasses import dataclass
from typing import NamedTuple

from longsuit_widget.game import Game, Match
from longsuit_widget.game.arguments import whole_number
from longsuit_widget.table.play.arrangement import Chairs, Occupant, taken
from longsuit_widget.table.play.turns import Computers, Turns


class Place(NamedTuple):
    round: int
    at: int
    """How many of its moves have been made."""


@dataclass(frozen=True)
class WhatIf:
    """One round, played on from a copy of a position. It is never saved or rated."""

    turns: Turns
    place: Place
    retry: bool


class Vantage:
    def __init__(self, *, inspector: bool, hints: bool) -> None:
        self.inspector = inspector
        self.hints = hints
        self.reviewing = False
        self.earlier: Place | None = None
        self.what_if: WhatIf | None = None
        self.jumped = False
        """The position on the screen did not follow from the one before, so nothing is animated."""

    @property
    def revealing(self) -> bool:
        """A review is only ever of finished rounds, since a deal ends it."""
        if self.what_if:
            return self.inspector and not self.what_if.retry
        return self.inspector or self.reviewing

    def has_timeline(self, turns: Turns) -> bool:
        return self.inspector or self.reviewing or turns.watched

    def aids(self, turns: Turns) -> bool:
        return (self.inspector or self.hints) and not turns.match.game.over

    def place(self, turns: Turns) -> Place:
        return self.what_if.place if self.what_if else self.earlier or _present(turns)

    def round(self, turns: Turns) -> Game:
        """The round in sight, with all its moves."""
        if self.what_if:
            return self.what_if.turns.match.game
        return turns.match.rounds[self.place(turns).round]

    def position(self, turns: Turns) -> Game:
        game = self.round(turns)
        return game.replay(self.earlier.at) if self.earlier and not self.what_if else game

    # Moving about

    def reset(self) -> None:
        self.go_back()
        self.reviewing, self.earlier = False, None

    def show(self, turns: Turns | None, what: str, on: bool) -> None:
        if what == "review":
            if on and not (turns and turns.match.rounds[self.place(turns).round].over):
                raise ValueError("A round can be reviewed once it is over.")
            self.reviewing = on
        else:
            setattr(self, what, on)
        if turns and not (self.inspector or turns.watched or turns.match.game.over):
            self.reviewing = False  # of an earlier round, which the inspector had led to
        if turns and not self.has_timeline(turns):
            self.jumped |= self.earlier is not None
            self.reset()

    def seek(self, turns: Turns, round_: int, at: int) -> None:
        if not self.has_timeline(turns):
            raise ValueError("Open the inspector or the review to look at earlier moves.")
        rounds = turns.match.rounds
        round_ = whole_number("round", round_, 0, len(rounds) - 1)
        at = whole_number("moves", at, 0, len(rounds[round_].moves))
        self.go_back()
        self._go_to(turns, Place(round_, at))
        self.jumped = True

    def can_step(self, turns: Turns) -> bool:
        if self.what_if:
            return False
        held_up = turns.match.over or turns.thinking or turns.fault
        return self.earlier is not None or (turns.watched and not held_up)

    def step(self, turns: Turns) -> None:
        round_, at = self.place(turns)
        if self.earlier:
            more = at < len(turns.match.rounds[round_].moves)
            self._go_to(turns, Place(round_, at + 1) if more else Place(round_ + 1, 0))
        elif turns.match.game.over:
            turns.match.next_round()
        else:
            turns.ask_for_move()

    def _go_to(self, turns: Turns, place: Place) -> None:
        self.earlier = None if place == _present(turns) else place
        self.reviewing &= turns.match.rounds[place.round].over

    def branch(self, turns: Turns, computers: Computers, at: int, *, retry: bool) -> None:
        if not self.has_timeline(turns):
            raise ValueError("Open the inspector or the review to try another move.")
        round_ = self.place(turns).round
        position = turns.match.rounds[round_].replay(at)
        if position.over:
            raise ValueError("The round is over here, so there is no move to try.")
        self.go_back()
        chairs = _with_one_person(turns.chairs, position.turn)
        side = Turns(Match.from_game(position), chairs, computers, seed=at)
        self.what_if = WhatIf(side, Place(round_, at), retry)

    def go_back(self) -> None:
        if self.what_if:
            self.what_if.turns.stop_asking()
        self.what_if = None


def _present(turns: Turns) -> Place:
    return Place(len(turns.match.rounds) - 1, len(turns.match.game.moves))


def _with_one_person(chairs: Chairs, seat: int) -> Chairs:
    def occupant(chair: int) -> Occupant:
        if chair == taken(chairs)[seat]:
            return "person"
        return "empty" if chairs[chair] == "empty" else "computer"

    return occupant(0), occupant(1), occupant(2), occupant(3)
