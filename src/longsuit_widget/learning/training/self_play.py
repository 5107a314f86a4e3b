"""Compiled self-play, which writes down each choice of the learner for PyTorch to study."""

import sys
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from longsuit_widget.belief import inference, knowledge
from longsuit_widget.belief.arrays import Floats, write
from longsuit_widget.belief.inference import chances_of
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import features, heuristics, network
from longsuit_widget.bots.outcome import worth
from longsuit_widget.compiled import entry_point, register
from longsuit_widget.game import engine
from longsuit_widget.game.masks import EIGHTS
from longsuit_widget.game.state import MOST_PLAYERS, OVER, State

# Who plays a seat. Numbers above 0 are earlier networks of the pool.
RANDOM_CARD, LONG_SUIT, LEARNER = -2, -1, 0
SECRET_FEATURES = 48
_ROOM_FOR_A_ROUND = 2000


class Experience(NamedTuple):
    """A row for each choice, except in `moves`, which has one for each of its candidates."""

    positions: Floats
    secrets: Floats
    moves: Floats
    first_move: Integers
    move_count: Integers
    chosen: Integers
    log_chance: Floats
    next_choice: Integers  # of the same seat, or -1 at the end of the round
    outcome: Floats  # set where the round ends
    game: Integers

    @classmethod
    def with_room_for(cls, choices: int) -> Self:
        rows = choices + _ROOM_FOR_A_ROUND

        def column(dtype: type, *shape: int) -> NDArray[Any]:
            return np.zeros((rows, *shape), dtype)

        return cls(
            positions=column(np.float32, features.POSITION_FEATURES),
            secrets=column(np.float32, SECRET_FEATURES),
            moves=np.zeros((rows * heuristics.MOST_MOVES, features.MOVE_FEATURES), np.float32),
            first_move=column(np.int64),
            move_count=column(np.int64),
            chosen=column(np.int64),
            log_chance=column(np.float32),
            next_choice=column(np.int64),
            outcome=column(np.float32),
            game=column(np.int64),
        )


def gather(
    states: Records,
    totals: Integers,
    targets: Integers,
    seats: Integers,
    networks: Records,
    scratch: Records,
    knowns: Records,
    seen: Experience,
    rng: Generator,
) -> int:
    """Play the rounds in turn until `seen` is full, and say how many choices it holds."""
    known, row = knowns[0], 0
    latest = np.empty(MOST_PLAYERS, np.int64)
    for game in range(len(states)):
        if row >= len(seen.chosen) - _ROOM_FOR_A_ROUND:
            break
        state = states[game]
        engine.deal(state, int(state.players * rng.random()), rng)
        knowledge.start(state, known, totals[game], targets[game])
        latest.fill(-1)

        while state.phase != OVER:
            seat, player = state.turn, seats[game, state.turn]
            moves = heuristics.distinct_moves(state)
            if len(moves) == 1 or heuristics.wins_at_once(state, known.target):
                move = moves[0]
            elif player == RANDOM_CARD:
                move = heuristics.random_card(state, rng)
            elif player == LONG_SUIT:
                move = heuristics.long_suit(state, rng)
            else:
                scratch[0] = state
                inference.conceal(scratch[0])
                move = choose(networks[player], scratch[0], known, moves, seen, row, rng)
                if player == LEARNER and row < len(seen.chosen) - 1:
                    describe_secrets(seen.secrets[row], state, seats[game])
                    seen.game[row], seen.next_choice[row] = game, -1
                    if latest[seat] >= 0:
                        seen.next_choice[latest[seat]] = row
                    latest[seat] = row
                    row += 1
            knowledge.apply(state, known, move, rng)
        for seat in range(state.players):
            if latest[seat] >= 0:
                seen.outcome[latest[seat]] = worth(state, known, seat)
    return row


def choose(
    net: network.Network,
    sight: State,
    known: Knowledge,
    moves: list[int],
    seen: Experience,
    row: int,
    rng: Generator,
) -> int:
    """Sample a move as `network.judge` would score it, keeping the features in this row."""
    chances = chances_of(sight, known, sight.turn, features.BELIEF_ROUNDS)
    position = features.describe_position(sight, known, chances)
    context = network.context_of(net, network.summarise(net, position))
    copy_into(seen.positions[row], position)
    first = seen.first_move[row - 1] + seen.move_count[row - 1] if row else 0
    scored = np.empty(len(moves))
    for index in range(len(moves)):
        described = features.describe_move(sight, known, chances, moves[index])
        copy_into(seen.moves[first + index], described)
        scored[index] = network.score_of(net, context, described)
    best, odds, chosen = scored[network.best_of(scored)], 0.0, 0
    for index in range(len(moves)):
        odds += np.exp(scored[index] - best)
        if odds * rng.random() < np.exp(scored[index] - best):
            chosen = index
    seen.first_move[row], seen.move_count[row] = first, len(moves)
    seen.chosen[row], seen.log_chance[row] = chosen, scored[chosen] - best - np.log(odds)
    return moves[chosen]


def copy_into(row: Floats, values: Floats) -> None:
    for index in range(len(values)):
        row[index] = values[index]


def describe_secrets(out: Floats, state: State, seats: Integers) -> None:
    """The hidden cards, for the critic alone. It judges choices in training, and never plays."""
    mine = features.cover(state.hands[state.turn])
    for index in range(SECRET_FEATURES):
        out[index] = 0
    at = 0
    for depth in range(1, 3):
        card = 1 << state.stock[state.stock_size - depth] if depth <= state.stock_size else 0
        theirs = state.hands[features.seat_after(state, 1)]
        at = write(out, at, (
            1.0 * (card & EIGHTS != 0),
            1.0 * (card & engine.matching(state) != 0),
            1.0 * (card & mine != 0),
            1.0 * (card & features.cover(theirs) != 0),
        ))  # fmt: skip
    for place in range(state.players - 1):
        seat = features.seat_after(state, (1, -1, 2)[place])
        hand, suits = state.hands[seat], 0
        for role in range(4):
            length = heuristics.suit_length(hand, features.suit_by_role(state, role))
            suits += length > 0
            out[at] = length / 2
            at += 1
            if place == 0:
                out[at] = length == 0
                at += 1
        at = write(out, at, (
            1.0 * (hand & EIGHTS).bit_count(),
            suits / 3,
            1.0 * (hand & engine.matching(state) & ~EIGHTS == 0),
            1.0 * (hand & state.draw_twos).bit_count(),
            (hand & mine).bit_count() / hand.bit_count(),
            (hand & features.same_ranks(state.hands[state.turn]) & ~EIGHTS).bit_count() / 2,
            1.0 * (seats[seat] == LONG_SUIT),
            1.0 * (seats[seat] == RANDOM_CARD),
        ))  # fmt: skip


def advantages(seen: Experience, values: Floats, hindsight: float) -> Floats:
    """How much better each choice turned out than the critic expected (generalised advantage)."""
    found = np.empty(len(values), np.float32)
    for row in range(len(values) - 1, -1, -1):
        following = seen.next_choice[row]
        later = (
            seen.outcome[row] if following < 0 else values[following] + hindsight * found[following]
        )
        found[row] = later - values[row]
    return found


register(sys.modules[__name__])
gather_compiled = entry_point(gather)
advantages_compiled = entry_point(advantages)
