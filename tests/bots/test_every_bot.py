"""What every built-in bot promises, under any rules and in any position."""

import math
import subprocess
import sys
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from bots.layouts import some_positions, with_other_hidden_cards
from game.playouts import play, position

from longsuit_widget import Decision, Game
from longsuit_widget.bots import ISMCTS, Champion, LongSuit, MonteCarlo, RandomCard, level
from longsuit_widget.bots.reasons import doing

BOTS = [
    RandomCard(),
    LongSuit(),
    MonteCarlo(8),
    ISMCTS(30),
    Champion(),
    Champion(search=4),
    level(1),
    level(3.5),
    level(7),
]
every_bot = pytest.mark.parametrize("bot", BOTS, ids=repr)


@every_bot
def test_a_decision_is_legal_repeatable_explained_and_blind_to_hidden_cards(bot):
    rng, choices, moved = Random(4), 0, 0
    for game in some_positions(rng, count=40, share=0.08):
        if game.over:
            continue
        view, seed = game.view(), rng.random()
        decision = bot(view, Random(seed))
        scores = dict(decision.candidates)
        assert isinstance(decision, Decision)
        assert decision.move in scores
        assert len(scores) == len(decision.candidates)
        assert set(scores) <= set(view.legal_moves)
        assert all(map(math.isfinite, scores.values()))
        assert decision.why[0].isupper()
        assert decision.why.endswith(".")
        assert "nan" not in decision.why
        # RandomCard's scores are chances, and a search needs a clear lead to overrule the network.
        if bot not in (RandomCard(), Champion(search=4)):
            assert scores[decision.move] == max(scores.values())

        twin = with_other_hidden_cards(game, rng)
        assert twin.view() == view
        assert bot(twin.view(), Random(seed)) == decision
        choices += len(view.legal_moves) > 1
        moved += twin.hands != game.hands
    assert min(choices, moved) > 80


def test_monte_carlos_sentence_gives_the_two_best_moves_and_their_scores():
    decision = MonteCarlo(40)(position("7H 5C 8S | 2C KD", "5H").view(), Random(0))
    rest = decision.why
    for move, score in decision.candidates[:2]:
        for words in (doing(move), f"{score:.1%}"):
            assert words in rest
            rest = rest.split(words, 1)[1]
    assert len(decision.candidates) == 7


@every_bot
def test_a_forced_move_says_so(bot):
    decision = bot(position("7C | 2C KD", "5H").view(), Random(0))
    assert (decision.move.code, decision.why) == ("draw", "No card plays.")


@every_bot
def test_a_bot_refuses_a_call_that_it_cannot_answer(bot):
    game = position("7H | 2C KD", "5H")
    with pytest.raises(ValueError, match="Seat 1 has no move: it is not its turn"):
        bot(game.view(1), Random(0))
    with pytest.raises(TypeError, match=r"view must be a View, such as game\.view\(0\)"):
        bot(game, Random(0))
    for rng in (None, 7, np.random.default_rng(0)):
        with pytest.raises(TypeError, match=r"rng must be a random\.Random"):
            bot(game.view(), rng)
    with pytest.raises(ValueError, match="the round is over"):
        bot(play(game, "7H").view(0), Random(0))


@pytest.mark.parametrize(
    ("make", "option", "values"),
    [
        (MonteCarlo, "deals", [0, -1, 1.5, "9", True, None, 10**9]),
        (MonteCarlo, "seconds", [0, -1, "1", True, math.nan]),
        (ISMCTS, "iterations", [0, 2.0]),
        (ISMCTS, "explore", [-1, "1", None, True, math.nan, math.inf]),
        (Champion, "search", [-1, True, None]),
        (Champion, "seconds", [1, -1]),
    ],
)
def test_a_bad_option_is_refused_by_name(make, option, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{option} "):
            make(**{option: value})


def test_numbers_of_any_type_serve_as_options():
    view = Game(seed=1).view()
    for odd, plain in [
        (MonteCarlo(np.int16(8)), MonteCarlo(8)),
        (ISMCTS(np.int64(30), explore=np.float32(0.5)), ISMCTS(30, explore=0.5)),
        (level(Fraction(3, 2)), level(1.5)),
    ]:
        assert odd(view, Random(0)) == plain(view, Random(0))


def test_playing_and_inferring_import_nothing_heavy():
    script = """
import sys
from random import Random
from longsuit_widget import Game, beliefs, bots

game, rng = Game(seed=1), Random(0)
while not game.over:
    beliefs(game.view()).sample(rng)
    game.play([bots.Champion(), bots.level(3)][game.turn](game.view(), rng))
print({"numba", "pandas", "matplotlib", "torch", "joblib"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
