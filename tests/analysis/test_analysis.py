"""`analyze`: right where the answer is known, and honest about its noise elsewhere."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest
from game.playouts import ACTION, codes, position, random_players, random_rules

from longsuit_widget import Game, Rules, analyze, bots
from longsuit_widget.analysis import open_hands


def endgame(hands, top, rules=None, stock="", **options):
    return position(hands, top, rules, stock=stock, reshuffles_left=0, **options).view()


@pytest.mark.parametrize("quick", [False, True])
def test_going_out_is_certain(quick):
    best = analyze(position("7H | 2C KD", "5H").view(), 0, quick=quick).best
    assert (best.move, best.win_chance, best.margin, best.reasons) == ("7H", 1, 0, ("Goes out.",))


def test_with_every_card_accounted_for_one_move_wins_and_the_other_loses():
    found = analyze(endgame("7H 5C | 2H", "5H"), 0)
    assert [(each.move, each.win_chance) for each in found.moves] == [("5C", 0.5), ("7H", 0)]
    assert not found["7H"].too_close_to_call


def test_an_eight_names_the_suit_that_the_other_hand_lacks():
    found = analyze(endgame("8S 8D 3C | 2H", "5H"), 0)
    chances = {each.move.code: each.win_chance for each in found.moves}
    assert chances["8S>H"] == chances["8D>H"] == 0
    assert chances["8S>C"] == chances["8D>C"] == 1
    assert len(chances) == 8


def test_an_even_guess_is_one_half():
    # Seat 1 holds 2H and goes out, or it holds KS, draws 2H and plays it, and then 3H goes out.
    found = analyze(endgame("7H 3H | 2H", "5H", Rules(free_draw=False), stock="KS"), 0)
    for option in found.moves:
        assert option.win_chance == pytest.approx(0.5, abs=2 * option.margin)
        assert option.margin <= 0.01
    assert found.moves[1].too_close_to_call
    assert found.summary.startswith("Too close to call between")


def test_in_a_match_the_chance_is_of_the_match_and_points_are_expected():
    found = analyze(endgame("KH 2H | 4H", "5H", Rules(target=5)), 0)
    assert found.prize == "match"
    assert [(each.move, each.points) for each in found.moves] == [("KH", 2), ("2H", 10)]
    assert found["2H"].win_chance == 0 < found["KH"].win_chance < 1
    assert "points" in found.to_frame()


def test_the_margins_cover_the_mean_of_many_runs():
    view = Game(players=3, seed=3).view()
    runs = [analyze(view, seed, margin=0.05).to_frame().sort_index() for seed in range(40)]
    chances, margins = (np.array([run[name] for run in runs]) for name in ("win_chance", "margin"))
    assert (abs(chances - chances.mean(axis=0)) <= margins).mean() > 0.88
    assert 1.96 * chances.std(axis=0).mean() == pytest.approx(0.85 * margins.mean(), rel=0.35)


def test_the_value_network_agrees_with_playing_to_the_end():
    view = Game(players=3, seed=5).view()
    short, whole = (analyze(view, 0, margin=0.02, depth=depth) for depth in ("auto", None))
    for option in whole.moves:
        assert short[option.move].win_chance == pytest.approx(option.win_chance, abs=0.05)
    assert whole.best.margin <= 0.02 < short.best.margin


@pytest.mark.parametrize("seed", range(12))
def test_any_position_gets_a_figure_and_reasons_for_every_legal_move(seed):
    rng = Random(seed)
    rules = random_rules(rng).replace(reshuffles=seed % 2)
    game = Game(rules, random_players(rules, rng), seed)
    while not game.over and len(game.moves) < 150:
        if rng.random() < 0.1 or not game.moves:
            found = analyze(game.view(), seed, margin=0.2, quick=rng.random() < 0.3)
            assert sorted(each.move for each in found.moves) == sorted(game.legal_moves)
            chances = [each.win_chance for each in found.moves]
            assert chances == sorted(chances, reverse=True)
            assert 0 <= chances[-1] <= chances[0] <= 1
            assert all(each.reasons for each in found.moves)
            said = " ".join([*found.facts, *(" ".join(each.reasons) for each in found.moves)])
            assert "eight" not in said or rules.wild == "8" or game.view().top.rank == "8"
            assert found.summary in repr(found)
            assert found._repr_html_().count("<tr") == 1 + len(chances)
        game.play(rng.choice(game.legal_moves))


def test_the_reasons_come_from_what_was_seen():
    rules = Rules(free_draw=False, may_keep=False)
    game = position("7H 2S 3S | 2C KD", "5H", rules, stock="9C 4H 6H JH", turn=1)
    game.play("draw")
    found = analyze(game.view(), 0, quick=True)
    fact = "Seat 1 drew on hearts, and cannot hold one now."
    assert fact in found.facts
    assert found["7H"].reasons == (
        "Stays in hearts, with no more of them in hand.",
        "Seat 1 cannot play on it.",
        fact,
    )


def test_a_two_is_explained_by_its_penalty():
    view = position("2H 3C | KD QD", "5H", ACTION, stock="4S 5S 6S").view()
    assert "and must draw 2" in analyze(view, 0, quick=True)["2H"].reasons[1]


def test_a_seed_repeats_it_and_the_frame_is_best_first():
    view = Game(seed=7).view()
    one, again, other = (analyze(view, seed, margin=0.05) for seed in (1, 1, 2))
    assert one.moves == again.moves != other.moves
    assert list(one.to_frame().index) == codes(each.move for each in one.moves)


def test_the_features_fill_their_vector():
    states = (Game(players=4, seed=seed).state for seed in range(20))
    assert any(open_hands.describe(state)[-1] > 0 for state in states)


def test_first_figures_import_no_numba():
    script = (
        "import sys; from longsuit_widget import Game, analyze;"
        "analyze(Game().view(), quick=True).summary; sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda game: analyze(game), "view must be a View"),
        (lambda game: analyze(game.view(1)), "not its turn"),
        (lambda game: analyze(game.view(), margin=1), "0.01 is one point"),
        (lambda game: analyze(game.view(), margin=0), "margin must be"),
        (lambda game: analyze(game.view(), depth=-1), "depth must be"),
        (lambda game: analyze(game.view(), quick=True)["pass"], "not a legal move"),
        (lambda game: bots.SearchNode("7H", 0, 1, 0.5, [{}]), "made of bots.SearchNode"),
    ],
)
def test_bad_input_names_its_cause(call, complaint):
    with pytest.raises((TypeError, ValueError, KeyError), match=complaint):
        call(Game(seed=1))


def test_first_figures_play_out_what_is_forced_and_own_up_to_their_error():
    (blocked,) = analyze(endgame("7H 3C | 3D 4D", "5S"), 0, quick=True)
    assert blocked.win_chance == 0.5
    assert all(each.margin > 0.07 for each in analyze(Game(seed=7).view(), 0, quick=True))


def test_a_penalty_is_no_larger_than_the_stock():
    found = analyze(endgame("2H 3C | KD QD", "2S", ACTION, stock="4S", owed=6), 0, quick=True)
    assert found["draw"].reasons == ("Pays the penalty of 1 card.",)
    assert found["2H"].reasons[1].endswith("must draw 1.")


def test_a_draw_is_no_evidence_once_the_suit_has_been_played():
    game = position("7H 2S 3S | KH KD 4C", "5H", stock="9C 4D 6D JD", turn=1)
    for move in ("draw", "7H", "KH"):
        game.play(move)
    assert not any("drew on" in fact for fact in analyze(game.view(), 0, quick=True).facts)


@pytest.mark.parametrize("quick", [False, True])
def test_an_ending_is_played_out_even_for_the_first_figures(quick):
    rules = Rules(free_draw=False, may_keep=False, reshuffles=0)
    view = position("JS 5C 5S 5D | KD", "9S", rules, stock="JH 9C").view()
    found = analyze(view, 0, quick=quick)
    for move, exact in (("JS", 1 / 3), ("5S", 1 / 6)):
        assert found[move].win_chance == pytest.approx(exact, abs=1.5 * found[move].margin)
