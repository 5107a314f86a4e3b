"""What a bot may answer, and what it is called."""

import pickle
from functools import partial
from random import Random

import pytest
from game.playouts import position

from longsuit_widget import Card, Decision, Game, Match, Move
from longsuit_widget.bots import Candidate, LongSuit
from longsuit_widget.bots.contract import name_of


def first_move(view, rng):
    return view.legal_moves[0]


@pytest.mark.parametrize("answer", ["7H", "7♥", Card("7H"), Move("7H"), Decision("7H", why="So.")])
def test_a_game_takes_whatever_a_bot_may_answer(answer):
    game = position("7H KS | QS", "5H")
    game.play(answer)
    assert game.moves == (Move("7H"),)


def test_an_illegal_decision_is_refused_like_its_move():
    with pytest.raises(ValueError, match="KS is not legal"):
        position("7H KS | QS", "5H").play(Decision("KS"))


def test_a_plain_function_plays_a_whole_round_against_a_baseline():
    match, rng = Match.from_game(Game(seed=0)), Random(0)
    while not match.over:
        match.play([first_move, LongSuit()][match.game.turn](match.view(), rng))
    assert match.winners


@pytest.mark.parametrize("candidates", [[("7h", 2), (Move("draw"), 1)], {"7h": 2, "draw": 1}])
def test_a_decision_reads_its_moves(candidates):
    decision = Decision("7♥", "It plays.", candidates)
    assert (type(decision.move), decision.move, decision.why) == (Move, "7H", "It plays.")
    assert decision.candidates == (Candidate(Move("7H"), 2.0), Candidate(Move("draw"), 1.0))


def test_a_decision_is_a_frozen_value():
    decision = Decision("7H", "It plays.", [("7H", 1)])
    assert len({decision, pickle.loads(pickle.dumps(decision))}) == 1
    with pytest.raises(AttributeError, match="move"):
        decision.move = Move("draw")


def test_a_decision_needs_a_move():
    with pytest.raises(ValueError, match="None is not a move"):
        Decision(None)


@pytest.mark.parametrize(
    ("bot", "name"),
    [(first_move, "first_move"), (partial(first_move), "first_move"), (LongSuit(), "LongSuit")],
)
def test_a_bot_is_called_what_its_author_called_it(bot, name):
    assert name_of(bot) == name
