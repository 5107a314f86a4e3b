"""The compiled engine and the plain one are the same functions, and play the same games."""

from dataclasses import asdict
from random import Random

import numpy as np
from game.playouts import random_players, random_rules
from numba.core.codegen import JITCodeLibrary

from longsuit_widget import Rules, compiled
from longsuit_widget.belief.records import as_records
from longsuit_widget.bots.baselines import LONG_SUIT, RANDOM_CARD
from longsuit_widget.compiled.cache import _Cache, entry_point
from longsuit_widget.game import engine, scoring
from longsuit_widget.game.state import OVER, State

PRESETS = [Rules(), Rules.action(), Rules.classic(), Rules.mau_mau(), Rules.tiny()]


def play_round(state, rng):
    """Seat 0 makes any legal move and calls no last card. The others are the baselines."""
    engine.deal(state, 0, rng)
    story = []
    while state.phase != OVER:
        legal = engine.legal_moves(state)
        if state.turn == 0:
            move = legal[int(len(legal) * rng.random())]
            if move < engine.NAMING and engine.must_call(state, move):
                move += engine.UNCALLED
        elif state.turn == 1:
            move = LONG_SUIT.choose(state, None, rng)
        else:
            move = RANDOM_CARD.choose(state, None, rng)
        engine.apply(state, move, rng)
        story.append(move)
        story.append(engine.owed(state))
    for seat in range(state.players):
        story.append(scoring.score(state, seat))
        story.append(1 if scoring.has_won(state, seat) else 0)
    return story


def test_compiled_and_plain_engines_play_identical_games():
    plain_rng, compiled_rng = np.random.default_rng(8), np.random.default_rng(8)
    reshuffled = blocked = 0
    rng = Random(8)
    for rules in PRESETS * 40 + [random_rules(rng) for _ in range(1000)]:
        players = random_players(rules, rng)
        state = State.before_deal(rules, players)
        record = as_records(state)[0]
        story = compiled.run(play_round, record, compiled_rng)
        assert story == play_round(state, plain_rng)
        assert {name: record[name].tolist() for name in asdict(state)} == asdict(state)
        reshuffled += state.reshuffles_left < rules.reshuffles
        blocked += state.passes == players
    assert reshuffled > 50
    assert blocked > 5


def test_only_the_function_that_python_calls_is_optimised(monkeypatch):
    """If a release of Numba moves these steps, the first compile takes twice as long."""
    optimised, optimise = [], JITCodeLibrary._optimize_final_module

    def noting(library):
        optimised.append(library.name)
        optimise(library)

    monkeypatch.setattr(JITCodeLibrary, "_optimize_final_module", noting)
    monkeypatch.setattr(_Cache, "load_overload", lambda *_: None)
    assert entry_point(outer)(3) == 7
    assert [name[:5] for name in optimised if name.startswith(("inner", "outer"))] == ["outer"]


def inner(number):
    return 2 * number


def outer(number):
    return inner(number) + 1
