"""Compiled self-play, which writes down each choice of the learner for PyTorch to study."""

from typing import NamedTuple, Self

import numpy as np

from longsuit_widget.belief import knowledge
from longsuit_widget.belief.arrays import Floats, write
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import baselines, heuristics, network
from longsuit_widget.bots.network import features
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.policy import WHOLE_ROUND, roll_out
from longsuit_widget.game import engine
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import State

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
        return cls(
            positions=np.zeros((rows, features.POSITION_FEATURES), np.float32),
            secrets=np.zeros((rows, SECRET_FEATURES), np.float32),
            moves=np.zeros((rows * heuristics.MOST_MOVES, features.MOVE_FEATURES), np.float32),
            first_move=np.zeros(rows, np.int64),
            move_count=np.zeros(rows, np.int64),
            chosen=np.zeros(rows, np.int64),
            log_chance=np.zeros(rows, np.float32),
            next_choice=np.zeros(rows, np.int64),
            outcome=np.zeros(rows, np.float32),
            game=np.zeros(rows, np.int64),
        )


class Players(NamedTuple):
    """The seats of one round. Each choice of the learner goes into the next row of `seen`."""

    game: int
    state: State
    seats: Integers
    networks: Records
    seen: Experience
    filled: Integers  # one number: the rows in use
    latest: Integers  # by seat: the row of its last choice, or -1

    def choose(self, sight: State, known: Knowledge, rng: Chance) -> int:
        moves, player = heuristics.choices(sight, known.target), self.seats[sight.turn]
        if len(moves) == 1:
            return moves[0]
        if player == RANDOM_CARD:
            return baselines.RANDOM_CARD.choose(sight, known, rng)
        if player == LONG_SUIT:
            return baselines.LONG_SUIT.choose(sight, known, rng)
        position, described = features.describe(sight, known, moves)
        scored, _ = network.evaluate(self.networks[player], position, described)
        chosen, log_chance = sample(scored, rng)
        if player == LEARNER and self.filled[0] < len(self.seen.chosen) - 1:
            self.note(position, described, chosen, log_chance)
        return moves[chosen]

    def note(self, position: Floats, moves: Floats, chosen: int, log_chance: float) -> None:
        seen, row, seat = self.seen, self.filled[0], self.state.turn
        first = seen.first_move[row - 1] + seen.move_count[row - 1] if row else 0
        write(seen.positions[row], 0, position)
        for index in range(len(moves)):
            write(seen.moves[first + index], 0, moves[index])
        describe_secrets(seen.secrets[row], self.state, self.seats)
        seen.first_move[row], seen.move_count[row] = first, len(moves)
        seen.chosen[row], seen.log_chance[row] = chosen, log_chance
        seen.game[row], seen.next_choice[row] = self.game, -1
        if self.latest[seat] >= 0:
            seen.next_choice[self.latest[seat]] = row
        self.latest[seat] = row
        self.filled[0] += 1


def gather(
    states: Records,
    totals: Integers,
    targets: Integers,
    seats: Integers,
    networks: Records,
    known: Knowledge,
    seen: Experience,
    rng: Chance,
) -> int:
    """Play the rounds in turn until `seen` is full, and say how many choices it holds."""
    filled, latest = np.zeros(1, np.int64), np.empty(MOST_PLAYERS, np.int64)
    for game in range(len(states)):
        if filled[0] >= len(seen.chosen) - _ROOM_FOR_A_ROUND:
            break
        state = states[game]
        engine.deal(state, int(state.players * rng.random()), rng)
        knowledge.start(state, known, totals[game], targets[game])
        latest.fill(-1)
        players = Players(game, state, seats[game], networks, seen, filled, latest)
        roll_out(state, known, players, WHOLE_ROUND, rng)
        for seat in range(state.players):
            if latest[seat] >= 0:
                seen.outcome[latest[seat]] = worth(state, known, seat)
    return int(filled[0])


def sample(scored: Floats, rng: Chance) -> tuple[int, float]:
    """Pick a move by these log-odds. Returns its place, and the logarithm of its chance."""
    best, odds, chosen = scored[heuristics.best_of(scored)], 0.0, 0
    for index in range(len(scored)):
        odds += np.exp(scored[index] - best)
        if odds * rng.random() < np.exp(scored[index] - best):
            chosen = index
    return chosen, scored[chosen] - best - np.log(odds)


def describe_secrets(out: Floats, state: State, seats: Integers) -> None:
    """The hidden cards, for the critic alone. It judges choices in training, and never plays."""
    mine = features.cover(state, state.hands[state.turn])
    out.fill(0)
    at = 0
    for depth in range(1, 3):
        card = 1 << state.stock[state.stock_size - depth] if depth <= state.stock_size else 0
        theirs = state.hands[features.seat_after(state, 1)]
        at = write(out, at, (
            1.0 * (card & state.wilds != 0),
            1.0 * (card & engine.matching(state) != 0),
            1.0 * (card & mine != 0),
            1.0 * (card & features.cover(state, theirs) != 0),
        ))  # fmt: skip
    for place in range(state.players - 1):
        seat = features.seat_after(state, (1, -1, 2)[place])
        hand, suits = state.hands[seat], 0
        for role in range(4):
            length = heuristics.suit_length(hand & ~state.wilds, features.suit_by_role(state, role))
            suits += length > 0
            out[at] = length / 2
            at += 1
            if place == 0:
                out[at] = length == 0
                at += 1
        at = write(out, at, (
            1.0 * (hand & state.wilds).bit_count(),
            suits / 3,
            1.0 * (hand & engine.matching(state) & ~state.wilds == 0),
            1.0 * (hand & state.draw_twos).bit_count(),
            (hand & mine).bit_count() / hand.bit_count(),
            (hand & features.same_ranks(state.hands[state.turn]) & ~state.wilds).bit_count() / 2,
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
