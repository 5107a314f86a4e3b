"""The bound on what browsers store. Nothing that is in use is lost to it."""

from random import Random

import pytest
from PIL import Image
from table.fake_browser import OTHER_TOKEN, TOKEN, encoded, sit, sql

from longsuit_widget.hosts import pictures
from longsuit_widget.table.saves import quota

THIRD_TOKEN = "c" * 32


def noise(side, mode="RGB"):
    pixels = Random(side).randbytes(side * side * len(mode))
    return encoded(Image.frombytes(mode, (side, side), pixels), compress_level=0)


def fill_up(saves, monkeypatch, *limits):
    """As if the database had just passed these limits."""
    for limit in limits:
        monkeypatch.setattr(quota, limit, saves.stat().st_size - 1)


def age(saves, days):
    sql(saves, "UPDATE browsers SET seen_at = seen_at - ?", days * 24 * 3600)


@pytest.fixture
def decorated(visit):
    def play(token):
        return visit(token).do("set", [noise(200)], name="background").do("deal")

    return play


def test_no_picture_is_stored_larger_than_the_limit():
    assert len(pictures.prepare(noise(900, "RGBA"), 1920)) <= pictures.LARGEST_STORED


def test_a_browser_keeps_one_game_and_one_picture_of_each_kind(decorated, saves):
    browser = decorated(TOKEN)
    for side in range(10, 20):
        browser.do("leave").do("deal").do("set", [noise(side)], name="background")
    assert sql(saves, "SELECT count(*) FROM sittings UNION ALL SELECT count(*) FROM settings") == [
        (1,),
        (1,),
    ]


def test_the_browser_longest_away_is_forgotten_when_room_is_short(
    decorated, visit, saves, monkeypatch
):
    notebook = sit().do("deal")
    decorated(TOKEN)
    age(saves, 1)
    later = decorated(OTHER_TOKEN)
    age(saves, 31)
    fill_up(saves, monkeypatch, "FOR_GAMES")
    assert visit(THIRD_TOKEN).do("deal").notice is None
    forgotten = visit(TOKEN)
    assert (forgotten.round, forgotten.state["background"]) == (None, "green")
    assert visit(OTHER_TOKEN).position() == later.position()
    monkeypatch.delenv("VOILA_BASE_URL")
    assert sit().do("resume").position() == notebook.position()


def test_with_room_to_spare_nobody_is_ever_forgotten(decorated, visit, saves):
    old = decorated(TOKEN)
    age(saves, 5000)
    decorated(OTHER_TOKEN)
    assert visit(TOKEN).position() == old.position()


def test_a_browser_that_comes_back_is_not_forgotten_for_its_own_move(decorated, saves, monkeypatch):
    browser = decorated(TOKEN)
    age(saves, 31)
    decorated(OTHER_TOKEN)
    browser.step()
    fill_up(saves, monkeypatch, "FOR_GAMES")
    browser.step()
    assert sql(saves, "SELECT count(*) FROM sittings") == [(2,)]


def test_pictures_stop_first_and_say_so(decorated, visit, saves, monkeypatch):
    recent = decorated(TOKEN)
    age(saves, 29)
    fill_up(saves, monkeypatch, "FOR_PICTURES")
    browser = decorated(OTHER_TOKEN)
    assert "no room for more pictures" in browser.notice
    assert isinstance(browser.state["background"], bytes)
    again = visit(OTHER_TOKEN)
    assert (again.position(), again.state["background"]) == (browser.position(), "green")
    assert visit(TOKEN).state["background"] == recent.state["background"]


def test_a_full_database_says_so_and_still_saves_notebooks(decorated, visit, saves, monkeypatch):
    recent = decorated(TOKEN)
    with monkeypatch.context() as patch:
        fill_up(saves, patch, "FOR_GAMES", "FOR_PICTURES")
        browser = visit(OTHER_TOKEN).do("deal")
        assert "not being saved: the server has no more room" in browser.notice
        patch.delenv("VOILA_BASE_URL")
        assert sit().do("set", [noise(200)], name="background").do("deal").notice is None
        assert visit(TOKEN).position() == recent.position()
    assert browser.do("ping").notice is None
    assert visit(OTHER_TOKEN).position() == browser.position()
