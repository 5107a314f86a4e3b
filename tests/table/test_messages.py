"""What the browser may not do: malformed, stale and repeated messages, and writing traits."""

from dataclasses import asdict

import pytest
from game.playouts import position
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from table.fake_browser import TOKEN, sit, swatch

from longsuit_widget import Match, Rules
from longsuit_widget.table import actions, inbox

PLAY = {"type": "play", "id": "x:1", "revision": 1, "move": "7H"}


@pytest.fixture
def browser():
    return sit(position("7H 3C | KD QD", "5H", stock="4S 6S 9S JS QS"), remember=False)


@pytest.mark.parametrize(
    "content",
    [
        None,
        "play",
        [PLAY],
        {},
        PLAY | {"type": "shuffle"},
        PLAY | {"revision": "1"},
        PLAY | {"revision": True},
        PLAY | {"move": 7},
        PLAY | {"move": "7H" * 40},
        PLAY | {"id": "\ud800"},
        PLAY | {"\ud800": 1},
        PLAY | {"seat": 1},
        {"type": "hello", "id": "x:1", "revision": 1, "token": TOKEN + "\n"},
        {"type": "set", "id": "x:1", "revision": 1, "name": "_esm", "value": ""},
        {"type": "set", "id": "x:1", "revision": 1, "name": "names", "value": "", "chair": -1},
        {"type": "choose", "id": "x:1", "revision": 1, "take_turns": False, "rules": {"skip": "8"}},
    ],
    ids=ascii,
)
def test_a_malformed_message_is_dropped(browser, content):
    before = browser.transcript()
    browser.send(content)
    assert browser.transcript() == before


def test_three_quick_taps_on_the_stock_draw_one_card(browser):
    for _ in range(3):
        browser.do("play", move="draw", revision=1)
    assert browser.round["counts"][0] == 3


@pytest.mark.parametrize("revision", [0, 2, -1, 2**80])
def test_a_message_for_another_frame_changes_nothing(browser, revision):
    browser.do("play", move="7H", revision=revision).do("leave", revision=revision)
    assert len(browser.frames) == 1


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        *(("play", {"move": move}) for move in ("3C", "KD", "AS", "pass", "", "nonsense")),
        *((kind, {}) for kind in ("deal", "next", "resume", "discard")),
        ("recover", {"how": "replace"}),
        ("seat", {"chair": 2, "occupant": "person"}),
        ("computers", {"count": 2}),
    ],
)
def test_a_request_out_of_place_is_refused_in_the_same_words(browser, kind, details):
    assert browser.say(kind, **details) == "That cannot be done now."
    assert len(browser.frames) == 1


def test_a_ping_from_a_view_that_is_behind_brings_the_frame_again(browser):
    assert len(browser.do("ping").frames) == 1
    assert browser.do("ping", revision=0).frames == [browser.frame] * 2


def test_the_browser_can_write_no_trait(browser):
    true = dict(browser.state)
    for name in true:
        browser.state[name] = "forged"
        browser.deliver({"method": "update", "state": {name: "forged", "opponents": 3}})
    browser.deliver({"method": "update", "state": 5})
    assert browser.state == true
    assert (browser.table.speed, browser.table.opponents) == ("normal", 1)


@pytest.mark.parametrize(
    ("name", "chair"), [("background", None), ("card_back", None), ("avatars", 0)]
)
def test_a_string_from_the_browser_is_never_a_path(browser, tmp_path, name, chair):
    path = tmp_path / "private.png"
    path.write_bytes(swatch())
    before = getattr(browser.table, name)
    for value in (str(path), str(tmp_path / "missing.png")):
        assert browser.say("set", name=name, value=value, chair=chair) == "There is no such design."
    assert getattr(browser.table, name) == before


@pytest.mark.parametrize(
    ("details", "buffers", "cause"),
    [
        ({"name": "speed", "value": "warp"}, [], "relaxed"),
        ({"name": "sound", "value": "yes"}, [], "boolean"),
        ({"name": "names", "value": "Ann"}, [], "chair"),
        ({"name": "speed", "value": "fast", "chair": 1}, [], "chair"),
        ({"name": "names", "chair": 0}, [b"Ann"], "A name is text"),
        ({"name": "background"}, [b"not a picture"], "not a picture"),
        ({"name": "background"}, [bytes(inbox.LARGEST_UPLOAD + 1)], "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_setting_is_refused_with_its_cause(browser, details, buffers, cause):
    before = browser.state[details["name"]]
    assert cause in browser.say("set", buffers, **details)
    assert browser.state[details["name"]] == before


def test_the_text_of_an_unexpected_error_goes_to_the_log_only(browser, monkeypatch, caplog):
    def fail(*_):
        raise ValueError("the stock starts 4S")

    with monkeypatch.context() as patch:
        patch.setattr(actions, "_apply", fail)
        assert browser.say("play", move="7H").startswith("Something went wrong")
    assert "the stock starts 4S" in caplog.text
    caplog.clear()
    assert "7H" in browser.play("7H").round["pile"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)
CHAIR = st.integers(0, 3)
FIELDS = {
    **{kind: {} for kind in ("ping", "deal", "next", "uncover", "leave", "resume", "discard")},
    "step": {},
    "back": {},
    "show": {"what": st.sampled_from(["inspector", "hints", "review"]), "on": st.booleans()},
    "seek": {"round": st.integers(-1, 1), "at": st.integers(-1, 3)},
    "branch": {"at": st.integers(-1, 3), "retry": st.booleans()},
    "hello": {"token": st.just(TOKEN)},
    "play": {"move": st.sampled_from(["draw", "pass", "7H", "8S>H"])},
    "recover": {"how": st.sampled_from(["retry", "move", "replace"])},
    "seat": {"chair": CHAIR, "occupant": st.sampled_from(["person", "computer", "empty"])},
    "computers": {"count": st.integers(-1, 5)},
    "choose": {
        "rules": st.sampled_from([asdict(Rules()), asdict(Rules.action()), {"hand_size": 1}]),
        "take_turns": st.booleans(),
    },
    "set": {
        "name": st.sampled_from(["names", "avatars", "speed", "sound", "background"]),
        "value": st.sampled_from(["fast", "owl", "blue", True, None, "\ud800"]),
        "chair": st.none() | CHAIR,
    },
}
MESSAGES = st.one_of(
    st.fixed_dictionaries({"type": st.just(kind)} | fields) for kind, fields in FIELDS.items()
)
DAMAGE = st.dictionaries(
    st.sampled_from(["id", "revision", "type", "move", "chair", "rules", "value"]), JSON, max_size=1
)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(st.tuples(MESSAGES, DAMAGE), min_size=8, max_size=25))
def test_no_run_of_messages_breaks_the_table(run):
    browser = sit(seed=1, remember=False)
    for message, damage in run:
        browser.send({"id": "x:1", "revision": browser.frame["revision"]} | message | damage)
        assert "went wrong" not in str(browser.state["_receipt"])
    browser.say("back")
    browser.table.inspect = browser.table.hints = False
    if browser.round is None or browser.over:
        browser.do("deal")
    revision = browser.frame["revision"]
    if not browser.over:
        assert browser.step().frame["revision"] > revision
    assert Match.from_json(browser.table.match.to_json()).game.hands == browser.table.game.hands
