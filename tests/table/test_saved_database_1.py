"""A database of format 1, which every later release must open. It is never regenerated."""

import hashlib
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from table.fake_browser import sit, sql

from longsuit_widget import Rules


@pytest.fixture(autouse=True)
def copy_of_version_1(saves):
    shutil.copyfile(Path(__file__).parents[1] / "fixtures" / "saves-v1.sqlite3", saves)


def cards(game):
    return [hand.code for hand in game.hands], game.top.code, game.stock[:3].code


def test_a_notebooks_game_and_results():
    browser = sit()
    assert browser.frame["offer"] == {"game": "long-suit", "players": 3, "round": 1}
    assert browser.frame["results"] == {"long-suit": {"played": 3, "won": 2}}
    assert cards(browser.do("resume").table.game) == (
        ["2H 4C 5C", "6C AD 2D", "AH 4H AC 2C 7D KD"],
        "4S",
        "9C 9H 4D",
    )
    assert browser.finish().frame["results"]["long-suit"]["played"] == 4
    assert browser.notice is None


def test_a_notebooks_settings():
    table = sit().table
    assert (table.names, table.speed, table.card_face) == (["Zoë"], "fast", "four-colour")
    assert Image.open(BytesIO(table.card_back)).size == (8, 6)


def test_the_same_arguments_still_find_their_game():
    browser = sit(rules=Rules(draw_limit=3, skip="Q"), people=2, opponents=1, seed=7).do("resume")
    assert [seat["person"] for seat in browser.round["seats"]] == [True, True, False]
    assert browser.table.game.moves == ("8S>S",)


def test_a_browsers_match(visit):
    browser = visit("a" * 32)
    table = browser.table
    assert (table.game.rules, table.take_turns) == (Rules.action(target=300), True)
    assert [seat["chair"] for seat in browser.round["seats"]] == [0, 1, 3]
    assert browser.round["standing"] == {
        "scores": [[16, 22, 0], [28, 0, 15]],
        "totals": [44, 22, 15],
        "leaders": [2],
        "dealer": 2,
        "winners": [],
    }
    assert cards(table.game) == (
        ["4H 5C 10D QD", "3H 10H KH 7C QC AD 6D", "6C 9C 10C 4D"],
        "AS",
        "AC QS 9D",
    )
    assert browser.frame["results"] == {"long-suit": {"played": 1, "won": 0}}
    assert browser.step().position() == visit("a" * 32).position()
    assert browser.notice is None


def test_a_browsers_settings(visit):
    table = visit("a" * 32).table
    assert (table.names, table.sound, table.background) == (["", "ليلى"], True, "wine")
    assert Image.open(BytesIO(table.avatars[0])).size == (8, 6)
    assert table.avatars[1:] == ["fox", "owl", "bear"]


def test_its_browsers_count_as_seen_at_the_upgrade(saves):
    sit()
    recent = "SELECT owner FROM browsers WHERE seen_at > strftime('%s', 'now', '-1 day')"
    assert sql(saves, recent) == [(hashlib.sha256(b"a" * 32).hexdigest(),)]
