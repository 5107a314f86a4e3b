"""A game or a match that was passed to `Table` is saved like one that the table dealt."""

from random import Random

import pytest
from game.playouts import ACTION
from table.fake_browser import sit, sql

from longsuit_widget import Game, Match, Rules, sample_game

CELLS = {
    "a match": lambda: Match(ACTION, players=3),
    "a seeded match": lambda: Match(ACTION, players=3, seed=1),
    "a seeded game": lambda: Game(seed=1),
    "a position": lambda: Game.from_position(hands=["7H 3C", "9H KD"], top="5H", stock="4S 6S"),
}


@pytest.mark.parametrize("cell", CELLS.values(), ids=CELLS)
def test_the_same_cell_sits_at_what_it_gives_and_offers_what_was_played(cell):
    played = sit(cell()).step().position()
    given = cell()
    browser = sit(given)
    assert given in (browser.table.game, browser.table.match)
    assert browser.do("resume").position() == played


def test_a_plain_table_offers_it_too_and_it_never_counts():
    played = sit(Game(players=3)).step().position()
    browser = sit().do("resume")
    assert browser.position() == played
    assert (browser.finish().frame["results"], browser.table.level) == ({}, 5.5)


def test_the_next_game_at_that_table_counts():
    browser = sit(Game(seed=1), seed=1).finish()
    assert browser.frame["results"] == {}
    assert browser.do("deal").finish().frame["results"]["long-suit"]["played"] == 1


def test_no_unrelated_game_is_offered():
    sit(opponents=1).do("deal")
    sit(Game(seed=1)).step()
    sit(Match(ACTION, players=3)).step()
    for given in (Game(seed=2), Match(ACTION, players=2), Match(Rules(target=50), players=3)):
        assert sit(given).frame["offer"] is None


def test_playing_the_given_game_withdraws_the_offer_and_keeps_the_save():
    old = sit(Game(seed=1)).play("draw").position()
    browser = sit(Game(seed=1)).step()
    assert browser.frame["offer"] is None
    assert browser.say("resume") == "That cannot be done now."
    assert browser.finish().do("resume").position() == old


def test_a_game_that_was_only_looked_at_is_not_saved(saves):
    browser = sit(Game(seed=1, first=1)).do("show", what="inspector", on=True).do("ping")
    assert browser.table.game.moves
    sit(Game(seed=1), people=0).do("step")
    assert sql(saves, "SELECT * FROM sittings") == []


@pytest.mark.parametrize("given", [Game(seed=1), Match(ACTION, seed=1)], ids=["game", "match"])
def test_showing_one_live_game_again_and_again_keeps_one_save(saves, given):
    for _ in range(3):
        browser = sit(given)
        assert browser.frame["offer"] is None
        browser.step()
    assert sql(saves, "SELECT count(*) FROM sittings") == [(1,)]
    assert sit().do("resume").position() == browser.position()


def test_a_sampled_game_is_played_and_says_that_it_is_not_saved():
    game = Game(seed=1, first=1)
    while game.turn:
        game.play(game.legal_moves[0])
    browser = sit(sample_game(game.view(), Random(1))).finish()
    assert browser.notice == "This game is not being saved: a sampled game has no record."
    assert browser.do("deal").notice is None


def test_the_cards_come_back_whatever_the_seed_would_have_given():
    game = Game(Rules(reshuffles=9), seed=1).reseeded(2)
    browser = sit(game, people=2).step().play("draw")
    while game.reshuffles_left == 9:
        game.play(game.legal_moves[-1])
    assert sit(people=2).do("resume").table.match.to_json() == browser.table.match.to_json()


@pytest.fixture
def show(new_page):
    def load(given):
        new_page()
        return sit(given).do("hello", token="a" * 32)

    return load


def test_a_page_comes_straight_back_to_it_until_it_is_over(show):
    played = show(Game(seed=1)).step().position()
    browser = show(Game(seed=1))
    assert browser.position() == played
    browser.finish()
    assert show(Game(seed=1)).table.game.moves == ()


def test_a_page_that_gives_other_cards_shows_those_and_offers_the_old(show, visit):
    visit().do("deal")
    played = show(Game(seed=1)).step().position()
    browser = show(given := Game(seed=2))
    assert browser.table.game is given
    assert browser.do("resume").position() == played
