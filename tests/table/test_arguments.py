"""The arguments of `Table()`."""

import subprocess
import sys

import pytest
from game.playouts import ACTION
from table.fake_browser import sit
from traitlets import TraitError

from longsuit_widget import Game, Match, Rules, Table, bots


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"oponents": 2}, TypeError, "Did you mean 'opponents'"),
        ({"sped": "fast"}, TypeError, "Did you mean 'speed'"),
        ({"frame": {}}, TypeError, "no keyword 'frame'"),
        ({"game": Rules()}, TypeError, "Pass rules as rules="),
        ({"game": 3}, TypeError, "game must be a Game or a Match"),
        ({"rules": "action"}, TypeError, "rules must be a Rules"),
        ({"opponents": 0}, ValueError, "opponents must be a whole number from 1 to 5"),
        ({"opponents": "2"}, ValueError, "opponents must be"),
        ({"opponents": []}, ValueError, "opponents must be"),
        ({"opponents": 5, "people": 2}, ValueError, "from 0 to 4"),
        ({"opponents": bots.LongSuit}, TypeError, r"Seat LongSuit\(\) instead"),
        ({"opponents": ["Ann"]}, TypeError, "A bot is a function"),
        ({"people": 7}, ValueError, "people must be"),
        ({"rules": Rules.tiny(), "opponents": 2}, ValueError, "to 3 players .* this deck has 8"),
        ({"rules": Rules.tiny(), "people": 4}, ValueError, "to 4 players .* this deck has 8"),
        ({"seed": -1}, ValueError, "seed must be"),
        ({"remember": "no"}, ValueError, "remember must be True or False"),
        ({"take_turns": 1}, ValueError, "take_turns must be True or False"),
        ({"game": Game(), "rules": ACTION}, ValueError, "has its own rules"),
        ({"game": Game(), "opponents": 2}, ValueError, "takes 1 opponents, not 2"),
        ({"game": Game(), "speed": "warp"}, TraitError, "relaxed"),
        ({"names": "Ann"}, TraitError, "names must be a list"),
        ({"names": ["Ann"] * 7}, TraitError, "at most 6"),
        ({"names": [7]}, TraitError, "A name is text"),
        ({"avatars": ["dog"]}, TraitError, "Choose cat, fox"),
        ({"background": 3}, TraitError, "Choose green, blue"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_argument_is_named_and_leaves_nothing_behind(
    options, error, cause, comms, longsuit_home
):
    with pytest.raises(error, match=cause):
        Table(**options)
    assert not comms
    assert not longsuit_home.exists()
    assert getattr(options.get("game"), "host", None) is None


@pytest.mark.parametrize("game", [Game(players=4), Match(players=4)], ids=["game", "match"])
def test_computers_fill_the_seats_that_people_leave(game):
    seats = sit(game, people=2).round["seats"]
    assert [seat["person"] for seat in seats] == [True, True, False, False]


def test_bots_go_by_their_own_names():
    browser = sit(opponents=[bots.RandomCard(), lambda view, rng: "draw", bots.RandomCard()])
    names = [chair["name"] for chair in browser.frame["chairs"][:4]]
    assert names == ["You", "RandomCard 1", "Bot 2", "RandomCard 2"]


def test_a_table_says_what_it_is():
    assert repr(Table(rules=ACTION)) == "<Table: Rules.action(), 4 players>"


def test_imports_are_lazy_and_playing_needs_no_numba():
    script = """
import sys
import longsuit_widget
assert not {"numpy", "anywidget", "longsuit_widget.game"} & set(sys.modules)
longsuit_widget.Game().play("draw")
assert not {"anywidget", "sqlite3"} & set(sys.modules)
table = longsuit_widget.Table(seed=1)
table.deal()
while not table.game.over:
    table.game.play(table.game.legal_moves[0])
table._repr_mimebundle_()
print(sorted({"numba", "PIL", "anywidget"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("['anywidget']", "")
