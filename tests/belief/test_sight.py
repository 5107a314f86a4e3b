"""A bot in the compiled arena knows just what it would learn from its `View`."""

from copy import deepcopy
from dataclasses import asdict, replace
from random import Random

import numpy as np
from bots.layouts import rounds, some_positions
from game.playouts import random_move

from longsuit_widget.belief import inference, knowledge
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.sight import _bookmarks, from_view
from longsuit_widget.game.state import DREW_TWO


def facts(known, players):
    """Without the unused slots and seats."""
    found = {
        name: value[:players].tolist() if isinstance(value, np.ndarray) else value
        for name, value in asdict(replace(known, slots=0)).items()
    }
    return found | {"slots": [knowledge.held(known, seat).tolist() for seat in range(players)]}


def test_replaying_a_view_and_witnessing_the_moves_agree_at_every_move():
    rng, phases = Random(1), set()
    for game in rounds(rng, 80):
        state, luck, known = deepcopy(game._state), deepcopy(game._reshuffles), Knowledge()
        knowledge.start(state, known, np.array(game.view().totals), game.rules.target or 0)
        greed = rng.choice([0, 0.4, 0.8])
        while not game.over and len(game.moves) < 150:
            sight, replayed = from_view(game.view())
            concealed = deepcopy(state)
            inference.conceal(concealed)
            if state.phase == DREW_TWO and len(game.moves) == 1:
                # No view tells what a laid-out round owed, if the stock could not supply it.
                assert sight.penalty <= concealed.penalty
                concealed.penalty = sight.penalty
            assert sight == concealed
            assert facts(replayed, game.players) == facts(known, game.players)
            phases.add(state.phase)

            move, reshuffles_left = random_move(game, rng, greed), state.reshuffles_left
            game.play(move)
            knowledge.apply(state, known, move.number, luck)
            if state.reshuffles_left < reshuffles_left:
                luck.finish(state.stock)
    assert len(phases) == 6


def summary(view):
    known = from_view(view)[1]
    slots = [known.slots[seat, :size].tolist() for seat, size in enumerate(known.sizes)]
    habits = [known.draws, known.surprises, known.chosen_suit, known.totals]
    known.slots[:] = 0  # what a caller does to it must not reach the next
    return slots, [habit.tolist() for habit in habits], known.drawn, known.drawable


def test_knowledge_is_the_same_whatever_was_asked_before():
    views = [
        game.view(seat)
        for game in some_positions(Random(3), count=6, share=0.3)
        for seat in range(game.players)
    ]
    in_order = [summary(view) for view in views]
    afresh = []
    for view in views:
        _bookmarks.clear()
        afresh.append(summary(view))
    assert in_order == afresh
    assert max(len(view.history) for view in views) > 40
