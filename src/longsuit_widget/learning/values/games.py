"""Compiled rounds between Champions, written down position by position with every hand showing."""

import sys
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from longsuit_widget.analysis import compiled, open_hands, trials, value
from longsuit_widget.analysis.value import CHANCE, POINTS
from longsuit_widget.belief import knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import heuristics
from longsuit_widget.bots.search import TRIAL
from longsuit_widget.compiled import entry_point, register
from longsuit_widget.game import engine
from longsuit_widget.game.state import MOST_PLAYERS, OVER, State
from longsuit_widget.learning.training.self_play import copy_into

__all__ = ["Positions", "compiled", "gather_compiled", "targets_compiled"]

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
            places=np.zeros((rows, MOST_PLAYERS), np.int64),
            scored=np.zeros(rows, np.bool_),
            faithful=np.zeros(rows, np.bool_),
            followed_by=np.zeros(rows, np.int64),
            result=np.zeros((rows, 2, MOST_PLAYERS), np.float32),
        )


def gather(
    blanks: Records,
    totals: Integers,
    targets: Integers,
    lapses: Floats,
    champions: Records,
    states: Records,
    knowns: Records,
    seen: Positions,
    rng: Generator,
) -> int:
    """Play the rounds in turn until `seen` is full, and say how many positions it holds.

    A seat makes its share of `lapses` in some other way, so that the network also meets the
    positions that people get into.
    """
    state, known, row = states[TRIAL], knowns[0], 0
    for game in range(len(blanks)):
        if row >= len(seen.faithful) - _ROOM_FOR_A_ROUND:
            break
        states[TRIAL] = blanks[game]
        first = int(state.players * rng.random())
        engine.deal(state, first, rng)
        knowledge.start(state, known, totals[game], targets[game])
        while state.phase != OVER:
            note(seen, row, state, known.totals, known.target)
            move = usual = trials.champions_move(champions[0], trials.sight_in(states), known)
            if rng.random() < lapses[game, state.turn]:
                move = lapse(state, rng)
            seen.faithful[row], seen.followed_by[row] = move == usual, NEXT_MOVE
            knowledge.apply(state, known, move, rng)
            row = min(row + 1, len(seen.faithful) - 2)

        result, after = value.result_of(state, known), value.totals_after(state, known)
        copy_into(seen.result[row - 1, CHANCE], result[CHANCE])
        copy_into(seen.result[row - 1, POINTS], result[POINTS])
        seen.followed_by[row - 1] = THE_END
        if engine.match_goes_on(after, known.target):
            states[TRIAL] = blanks[game]
            engine.deal(state, (first + 1) % state.players, rng)
            note(seen, row, state, after, known.target)
            seen.followed_by[row - 1] = NEXT_ROUND
            seen.faithful[row], seen.followed_by[row] = False, THE_END
            row += 1
    return row


def note(seen: Positions, row: int, state: State, totals: Integers, target: int) -> None:
    copy_into(seen.features[row], open_hands.describe(state, totals, target))
    seen.scored[row] = target > 0
    for seat in range(MOST_PLAYERS):
        seen.places[row, seat] = -1
    for place in range(state.players):
        seen.places[row, open_hands.seat_in_place(state, place)] = place


def lapse(state: State, rng: Generator) -> int:
    kind, moves = rng.random(), engine.legal_moves(state)
    if kind < 0.25:
        return moves[int(len(moves) * rng.random())]
    return heuristics.beginner(state, rng) if kind < 0.5 else heuristics.long_suit(state, rng)


def targets(seen: Positions, said: Floats, hindsight: float) -> Floats:
    """What the network should have said: a blend of all that it said later, and the result.

    What comes after a lapse says nothing about the Champion, so the blend stops there.
    """
    wanted = np.empty_like(said)
    for row in range(len(said) - 1, -1, -1):
        for kind in range(2):
            for seat in range(MOST_PLAYERS):
                later = seen.result[row, kind, seat]
                if seen.followed_by[row] == NEXT_MOVE:
                    later = said[row + 1, kind, seat]
                    if seen.faithful[row + 1]:
                        later += hindsight * (wanted[row + 1, kind, seat] - later)
                elif seen.followed_by[row] == NEXT_ROUND and kind == CHANCE:
                    later = said[row + 1, kind, seat]
                wanted[row, kind, seat] = later
    return wanted


register(sys.modules[__name__])
gather_compiled = entry_point(gather)
targets_compiled = entry_point(targets)
