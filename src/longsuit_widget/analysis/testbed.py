"""A position made ready for trials, which it runs as plain Python or compiled."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from importlib.resources import files
from random import Random
from typing import Any, Literal, NamedTuple

import numpy as np

from longsuit_widget import compiled
from longsuit_widget.analysis import habits, trials
from longsuit_widget.analysis.value import ValueNetwork, outlook_of
from longsuit_widget.belief import dealing, knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.records import as_record
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots import heuristics
from longsuit_widget.bots.network import NetworkPolicy
from longsuit_widget.bots.network.weights import shipped_network, shipped_record
from longsuit_widget.bots.policy import NO_MOVE, WHOLE_ROUND, roll_out
from longsuit_widget.game import Game, Move, View, engine
from longsuit_widget.game.moves import move_of
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import State

Depth = int | Literal["auto"]
_CARDS_OF_AN_ENDING = 12


def usual_depth(players: int, moves: int) -> int:
    """The moves to play on for, so that every margin comes within a point in about three seconds.

    With two players a move takes longer, and going deeper does little for the error.
    """
    return 12 if players == 2 else max(12, min(96 // moves, 32))


@cache
def value_network() -> ValueNetwork:
    with (files(__package__) / "values.npz").open("rb") as file, np.load(file) as arrays:
        return ValueNetwork(**arrays)


@cache
def _value_record() -> Any:
    return as_record(value_network())


def played_on(state: State, move: int, rng: engine.Chance) -> State:
    after = state.copy()
    engine.apply(after, move, rng)
    return after


def _champion() -> NetworkPolicy:
    return NetworkPolicy(shipped_network(), 0.0)


class _WhileForced(NamedTuple):
    def choose(self, sight: State, known: None, rng: engine.Chance) -> int:
        moves = engine.legal_moves(sight)
        return moves[0] if len(moves) == 1 else NO_MOVE


class Testbed:
    """Tries a view's moves. A result has an outlook by deal and move: see `value.outlook_of`."""

    def __init__(self, view: View, seed: int, depth: Depth = "auto") -> None:
        self.view = view
        self.sight, self.known = from_view(view)
        self._believed = habits.corrected(view, self.sight, self.known)
        self.moves = [move_of(view.rules, move) for move in heuristics.distinct_moves(self.sight)]
        self._depth = usual_depth(len(view.counts), len(self.moves)) if depth == "auto" else depth
        self._first = view.history[0].seat if view.history else view.seat
        self._blank = State.before_deal(view.rules, len(view.counts))
        self._seed = seed
        self._generators = np.random.default_rng(seed).spawn(2)

    def place_of(self, move: Move) -> int:
        """Its place in `moves`, where one eight stands for all that name the same suit."""
        suits = [each.suit for each in self.moves]
        return suits.index(move.suit) if move.suit else self.moves.index(move)

    @property
    def is_ending(self) -> bool:
        """Whether so few cards are left that plain Python can play a deal to its end."""
        view = self.view
        return (
            not view.reshuffles_left and sum(view.counts) + view.stock_size <= _CARDS_OF_AN_ENDING
        )

    def champions_choice(self) -> int:
        number = _champion().choose(self.sight, self.known, Random(0))
        return self.moves.index(move_of(self.view.rules, number))

    def likely_deals(self, count: int) -> list[State]:
        rng, seat, deals = Random(self._seed), self.view.seat, []
        dealer = dealing.dealer_for(self.sight, self._believed, seat)
        for _ in range(count):
            deal = self.sight.copy()
            dealing.deal(dealer, deal, rng)
            deals.append(deal)
        return deals

    def glance(self, deals: list[State]) -> Floats:
        """The value network's word on each move, at the next choice after it. It needs no Numba.

        An ending turns on details that the network misses, so that is played out instead.
        """
        rng = Random(self._seed)

        def outlook(deal: State, move: Move) -> Floats:
            after = self._ended(deal, move) if self.is_ending else played_on(deal, move.number, rng)
            roll_out(after, None, _WhileForced(), WHOLE_ROUND, rng)
            return outlook_of(value_network(), after, self.known, self._blank, self._first, rng)

        # With few hidden cards, the same deals come up again and again.
        keys = [(*deal.hands, *deal.stock[: deal.stock_size]) for deal in deals]
        distinct = dict(zip(keys, deals, strict=True))
        found = {
            key: [outlook(deal, move) for move in self.moves] for key, deal in distinct.items()
        }
        return np.array([found[key] for key in keys])

    def _ended(self, deal: State, move: Move) -> State:
        state, known, no_luck = deal.copy(), self.known.copy(), Random(0)
        knowledge.apply(state, known, move.number, no_luck)
        roll_out(state, known, _champion(), WHOLE_ROUND, no_luck)
        return state

    def run(self, deals: int, places: list[int]) -> Floats:
        """Play these moves on, over so many likely deals."""
        return self._try(self.sight, deals, [self.moves[place].number for place in places], False)

    def run_as_dealt(self, game: Game, deals: int) -> Floats:
        """Play on with the real hands, over so many orders of the stock."""
        return self._try(game.state, deals, [NO_MOVE], True)

    def _try(self, start: State, deals: int, moves: list[int], hands_known: bool) -> Floats:
        position = (as_record(start), *self._records, np.array(moves, np.int64))
        outlooks = np.empty((deals, len(moves), 2, MOST_PLAYERS))

        def fill(part: Floats, generator: np.random.Generator) -> None:
            compiled.run(
                trials.try_moves, part, shipped_record(), _value_record(), *position,
                self._first, self._depth, hands_known, generator,
            )  # fmt: skip

        # Two threads, each with its own luck, so that a seed gives one result on any machine.
        # The second ends with this call. A host with no threads never gets beyond `glance`.
        ours, theirs = self._generators
        fill(outlooks[:0], ours)  # any compiling happens here, where it can be interrupted
        with ThreadPoolExecutor(1) as second_thread:
            other_half = second_thread.submit(fill, outlooks[deals // 2 :], theirs)
            fill(outlooks[: deals // 2], ours)
        other_half.result()
        return outlooks

    @cached_property
    def _records(self) -> tuple[Any, ...]:
        return as_record(self._blank), as_record(self.known), as_record(self._believed)
