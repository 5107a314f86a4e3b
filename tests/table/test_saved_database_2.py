"""A database of format 2, which every later release must open. It is never regenerated."""

import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageColor
from table.fake_browser import sit

from longsuit_widget import Rules, bots

FIXTURE = Path(__file__).parents[1] / "fixtures" / "saves-v2.sqlite3"


@pytest.fixture(autouse=True)
def copy_of_version_2(saves):
    shutil.copyfile(FIXTURE, saves)


def cards(game):
    return [hand.code for hand in game.hands], game.top.code, game.stock[:3].code


def is_plain(picture, colour):
    pixel = Image.open(BytesIO(picture)).convert("RGB").getpixel((4, 3))
    return pixel == pytest.approx(ImageColor.getrgb(colour), abs=12)


def test_a_notebooks_match_and_results():
    browser = sit()
    assert browser.frame["offer"] == {"game": "house", "players": 4, "round": 2}
    assert browser.frame["results"] == {"long-suit": {"played": 1, "won": 1}}
    match = browser.do("resume").table.match
    assert (match.rules, match.scores) == (Rules.action(target=400), ((50, 47, 25, 0),))
    assert cards(match.game) == (
        ["2S 4S 7S 9S QS AH 6H 4C AD", "9H KH 3D", "9C KC 2D", "10S 10D QD"],
        "JC",
        "KS QC 4D",
    )
    assert (browser.frame["study"]["unrated"], browser.step().notice) == (False, None)


def test_a_notebooks_unrated_game_stays_unrated():
    browser = sit(seed=5).do("resume")
    assert cards(browser.table.game) == (
        ["KS 9C QC", "4S 2H 4H 5D 9D", "6S 7H QH"],
        "7C",
        "AH 6D JS",
    )
    assert browser.finish().frame["results"] == {"long-suit": {"played": 1, "won": 1}}


def test_a_notebooks_game_against_a_bot():
    game = sit(opponents=bots.LongSuit(), seed=6).do("resume").table.game
    assert cards(game) == (["7H 10C 3D 9D KD", "QH 6C 7C JC 10D"], "6S", "4D 4H 5S")


def test_a_notebooks_finished_game_is_not_offered():
    assert sit(seed=11, opponents=1).frame["offer"] is None


def test_a_notebooks_settings():
    table = sit().table
    assert (table.names, table.level) == (["Zoë", "", "Hal 🤖"], 6.1)
    assert (table.speed, table.card_face) == ("relaxed", "large-index")
    assert is_plain(table.card_back, "red")
    assert is_plain(table.background, "blue")
    assert is_plain(table.avatars[1], "lime")


def test_a_browsers_match(visit):
    browser = visit("a" * 32)
    match = browser.table.match
    assert (match.rules, browser.table.take_turns) == (Rules.action(skip="Q", target=500), True)
    assert (match.scores, match.dealer) == (((0, 79, 18, 21), (64, 26, 0, 29)), 1)
    assert cards(match.game) == (
        ["QS QH 3D 4D 6D", "AS 4H AC 7C", "3C KC 9D", "6S 7S 9C QC 5D 8D"],
        "2S",
        "10H 10C 4C",
    )
    assert browser.frame["results"] == {"long-suit": {"played": 2, "won": 1}}
    assert browser.step().position() == visit("a" * 32).position()
    assert browser.notice is None


def test_a_browsers_settings(visit):
    table = visit("a" * 32).table
    assert (table.names, table.sound, table.level) == (["ليلى"], True, 5.9)
    assert table.avatars[1:] == ["fox", "owl", "penguin"]
    assert is_plain(table.card_back, "yellow")
    assert is_plain(table.background, "magenta")
    assert is_plain(table.avatars[0], "cyan")


def test_a_browsers_picture_outlasts_a_design(visit):
    visit("a" * 32).do("set", name="background", value="blue")
    browser = visit("a" * 32).do("picture", name="background", action="use")
    assert is_plain(browser.table.background, "magenta")


def test_a_browsers_finished_game_and_pinned_level(visit):
    browser = visit("b" * 32)
    assert (browser.round["standing"]["winners"], browser.table.match.totals) == ([0], (0, 10, 10))
    assert (browser.table.level, browser.table.level_pinned) == (8, True)
    assert browser.frame["results"] == {"long-suit": {"played": 1, "won": 1}}


def test_a_browsers_unrated_game_stays_unrated(visit):
    browser = visit("c" * 32)
    assert cards(browser.table.game) == (["4H 9C 4D", "8S KS JC", "JH AC 10C"], "8H", "10D KH JS")
    assert (browser.finish().frame["results"], browser.table.level) == ({}, 5.5)
