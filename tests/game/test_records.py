"""Records: writing, reading, replaying, and refusing what is damaged."""

import json
import re
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest
from game.playouts import (
    ACTION,
    everything,
    finish,
    finish_match,
    play,
    position,
    positions,
    random_game,
    random_players,
    random_rules,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from longsuit_widget import Game, Match
from longsuit_widget.game import record

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAME = (FIXTURES / "game-v1.json").read_text()
MATCH = (FIXTURES / "match-v1.json").read_text()
GONE = object()


def edited(text: str, path: tuple, value: object) -> str:
    """The record with one value replaced, passed through a function, or `GONE`."""
    data = holder = json.loads(text)
    for key in path[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value(holder[path[-1]]) if callable(value) else value
    return json.dumps(data)


def test_a_round_trip_at_any_move_changes_nothing_then_or_later():
    rng = Random(9)
    for _ in range(40):
        game = finish(random_game(rng), rng)
        stop = rng.randint(0, len(game.moves))
        loaded = Game.from_json(game.replay(stop).to_json())
        assert everything(loaded) == everything(game.replay(stop))
        for move in game.moves[stop:]:
            loaded.play(move)
        assert (everything(loaded), loaded.to_json()) == (everything(game), game.to_json())


def test_a_loaded_game_replays_to_every_move():
    rng = Random(10)
    game = Game(ACTION.replace(free_draw=True, reshuffles=1), 3, seed=1)
    lived = [everything(game) for game in positions(game, rng)]
    assert game.reshuffles_left == 0
    loaded = Game.from_json(game.to_json())
    assert [everything(loaded.replay(moves)) for moves in range(len(lived))] == lived


@pytest.mark.parametrize(
    "game",
    [
        position("7H | KD | 3C", "8H", suit="C", turn=2, clockwise=False, stock="9C 4D"),
        position("7H | KD", "2H", ACTION, owed=4, stock=""),
        play(position("7H | KD", "2H", ACTION, owed=2, stock="2C 3C 4C"), "draw"),
    ],
    ids=["a named suit", "reshuffled before the first move", "a drawn two waits"],
)
def test_a_laid_out_position_round_trips(game):
    assert everything(Game.from_json(game.to_json())) == everything(game)


def test_a_match_goes_on_alike_after_a_round_trip():
    rng = Random(11)
    for _ in range(15):
        rules = random_rules(rng).replace(target=150)
        match = Match(rules, random_players(rules, rng), rng.getrandbits(64))
        finish(match.game, rng, greed=0)
        if not match.over and rng.random() < 0.5:
            match.play(match.next_round().legal_moves[0])
        loaded = Match.from_json(match.to_json())
        assert (loaded.totals, loaded.view()) == (match.totals, match.view())
        assert finish_match(loaded, Random(0)).to_json() == finish_match(match, Random(0)).to_json()


def test_a_later_round_alone_keeps_the_totals_before_it():
    game = Match.from_json(MATCH).rounds[1]
    assert any(game.view().totals)
    assert everything(Game.from_json(game.to_json())) == everything(game)


def test_the_stored_cards_decide_and_not_the_seed():
    original = Game.from_json(GAME)
    reseeded = Game.from_json(edited(GAME, ("rounds", 0, "seed"), "12345"))
    assert everything(reseeded) == everything(original)
    for game in (reseeded.replay(0), reseeded.replay(0).copy()):
        for move in original.moves:
            game.play(move)
        assert everything(game) == everything(original)


def test_a_replay_can_leave_its_record_and_be_saved():
    original = Game.from_json(GAME)
    branch = finish(original.replay(3), Random(0), greed=0.9)
    assert (branch.reshuffles_left, branch.moves != original.moves) == (0, True)
    assert everything(Game.from_json(branch.to_json())) == everything(branch)
    assert everything(original) == everything(Game.from_json(GAME))


@pytest.mark.parametrize(
    "saved",
    [
        GAME.encode(),
        "\ufeff" + GAME,
        GAME.encode("utf-8-sig"),
        GAME.encode("utf-16"),
        GAME.encode("utf-16-be"),
        json.dumps(json.loads(GAME), indent="\t", sort_keys=True).replace("\n", "\r\n"),
        json.dumps(json.loads(GAME), separators=(",", ":")),
        edited(GAME, ("rounds", 0, "stock"), lambda cards: cards.lower().replace("h", "♥")),
    ],
    ids=["bytes", "BOM", "BOM bytes", "UTF-16", "UTF-16-BE", "CRLF", "one line", "retyped"],
)
def test_a_record_survives_an_editor(saved):
    assert Game.from_json(saved).to_json() == Game.from_json(GAME).to_json()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("format",), "chess", "not a Long Suit record"),
        (("version",), 3, "version 3, which is newer"),
        (("version",), 2, "its rules lack suits, ranks, wild"),
        (("version",), 0, "$.version"),
        (("version",), "1", "$.version"),
        (("version",), GONE, "missing required field `version`"),
        (("note",), "hello", "unknown field `note`"),
        (("rules", "skip"), GONE, "its rules lack skip"),
        (("rules", "jokers"), 2, "no keyword 'jokers'"),
        (("rules", "target"), 0, "target must be"),
        (("totals",), [0], "different numbers of players"),
        (("totals", 0), -1, "$.totals[0]"),
        (("totals", 0), 100, "would have ended the match"),
        (("rounds",), [], "$.rounds"),
        (("rounds", 0, "seed"), "9" * 39, "in round 1: seed must be"),
        (("rounds", 0, "turn"), 7, "in round 1: turn must be"),
        (("rounds", 1, "top"), "1X", "in round 2: '1X' is not a card"),
        (("rounds", 1, "stock"), lambda cards: f"{cards} {cards[:3]}", "twice"),
        (("rounds", 1, "stock"), lambda cards: cards[3:], "each card must be in one place"),
        (("rounds", 1, "under"), "AS", "that is not so for AS"),
        (("rounds", 1, "turn"), lambda turn: (turn + 1) % 3, "in round 2: the wrong seat starts"),
        (("rounds", 0, "moves", 0), "pass", "in round 1 at move 1: pass is not legal"),
        (("rounds", 1, "moves", 2), "fold", "in round 2: 'fold' is not a move"),
        (("rounds", 0, "moves", -1), GONE, "in round 2: Round 1 is not over"),
        (("rounds", 1, "moves"), lambda moves: [*moves, "draw"], "the round is over"),
        (("rounds", 1, "reshuffled"), lambda orders: [*orders, "AS"], "its reshuffles do not hold"),
        (("rules", "target"), 1, "in round 2: The match is over"),
    ],
)
def test_damage_is_named(path, value, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Match.from_json(edited(MATCH, path, value))


def test_a_card_listed_twice_under_the_top_card_is_damage():
    text = position("7H | KD", "5H", stock="9C").to_json()
    with pytest.raises(ValueError, match=r"that is not so for AS$"):
        Game.from_json(edited(text, ("rounds", 0, "under"), lambda cards: cards + " AS"))


@pytest.mark.parametrize("orders", [[], ["AS"]])
def test_a_missing_reshuffle_is_not_made_up_from_the_seed(orders):
    with pytest.raises(ValueError, match="its reshuffles do not hold"):
        Game.from_json(edited(GAME, ("rounds", 0, "reshuffled"), orders))


def test_a_newer_record_is_called_newer_whatever_it_holds():
    with pytest.raises(ValueError, match=r"version 7, which is newer .* Upgrade"):
        Game.from_json('{"format": "longsuit", "version": 7, "jokers": true}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not JSON"),
        (GAME[:-40], "is not JSON"),
        (b"\x89PNG\r\n", "is not JSON"),
        ("\ud800", "is not JSON"),
        ("[" * 100_000, "is not JSON"),
        ("[]", "not a Long Suit record"),
        ("games/first.json", "a file's name"),
        (GAME + " " * record.LONGEST, "longer than the limit of 5,000,000"),
        (MATCH, "open it with Match.from_json"),
    ],
    ids=["empty", "cut", "binary", "surrogate", "deep", "list", "name", "huge", "match"],
)
def test_what_is_no_record_of_a_game(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Game.from_json(text)


def test_a_record_is_text():
    with pytest.raises(TypeError, match="JSON text or bytes, not a dict"):
        Game.from_json(json.loads(GAME))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("8SH>10 d\0é", max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("top"), inner),
    max_leaves=4,
)
STORED = json.loads(GAME)
EVERY_FIELD = [
    *((key,) for key in STORED),
    *(("rules", key) for key in STORED["rules"]),
    *(("rounds", 0, key) for key in STORED["rounds"][0]),
    *(("rounds", 0, key, 0) for key in ("hands", "reshuffled", "moves")),
]


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=400,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(st.sampled_from(EVERY_FIELD), ANY_JSON)
def test_any_value_anywhere_gives_a_sound_game_or_a_value_error(path, value):
    for text in (edited(GAME, path, value), json.dumps(value)):
        try:
            game = Game.from_json(text)
        except ValueError as error:
            assert re.match(r"This (record|is not a Long Suit record)", str(error))  # noqa: PT017
        else:
            assert everything(Game.from_json(game.to_json())) == everything(game)


def places(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from places(child, (*path, key))


def mutated(text: str, rng: Random) -> str | bytes:
    if rng.random() < 0.3:
        data, at = text.encode(), rng.randrange(len(text))
        patch = rng.choice([b"", rng.randbytes(1), rng.choice("019AKSH-e.[{").encode()])
        return data[:at] + patch + data[at + rng.choice([0, 1, 1, 40, len(text)]) :]
    data = json.loads(text)
    # Moves are most of a record's places, so they are thinned out.
    paths = [path for path in places(data) if "moves" not in path[:-1] or rng.random() < 0.1]
    elsewhere = reduce(getitem, rng.choice(paths), data)
    changes = [
        *(GONE, elsewhere, None, True, -1, 10**30, 0.5, "", "\ud800", "x" * 9999, {"y" * 9999: 1}),
        lambda old: old * 2 if isinstance(old, str | list | int) else [old],
        lambda old: old[::-1] if isinstance(old, str | list) else not old,
        lambda old: old[:-1] if isinstance(old, str | list) else str(old),
    ]
    return edited(text, rng.choice(paths), rng.choice(changes))


@pytest.mark.parametrize("original", [GAME, MATCH], ids=["game", "match"])
def test_a_mutated_record_gives_a_sound_match_or_a_short_refusal(original):
    rng, unharmed = Random(12), Match.from_json(original).to_json()
    for _ in range(600):
        text = mutated(original, rng)
        try:
            match = Match.from_json(text)
        except ValueError as error:
            message = str(error)
            assert re.match(r"This (record|is not a Long Suit record)", message), text
            assert len(message.encode()) < 500, text
        else:
            assert Match.from_json(match.to_json()).to_json() == match.to_json(), text
    assert Match.from_json(original).to_json() == unharmed


def test_an_oversized_record_is_refused_unread(monkeypatch):
    monkeypatch.delattr(record, "json")
    with pytest.raises(ValueError, match="longer than the limit"):
        Match.from_json(bytes(record.LONGEST + 1))
