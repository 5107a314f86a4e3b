"""One policy, one rollout: the same code plays plain and compiled, and sees no hidden card."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
import pytest
from numba import typeof

from longsuit_widget import Game, Move, Rules, tournament
from longsuit_widget.belief.model import belief_network
from longsuit_widget.belief.records import as_records
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots import ISMCTS, LongSuit, MonteCarlo
from longsuit_widget.bots.baselines import LONG_SUIT
from longsuit_widget.bots.lineup import can_compile, line_up
from longsuit_widget.bots.network.weights import shipped_network
from longsuit_widget.bots.policy import NO_MOVE, WHOLE_ROUND, roll_out
from longsuit_widget.bots.search import budget, flat, lookahead, tree
from longsuit_widget.game import engine
from longsuit_widget.game.moves import move_of
from longsuit_widget.game.state import OVER

VIEW = Game.from_position(hands=["7H 5C 8S KD", "2C 9H QS"], top="5H", seed=1).view()


def reader():
    """As a record whose fields plain Python, too, can read as attributes."""
    return as_records(belief_network()).view(np.recarray)[0]


def both_ways(search, portion, *make_settings):
    """The search's result and its settings afterwards: as plain Python, and then compiled."""
    plain, twins = ([make() for make in make_settings] for _ in range(2))
    rng = np.random.default_rng(Random(0).getrandbits(128))
    return (
        (search(*plain, *from_view(VIEW), portion, rng), *plain),
        (budget.compiled_search(search, *from_view(VIEW), Random(0), *twins)(portion), *twins),
    )


def test_monte_carlo_finds_the_same_chances_uncompiled():
    (plain, _), (compiled, _) = both_ways(flat.win_chances, 20, reader)
    assert np.ptp(plain) > 0
    np.testing.assert_allclose(plain, compiled)


def test_the_tree_search_grows_the_same_tree_uncompiled():
    plain, compiled = both_ways(tree.grow, 60, lambda: np.zeros(61, tree.NODE), lambda: 0.7, reader)
    assert plain[1]["visits"][tree.ROOT] == 60
    np.testing.assert_allclose(plain[1].tolist(), compiled[1].tolist())


def test_the_champions_search_runs_uncompiled():
    game = Game.from_position(hands=["7H 5C 7C", "9H"], top="5H", stock="", reshuffles_left=0)
    policy = lookahead.LookaheadPolicy(shipped_network(), reader(), deals=3)
    assert move_of(game.rules, policy.choose(*from_view(game.view()), Random(0))) == Move("5C")


class Watching(NamedTuple):
    sights: list

    def choose(self, sight, known, rng):
        self.sights.append(sight)
        return LONG_SUIT.choose(sight, known, rng) if len(self.sights) <= 8 else NO_MOVE


@pytest.mark.parametrize(("most_moves", "asked"), [(0, 0), (3, 3), (WHOLE_ROUND, 9)])
def test_a_rollout_hides_the_other_cards_and_stops_when_told(most_moves, asked):
    game, policy = Game(Rules.action(), seed=1), Watching([])
    state, known = game.state.copy(), from_view(game.view())[1]
    roll_out(state, known, policy, most_moves, Random(0))
    assert (len(policy.sights), state.phase == OVER) == (asked, False)
    for sight in policy.sights:
        assert sum(sight.hands) == sight.hands[sight.turn] > 0
        assert not any(sight.stock)
    assert known.sizes[:2].tolist() == [hand.bit_count() for hand in state.hands[:2]]


class FirstMovePolicy(NamedTuple):
    cost: int = 0

    def choose(self, sight, known, rng):
        return engine.legal_moves(sight)[0]


@dataclass(frozen=True)
class FirstMove:
    def compiled_policy(self):
        return FirstMovePolicy()

    def __call__(self, view, rng):
        raise AssertionError("A compiled tournament calls no bot.")


def test_a_bot_written_in_one_file_is_compiled_into_a_tournament():
    game = tournament([FirstMove(), LongSuit()], games=2, seed=1).game(0)
    views = [game.replay(step).view() for step in range(len(game.moves))]
    own = [(view, move) for view, move in zip(views, game.moves, strict=True) if view.seat == 0]
    assert len(own) > 5
    assert all(move == view.legal_moves[0] for view, move in own)


def test_the_order_number_and_settings_of_bots_need_no_new_compiling():
    def type_of(*bots):
        return typeof(line_up([bot.compiled_policy() for bot in bots]))

    mixed = type_of(MonteCarlo(5), ISMCTS(9, explore=1), MonteCarlo(np.int32(7)), LongSuit())
    assert mixed == type_of(ISMCTS(), MonteCarlo()) != type_of(ISMCTS(), LongSuit())


def test_a_time_limit_keeps_a_bot_out_of_the_compiled_games():
    assert [can_compile(MonteCarlo(seconds=limit)) for limit in (None, 1)] == [True, False]
