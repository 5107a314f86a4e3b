"""Whole rounds between policies, in the Python that Numba can compile."""

from typing import Any, NamedTuple

from longsuit_widget.belief import knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.records import Records, copy_of
from longsuit_widget.bots.lineup import Lineup
from longsuit_widget.bots.policy import NO_MOVE, WHOLE_ROUND, roll_out
from longsuit_widget.game import engine, scoring
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.state import State


class Seating(NamedTuple):
    """Who plays each seat. It holds no array, whose references Numba would count at every move."""

    lineup: Lineup
    numbers: int  # four bits for each seat
    stop: Any  # a record, in which another thread can call off the games

    def choose(self, sight: State, known: Any, rng: Chance) -> int:
        if self.stop.now:
            return NO_MOVE
        return self.lineup.choose_for(self.numbers >> 4 * sight.turn & 15, sight, known, rng)


class Scores(NamedTuple):
    """By game and seat. A game has no shares until its match is over."""

    shares: Floats
    totals: Integers
    target: int


class Trail(NamedTuple):
    """Room for each move of one game, and for the state that it leaves."""

    game: int
    moves: Integers
    states: Records


def play_round(
    deals: Records,
    first: int,
    games: Integers,
    seatings: Integers,
    lineup: Lineup,
    known: Knowledge | None,
    scores: Scores,
    trail: Trail,
    stop: Any,
    dealing: Chance,
    rng: Chance,
) -> None:
    """Deal a round for each of `deals`, play it in each of its `games`, and add to the scores."""
    for deal in range(len(deals)):
        engine.deal(deals[deal], first, dealing)
    for game in games:
        state, totals = copy_of(deals[game // deals[0].players]), scores.totals[game]
        if known is not None:
            knowledge.start(state, known, totals, scores.target)
        seating = Seating(lineup, seatings[game], stop)
        for step in range(WHOLE_ROUND if game == trail.game else 0):
            trail.moves[step] = roll_out(state, known, seating, 1, rng)
            trail.states[step] = state
        roll_out(state, known, seating, WHOLE_ROUND, rng)
        for seat in range(state.players):
            totals[seat] += scoring.score(state, seat)
        for seat in range(state.players):
            scores.shares[game, seat] = scoring.share_of_match(state, totals, scores.target, seat)
