"""Compiled inference, features and network give what plain Python gives."""

from copy import deepcopy
from random import Random

import numpy as np
from bots.layouts import some_positions

from longsuit_widget import compiled
from longsuit_widget.belief import inference, knowledge
from longsuit_widget.belief.knowledge import held
from longsuit_widget.belief.records import as_records
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots import Champion, heuristics, network
from longsuit_widget.bots.network import features


def think_and_move(net, state, sight, known, rng):
    """Between them, these steps use every kernel."""
    moves = heuristics.distinct_moves(sight)
    move = moves[int(len(moves) * rng.random())]
    chances = inference.chances_of(sight, known, sight.turn, features.BELIEF_ROUNDS)
    position, described = features.describe(sight, known, moves, 0.4)
    scored, chance = network.judge(net, sight, known, moves)
    knowledge.apply(state, known, move, rng)
    return chances, position, described, scored, chance


def test_compiled_and_plain_code_think_alike():
    net = Champion().network
    net_record, checked = as_records(net)[0], 0
    for game in some_positions(Random(1), count=60, share=0.15):
        if game.over:
            continue
        plain = deepcopy(game._state), *from_view(game.view())
        records = [as_records(each)[0] for each in plain]
        found = compiled.run(think_and_move, net_record, *records, np.random.default_rng(checked))
        expected = think_and_move(net, *plain, np.random.default_rng(checked))
        for one, other in zip(found, expected, strict=True):
            np.testing.assert_allclose(one, other, rtol=1e-4, atol=1e-3)
        for seat in range(game.players):
            slots = held(plain[2], seat)
            np.testing.assert_allclose(records[2]["slots"][seat, : len(slots)], slots, rtol=1e-6)
        checked += 1
    assert checked > 400
