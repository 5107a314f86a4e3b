"""A picture outlasts the choice of a built-in design, until it is replaced or removed."""

import pytest
from table.fake_browser import sit, sql, swatch
from table.test_disk_trouble import locked
from table.test_quota import fill_up, noise

from longsuit_widget.table.settings import by_key, key_of

pytestmark = pytest.mark.usefixtures("impatient")
FELT = {"name": "background"}


def shown(browser, name, chair=None):
    """What the setting is, and the picture on its tile."""
    key = key_of(name, chair)
    return by_key(name, browser.state[name])[key], browser.state["_pictures"].get(key)


def pictures_stored(saves):
    return sum(b"WEBP" in value for (value,) in sql(saves, "SELECT value FROM settings"))


@pytest.mark.parametrize(
    ("which", "design", "usual"),
    [
        (FELT, "blue", "green"),
        ({"name": "card_back"}, "forest", "crimson"),
        ({"name": "avatars", "chair": 0}, "frog", "cat"),
        ({"name": "avatars", "chair": 2}, "frog", "owl"),
    ],
)
def test_a_picture_can_be_put_by_used_again_and_removed(visit, saves, which, design, usual):
    browser = visit().do("set", [swatch()], **which)
    photo, _ = shown(browser, **which)
    for message, expected in [
        ({"kind": "set", "value": design}, (design, photo)),
        ({"kind": "set", "value": usual}, (usual, photo)),
        ({"kind": "picture", "action": "use"}, (photo, photo)),
        ({"kind": "picture", "action": "remove"}, (usual, None)),
        ({"kind": "picture", "action": "use"}, (usual, None)),
    ]:
        assert shown(browser.do(**message, **which), **which) == expected
        browser = visit()
        assert shown(browser, **which) == expected
        assert pictures_stored(saves) == bool(expected[1])


def test_a_new_picture_replaces_one_that_was_put_by(visit, saves):
    browser = visit().do("set", [swatch("red")], **FELT).do("set", value="blue", **FELT)
    photo, _ = shown(browser.do("set", [swatch("lime")], **FELT), **FELT)
    assert (shown(visit(), **FELT), pictures_stored(saves)) == ((photo, photo), 1)
    browser.do("set", value="wine", **FELT).do("picture", action="remove", **FELT)
    assert (shown(visit(), **FELT), pictures_stored(saves)) == (("wine", None), 0)


def test_a_tab_that_never_saw_the_picture_does_not_lose_it(visit):
    one, two = visit(), visit()
    photo, _ = shown(one.do("set", [swatch()], **FELT), **FELT)
    two.do("set", value="blue", **FELT)
    assert shown(visit(), **FELT) == ("blue", photo)


def test_a_locked_database_loses_no_picture(visit, saves):
    browser = visit()
    with locked(saves):
        photo, _ = shown(browser.do("set", [swatch()], **FELT), **FELT)
        browser.do("set", value="blue", **FELT)
    browser.do("ping").do("picture", action="use", **FELT)
    with locked(saves):
        browser = visit().do("set", value="wine", **FELT)
    assert shown(browser.do("ping"), **FELT) == shown(visit(), **FELT) == ("wine", photo)


def test_a_picture_that_was_put_by_needs_no_more_room(visit, saves, monkeypatch):
    browser = visit().do("set", [noise(200)], **FELT)
    photo, _ = shown(browser, **FELT)
    fill_up(saves, monkeypatch, "FOR_PICTURES")
    browser.do("set", value="blue", **FELT).do("picture", action="use", **FELT)
    assert (browser.notice, shown(visit(), **FELT)) == (None, (photo, photo))


def test_a_picture_given_as_an_argument_has_a_tile_and_spares_the_remembered_one():
    photo, _ = shown(sit().do("set", [swatch("red")], **FELT), **FELT)
    browser = sit(background=swatch("lime"))
    given, _ = shown(browser, **FELT)
    browser.do("set", value="blue", **FELT).do("picture", action="use", **FELT)
    assert shown(browser, **FELT) == (given, given)
    browser.do("picture", action="remove", **FELT)
    assert shown(sit(background="wine"), **FELT) == ("wine", photo)
