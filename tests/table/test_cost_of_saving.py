"""Saving a move costs the same however long the match has gone on. Everything here is counted."""

import gc
import json
import sqlite3
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from table.fake_browser import TOKEN, sit, sql

from longsuit_widget import Match, Rules
from longsuit_widget.table.frames.build import frame_of
from longsuit_widget.table.play.arrangement import Arrangement
from longsuit_widget.table.saves.saves import Kind, Saves
from longsuit_widget.table.saves.snapshot import Snapshot

RULES = Rules.action(target=10_000, reshuffles=9)
ARRANGEMENT = Arrangement.of(RULES, 1, 3)


def advance(match, rng):
    match.next_round() if match.game.over else match.play(rng.choice(match.game.legal_moves))


def opened(token):
    saves = Saves(Kind("k", "k", given=False), awaits_token=True)
    saves.open(token)
    return saves


def bytes_so_far():
    counts = dict(map(str.split, Path("/proc/thread-self/io").read_text().splitlines()))
    return Counter(read=int(counts["rchar:"]), written=int(counts["wchar:"]))


def cost_of(work):
    """Lines of Python run, steps of SQLite's machine, and bytes to and from any file."""
    cost, connect, tracer = Counter(), sqlite3.connect, sys.gettrace()

    def trace(*_):
        cost["lines"] += 1
        return trace

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: cost.update(["steps"]), 1)
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", counting)
        before = bytes_so_far()
        gc.disable()  # Other tests' finalizers would be counted.
        sys.settrace(trace)
        try:
            work()
        finally:
            sys.settrace(tracer)
            gc.enable()
    return cost + (bytes_so_far() - before)


def sorted_costs(match, token):
    """The costs of some moves, the first of which is made just after the match is resumed."""
    opened(token).save(Snapshot(ARRANGEMENT, 1, ARRANGEMENT.chairs, match))
    saves, rng, costs = opened(token), Random(1), []
    snapshot = saves.newer()
    for _ in range(41):
        advance(snapshot.match, rng)
        costs.append(cost_of(lambda: saves.newer() or saves.save(snapshot)))
    assert saves.notice is None
    assert opened(token).newer().match.to_json() == snapshot.match.to_json()
    return {name: sorted(each[name] for each in costs) for name in costs[0]}


def test_a_table_writes_each_move_once_even_after_resuming(saves):
    rules = Rules.action(target=60)
    browser = sit(rules=rules, seed=1).do("deal").step()
    dealt = sql(saves, "SELECT entry FROM moves ORDER BY number")
    match = sit(rules=rules, seed=1).do("resume").finish().table.match
    rows = sql(saves, "SELECT entry FROM moves ORDER BY number")
    assert rows[: len(dealt)] == dealt
    record, *added = (json.loads(entry) for (entry,) in rows)
    moves = record["rounds"][0]["moves"] + [
        move for each in added for move in each.get("moves", [])
    ]
    assert len(match.rounds) > 1
    assert moves == [move.code for game in match.rounds for move in game.moves]
    assert browser.do("ping").table.match.to_json() == match.to_json()


@pytest.mark.skipif(sys.platform != "linux", reason="Linux counts a thread's bytes")
def test_a_frame_is_built_as_cheaply_late_in_a_match_as_early():
    def lines_for_a_frame():
        table = sit(match.copy(), people=4, remember=False).table
        return cost_of(lambda: frame_of(table._core.shared, table._controls.connection))["lines"]

    match, rng = Match(RULES, players=4, seed=1), Random(1)
    early = lines_for_a_frame()
    while len(match.rounds) < 60:
        advance(match, rng)
    assert lines_for_a_frame() <= 1.1 * early


@pytest.mark.skipif(sys.platform != "linux", reason="Linux counts a thread's bytes")
def test_a_move_late_in_a_match_costs_what_an_early_one_does():
    match, rng = Match(RULES, players=4, seed=1), Random(1)
    early = sorted_costs(match, TOKEN)
    while len(match.rounds) < 100:
        advance(match, rng)
    assert len(match.to_json()) > 100_000
    late = sorted_costs(match, "b" * 32)
    assert set(late) == {"lines", "steps", "read", "written"}
    for name in late:
        assert late[name][20] <= 1.25 * early[name][20], name
        assert late[name][-1] <= 2 * early[name][-1], name  # a deal, or a page that splits
