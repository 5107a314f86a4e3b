"""The solver against a naive minimax, and the Champion's use of it."""

from random import Random

import numpy as np
import pytest
from game.playouts import position, random_ending

from longsuit_widget import Rules, bots, compiled
from longsuit_widget.belief.records import as_record
from longsuit_widget.belief.sight import from_view
from longsuit_widget.bots.network import NetworkPolicy
from longsuit_widget.bots.network.weights import shipped_network
from longsuit_widget.bots.outcome import worth
from longsuit_widget.bots.search import ending
from longsuit_widget.bots.solving import BUDGET


def after(game, *moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def minimax(game, known, seat):
    if game.over:
        return worth(game.state, known, seat)
    values = [minimax(after(game, move), known, seat) for move in game.legal_moves]
    return max(values) if game.turn == seat else min(values)


@pytest.fixture(scope="module")
def endings():
    rng, found = Random(0), []
    for _ in range(150):
        game = random_ending(rng, cards=8)
        sight, known = from_view(game.view())
        values = {move: minimax(after(game, move), known, game.turn) for move in game.legal_moves}
        found.append((game, sight, known, values))
    return found


def test_every_move_and_its_line_agree_with_a_naive_minimax(endings):
    for game, sight, known, values in endings:
        lines = np.full((len(values), ending.LONGEST_LINE), -1)
        moves = np.array([move.number for move in values])
        assert ending.solve(lines, sight, known, moves.tolist(), 10_000, Random(0))
        for line, value in zip(lines, values.values(), strict=True):
            played = game.copy()
            for number in line[line >= 0]:
                played.play(next(each for each in played.legal_moves if each.number == number))
            assert played.over
            assert worth(played.state, known, game.turn) == pytest.approx(value, abs=1e-8)


def test_the_champion_plays_a_best_move_and_keeps_its_networks_among_equals(endings):
    overruled = 0
    for game, sight, known, values in endings:
        best = pytest.approx(max(values.values()), abs=1e-8)
        move = bots.Champion()(game.view(), Random(0)).move
        assert values[move] == best
        assert bots.level(10)(game.view(), Random(0)).move == move
        usual = NetworkPolicy(shipped_network(), 0.0).choose(sight, known, Random(0))
        if move.number != usual:
            overruled += 1
            assert next(v for each, v in values.items() if each.number == usual) < values[move]
    assert overruled


def test_compiled_it_finds_the_same(endings):
    for game, sight, known, _ in endings:
        usual = game.legal_moves[-1].number
        records = as_record(sight), as_record(known)
        for budget in (5, BUDGET):
            found = compiled.run(ending.best_move, *records, usual, budget, np.random.default_rng())
            assert found == ending.best_move(sight, known, usual, budget, Random(0))


def test_the_champion_finds_the_only_move_that_does_not_lose_and_says_so():
    game = position("10S KS 8C 4D | 5S 6S 6D 8D", "5D", stock="", reshuffles_left=0)
    decision = bots.Champion()(game.view(), Random(0))
    assert decision.move == "4D"
    assert "leaves the round even" in decision.why


def test_where_a_few_cards_are_still_hidden_the_champion_claims_no_certainty():
    rules = Rules(free_draw=False, may_keep=False, reshuffles=0)
    view = position("JS 5C 5S 5D | KD", "9S", rules, stock="JH 9C").view()
    why = bots.Champion()(view, Random(0)).why
    assert "100%" not in why
    assert "by force" not in why


def test_nothing_is_solved_while_a_reshuffle_is_to_come_or_the_budget_is_spent():
    game = position("10S KS 8C 4D | 5S 6S 6D 8D", "5D", stock="", reshuffles_left=0)
    sight, known = from_view(game.view())
    usual = game.legal_moves[0].number
    assert ending.best_move(sight, known, usual, 1, Random(0)) == (usual, ending.UNSOLVED)
    sight.reshuffles_left = Rules().reshuffles
    assert ending.best_move(sight, known, usual, BUDGET, Random(0)) == (usual, ending.UNSOLVED)
