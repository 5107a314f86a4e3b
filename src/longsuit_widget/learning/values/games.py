"""Compiled rounds between Champions, written down position by position with every hand showing."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.analysis import open_hands, value
from longsuit_widget.analysis.open_hands import SEATS
from longsuit_widget.analysis.value import CHANCE, POINTS
from longsuit_widget.belief import knowledge
from longsuit_widget.belief.arrays import Floats, write
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.records import Records, copy_of
from longsuit_widget.bots.baselines import LONG_SUIT
from longsuit_widget.bots.ladder import beginner
from longsuit_widget.bots.network import Network, NetworkPolicy
from longsuit_widget.bots.policy import WHOLE_ROUND, roll_out
from longsuit_widget.game import engine, scoring
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.state import State

# What follows a row: the next position, the end of the game, or the deal of another round.
NEXT_MOVE, THE_END, NEXT_ROUND = range(3)
_ROOM_FOR_A_ROUND = 3000


class Positions(NamedTuple):
    features: Floats
    places: Integers  # of each seat among the network's outputs, or -1 for a seat that is not there
    scored: NDArray[np.bool_]  # points count
    faithful: NDArray[np.bool_]  # the move made here was the Champion's
    followed_by: Integers
    result: Floats  # set where a round ends

    @classmethod
    def with_room_for(cls, positions: int) -> Self:
        rows = positions + _ROOM_FOR_A_ROUND
        return cls(
            features=np.zeros((rows, open_hands.FEATURES), np.float32),
            places=np.zeros((rows, SEATS), np.int64),
            scored=np.zeros(rows, np.bool_),
            faithful=np.zeros(rows, np.bool_),
            followed_by=np.zeros(rows, np.int64),
            result=np.zeros((rows, 2, SEATS), np.float32),
        )


class Champions(NamedTuple):
    """The seats of one round. Each position goes into the next row of `seen`.

    A seat makes its share of `lapses` in some other way, so that the network also meets the
    positions that people get into.
    """

    state: State
    champion: Network
    lapses: Floats  # by seat
    seen: Positions
    filled: Integers  # one number: the rows in use

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        seen, row = self.seen, self.filled[0]
        note(seen, row, self.state, value.totals_after(self.state, known), known.target)
        move = usual = NetworkPolicy(self.champion, 0.0).choose(sight, known, rng)
        if rng.random() < self.lapses[sight.turn]:
            move = lapse(sight, rng)
        seen.faithful[row], seen.followed_by[row] = move == usual, NEXT_MOVE
        self.filled[0] = min(row + 1, len(seen.faithful) - 2)
        return move


def gather(
    blanks: Records,
    totals: Integers,
    targets: Integers,
    lapses: Floats,
    champion: Network,
    known: Knowledge,
    seen: Positions,
    rng: Chance,
) -> int:
    """Play the rounds in turn until `seen` is full, and say how many positions it holds."""
    filled = np.zeros(1, np.int64)
    for game in range(len(blanks)):
        if filled[0] >= len(seen.faithful) - _ROOM_FOR_A_ROUND:
            break
        state = copy_of(blanks[game])
        first = int(state.players * rng.random())
        engine.deal(state, first, rng)
        knowledge.start(state, known, totals[game], targets[game])
        champions = Champions(state, champion, lapses[game], seen, filled)
        roll_out(state, known, champions, WHOLE_ROUND, rng)

        row = filled[0]
        result, after = value.result_of(state, known), value.totals_after(state, known)
        write(seen.result[row - 1, CHANCE], 0, result[CHANCE])
        write(seen.result[row - 1, POINTS], 0, result[POINTS])
        seen.followed_by[row - 1] = THE_END
        if scoring.match_goes_on(after, known.target):
            state = copy_of(blanks[game])
            engine.deal(state, (first + 1) % state.players, rng)
            note(seen, row, state, after, known.target)
            seen.followed_by[row - 1] = NEXT_ROUND
            seen.faithful[row], seen.followed_by[row] = False, THE_END
            filled[0] += 1
    return int(filled[0])


def note(seen: Positions, row: int, state: State, totals: Integers, target: int) -> None:
    write(seen.features[row], 0, open_hands.describe(state, totals, target))
    seen.scored[row] = target > 0
    seen.places[row].fill(-1)
    for place in range(state.players):
        seen.places[row, open_hands.seat_in_place(state, place)] = place


def lapse(state: State, rng: Chance) -> int:
    kind, moves = rng.random(), engine.legal_moves(state)
    if kind < 0.25:
        return moves[int(len(moves) * rng.random())]
    return beginner(state, rng) if kind < 0.5 else LONG_SUIT.choose(state, None, rng)


def targets(seen: Positions, said: Floats, hindsight: float) -> Floats:
    """What the network should have said: a blend of all that it said later, and the result.

    What comes after a lapse says nothing about the Champion, so the blend stops there.
    """
    wanted = np.empty_like(said)
    for row in range(len(said) - 1, -1, -1):
        for kind in range(2):
            for seat in range(SEATS):
                later = seen.result[row, kind, seat]
                if seen.followed_by[row] == NEXT_MOVE:
                    later = said[row + 1, kind, seat]
                    if seen.faithful[row + 1]:
                        later += hindsight * (wanted[row + 1, kind, seat] - later)
                elif seen.followed_by[row] == NEXT_ROUND and kind == CHANCE:
                    later = said[row + 1, kind, seat]
                wanted[row, kind, seat] = later
    return wanted
