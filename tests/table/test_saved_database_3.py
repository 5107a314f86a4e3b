"""A database of format 3, which every later release must open. It is never regenerated."""

import shutil
from pathlib import Path

import pytest
from table.fake_browser import sit
from table.test_saved_database_2 import cards, is_plain

from longsuit_widget import Rules


@pytest.fixture(autouse=True)
def copy_of_version_3(saves):
    shutil.copyfile(Path(__file__).parents[1] / "fixtures" / "saves-v3.sqlite3", saves)


def test_a_notebooks_match_of_several_rounds():
    browser = sit()
    assert browser.frame["results"] == {"long-suit": {"played": 1, "won": 1}}
    match = browser.do("resume").table.match
    assert match.rules == Rules.action(target=400)
    assert match.scores == ((17, 10, 10, 0), (20, 0, 37, 40))
    assert cards(match.game) == (
        ["5C 8D KD", "QH KC 3D", "2S 6S 10S 2H 9H KH 9C QC", "AS JH 2D"],
        "AD",
        "10H 7C 3H",
    )
    assert browser.step().position() == sit().do("resume").position()


def test_an_unrated_game_stays_unrated():
    browser = sit(seed=5).do("resume")
    assert cards(browser.table.game)[1:] == ("7C", "AH 6D JS")
    assert browser.finish().frame["results"] == {"long-suit": {"played": 1, "won": 1}}


def test_a_given_game_that_has_been_reshuffled():
    game = sit(people=2).do("resume").table.game
    assert (len(game.moves), game.reshuffles_left, cards(game)[1:]) == (50, 1, ("AC", "4C"))


def test_a_notebooks_settings():
    browser = sit()
    table = browser.table
    assert (table.names, table.level, table.speed) == (["Zoë", "", "Hal 🤖"], 6.1, "fast")
    assert table.card_back == "forest"
    assert is_plain(browser.do("picture", name="card_back", action="use").table.card_back, "red")
    assert is_plain(table.background, "blue")


def test_a_browsers_second_game(visit):
    browser = visit("a" * 32)
    assert cards(browser.table.game) == (["AH 9H 2C", "5C KC KD", "9S 3H JD"], "QC", "QH 6H 3D")
    assert browser.frame["results"] == {"long-suit": {"played": 1, "won": 0}}
    assert (browser.table.names, browser.table.level) == (["ليلى"], 5.1)


def test_a_browser_that_has_only_chosen_its_chairs(visit):
    browser = visit("b" * 32)
    assert (browser.round, browser.table.opponents, browser.notice) == (None, 3, None)
