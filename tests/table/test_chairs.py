"""Five and six at the table, and decks that cannot deal to so many."""

from dataclasses import asdict

import pytest
from table.fake_browser import sit
from traitlets import TraitError

from longsuit_widget import Game, Rules, bots

TEN_EACH = Rules.mau_mau(hand_size=10)


def seats(browser, field):
    return [seat[field] for seat in browser.round["seats"]]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"opponents": 5}, ["You", "Juno", "Milo", "Pip", "Tess", "Otto"]),
        ({"people": 6}, [f"Player {n}" for n in range(1, 7)]),
        ({"people": 0, "opponents": 6}, ["Sol", "Juno", "Milo", "Pip", "Tess", "Otto"]),
        ({"opponents": [bots.LongSuit()] * 4}, ["You", *(f"LongSuit {n}" for n in range(1, 5))]),
    ],
)
def test_everybody_has_a_name(options, names):
    browser = sit(**options)
    browser.table.deal()
    assert seats(browser, "name") == names


def test_a_given_game_of_six_is_played_to_its_end():
    game = Game(players=6, seed=1)
    assert seats(sit(game).finish(), "chair") == [0, 1, 2, 3, 4, 5]
    assert game.over


def test_the_last_chair_comes_back_with_its_name_avatar_and_cards(visit):
    browser = visit().do("seat", chair=5, occupant="computer")
    browser.do("set", name="names", value="Gran", chair=5)
    browser.do("set", name="avatars", value="panda", chair=5).do("deal").step()
    again = visit()
    assert again.position() == browser.position()
    assert seats(again, "chair") == [0, 1, 2, 5]
    assert again.table.names == ["", "", "", "", "", "Gran"]
    assert again.table.avatars == ["cat", "fox", "owl", "bear", "frog", "panda"]


def test_tables_of_four_five_and_six_keep_their_games_apart():
    for opponents in (3, 4, 5):
        sit(opponents=opponents).do("deal")
    assert [sit(opponents=n).frame["offer"]["players"] for n in (3, 4, 5)] == [4, 5, 6]


@pytest.mark.parametrize(("opponents", "watched"), [(1, 2), (2, 2), (3, 3), (5, 5)])
def test_a_watched_game_seats_the_tables_computers(opponents, watched):
    browser = sit(opponents=opponents).do("deal", watch=True)
    assert seats(browser, "chair") == [*range(1, watched + 1)]


@pytest.mark.parametrize(("rules", "most"), [(Rules.tiny(), 2), (TEN_EACH, 3)], ids=repr)
def test_the_usual_computers_are_as_many_as_the_deck_allows(rules, most):
    chosen = sit().do("choose", rules=asdict(rules), take_turns=False)
    for browser in (sit(rules=rules), chosen):
        assert browser.frame["mostPlayers"] == browser.table.opponents + 1 == most
        assert "this deck has" in browser.say("seat", chair=5, occupant="computer")
        assert f"to {most + 1} players" in browser.say("computers", count=most)
        assert len(browser.do("deal").round["seats"]) == most
    assert chosen.do("choose", rules=asdict(Rules()), take_turns=False).table.opponents == 2


def test_rules_that_cannot_deal_to_the_chosen_chairs_are_refused_and_nothing_is_lost():
    browser = sit(opponents=3).do("deal")
    table, before = browser.table, browser.position()
    assert browser.say("choose", rules=asdict(TEN_EACH), take_turns=True) == (
        "Dealing 10 each to 4 players and turning one up needs 41 cards, but this deck has 32. "
        "Seat fewer players, or deal fewer cards."
    )
    with pytest.raises(TraitError, match="needs 41 cards"):
        table.rules = TEN_EACH
    assert (table.rules, table.opponents, browser.position()) == (Rules(), 3, before)

    table.opponents = 2
    table.rules = TEN_EACH
    with pytest.raises(TraitError, match="needs 41 cards"):
        table.opponents = 3
    table.deal()
    assert (table.game.rules, table.game.players) == (TEN_EACH, 3)
