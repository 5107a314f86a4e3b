"""The level of the table's own computers."""

from random import Random

import pytest
from table.fake_browser import sit
from traitlets import TraitError

from longsuit_widget import Game, Table, bots
from longsuit_widget.table.play import level as levelling


def finished(*game, **options):
    browser = sit(*game, **options)
    return (browser if game else browser.do("deal")).finish()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_fair_share_of_wins_leaves_the_level_where_it_was(players):
    level = levelling.after_game(5.5, 1, players)
    assert level > 5.5
    for _ in range(players - 1):
        level = levelling.after_game(level, 0, players)
    assert level == 5.5
    assert levelling.after_game(5.5, 1 / players, players) == 5.5


def test_results_keep_the_level_from_1_to_9():
    assert (levelling.after_game(8.9, 1, 2), levelling.after_game(1.1, 0, 2)) == (9, 1)


def test_a_level_above_9_is_remembered_and_kept_by_a_win_but_never_raised():
    sit().do("set", name="level", value=9.7)
    assert Table().level == 9.7
    assert [levelling.after_game(level, 1, 2) for level in (9.7, 10)] == [9.7, 10]
    assert levelling.after_game(10, 0, 2) == 9.4


def test_it_starts_in_the_middle_and_follows_each_result():
    steps = set()
    for seed in range(100):
        browser = finished(opponents=1, seed=seed, remember=False)
        step = {(0,): 0.6, (1,): -0.6, (0, 1): 0}[browser.table.match.winners]
        assert browser.state["level"] == pytest.approx(5.5 + step)
        assert browser.frame["levelStep"] == pytest.approx(step)
        steps.add(step)
        if steps >= {0.6, -0.6}:
            return
    pytest.fail(f"Only these steps came up: {steps}")


def test_it_moves_once_for_a_game_and_is_remembered(visit):
    browser = visit(seed=1).do("deal").finish()
    level = browser.state["level"]
    assert level != 5.5
    browser.do("computers", count=1).do("ping")
    assert browser.state["level"] == visit(seed=1).state["level"] == level


def test_a_pinned_level_stays_and_the_pin_is_remembered():
    browser = (
        sit(seed=1).do("set", name="level", value=3).do("set", name="level_pinned", value=True)
    )
    assert browser.do("deal").finish().state["level"] == 3
    assert (Table().level, Table().level_pinned) == (3, True)


def test_a_level_given_in_python_is_pinned_and_not_remembered():
    assert finished(level=8, seed=1).table.level == 8
    assert (Table().level, Table().level_pinned) == (5.5, False)


def test_only_a_game_dealt_to_one_person_against_the_table_counts():
    assert finished(opponents=[bots.RandomCard()], seed=1).table.level == 5.5
    assert finished(people=2, opponents=1, seed=1).table.level == 5.5
    assert finished(Game(seed=1)).table.level == 5.5


@pytest.mark.parametrize("level", [1, 10])
def test_the_computers_play_at_the_level(level):
    game = finished(Game(seed=4), level=level, seed=9).table.game
    bot, rng = bots.level(level), Random("9/1")
    theirs = [n for n in range(len(game.moves)) if game.replay(n).turn == 1]
    assert [bot(game.replay(n).view(), rng).move for n in theirs] == [game.moves[n] for n in theirs]
    assert len(theirs) > 5


@pytest.mark.parametrize("bad", [0, 11, "high", True, None])
def test_a_level_off_the_ladder_is_refused(bad):
    with pytest.raises(TraitError, match="from 1 to 10"):
        Table(level=bad)
    browser = sit()
    assert "from 1 to 10" in browser.say("set", name="level", value=bad)
    assert browser.state["level"] == 5.5


def test_a_game_steps_from_the_level_that_another_table_has_reached():
    first, second = sit(), sit(opponents=1, seed=1)
    first.table.level = 8
    second.do("deal").finish()
    assert Table().level in (7.4, 8, 8.6)


def test_a_game_played_by_python_moves_neither_the_level_nor_the_record():
    browser = sit(seed=1).do("deal")
    while not browser.table.game.over:
        browser.table.game.play(browser.table.game.legal_moves[0])
    assert (browser.table.level, browser.frame["results"]) == (5.5, {})
