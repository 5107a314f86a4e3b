"""Upgrading a database of an earlier release loses nothing, whatever happens meanwhile."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from table.fake_browser import sit, sql

from longsuit_widget import Match
from longsuit_widget.table.saves.database import VERSION, Database
from longsuit_widget.table.saves.snapshot import Snapshot

FIXTURES = Path(__file__).parents[1] / "fixtures"
SITTINGS = "SELECT * FROM sittings ORDER BY rowid"


@pytest.fixture(autouse=True, params=[1, 2], ids=["version 1", "version 2"])
def version(request, saves):
    shutil.copyfile(FIXTURES / f"saves-v{request.param}.sqlite3", saves)
    return request.param


def upgrade(saves):
    database = Database(saves)
    database.read(lambda _: None)
    assert database.set_aside_as is None
    assert sql(saves, "PRAGMA user_version") == [(VERSION,)]


def dump(saves):
    with closing(sqlite3.connect(saves)) as connection:
        return list(connection.iterdump()), sql(saves, "PRAGMA user_version")


def assert_kept(saves, old_rows):
    for *columns, old in old_rows:
        ((*new_columns, header),) = sql(saves, "SELECT * FROM sittings WHERE id = ?", columns[0])
        assert new_columns == columns
        old, entries = (
            json.loads(old),
            sql(saves, "SELECT entry FROM moves WHERE sitting = ?", columns[0]),
        )
        record, entries = old.pop("match"), [entry for (entry,) in entries]
        assert entries == ([record.encode()] if record else [])
        # A record is written again in today's version, whichever it was read in.
        match = Snapshot.decode(header, entries).match
        assert (match and match.to_json()) == (record and Match.from_json(record).to_json())
        assert json.loads(header) == old | {"entries": len(entries)}


def test_every_row_is_kept(saves):
    others = ["SELECT * FROM settings", "SELECT * FROM results"]
    sittings, before = sql(saves, SITTINGS), [sql(saves, each) for each in others]
    upgrade(saves)
    assert len(sittings) > 2
    assert_kept(saves, sittings)
    assert [sql(saves, each) for each in others] == before


# With a cache of one page, SQLite has changed the file itself by the time that it is killed.
KILLED = """
import os, sqlite3, sys
from pathlib import Path
from longsuit_widget.table.saves.database import Database

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
    return connection

sqlite3.connect = connect
Database(Path(sys.argv[1])).read(lambda _: None)
"""


def test_an_upgrade_that_is_killed_is_undone(saves):
    content, before, sittings = saves.read_bytes(), dump(saves), sql(saves, SITTINGS)
    assert subprocess.run([sys.executable, "-c", KILLED, saves], check=False).returncode == 9
    assert saves.read_bytes() != content
    assert dump(saves) == before
    upgrade(saves)
    assert_kept(saves, sittings)


def test_a_disk_that_fills_at_any_point_leaves_the_old_database(saves, monkeypatch):
    before, sittings, connect = dump(saves), sql(saves, SITTINGS), sqlite3.connect
    ((pages,),) = sql(saves, "PRAGMA page_count")

    def cramped(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA max_page_count = {pages}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", cramped)
    browser = sit()
    assert browser.notice
    while browser.notice:
        assert "disk is full" in browser.notice
        assert dump(saves) == before
        pages += 1
        browser.do("ping")
    assert_kept(saves, sittings)
    assert browser.do("resume").round


@pytest.mark.parametrize(
    "damage",
    [
        "x'00ff'",
        "7",
        "CAST(x'ff' AS TEXT)",
        "''",
        "'[]'",
        "'{}'",
        "substr(sitting, 1, 400)",
        """CAST(replace(sitting, '"match":"', '"match":7,"rest":"') AS BLOB)""",
    ],
)
def test_a_damaged_row_is_left_as_it_is_and_harms_no_other(saves, damage):
    owners = "SELECT * FROM sittings WHERE owner != 'notebook'"
    notebooks = "SELECT hex(sitting) FROM sittings WHERE owner = 'notebook' ORDER BY rowid"
    sql(saves, f"UPDATE sittings SET sitting = {damage} WHERE owner = 'notebook'")
    sound, damaged = sql(saves, owners), sql(saves, notebooks)
    upgrade(saves)
    assert_kept(saves, sound)
    assert sql(saves, notebooks) == damaged
    assert sit().notice == "A saved game could not be read, and was set aside."


def test_an_older_kernel_that_has_just_read_the_version_is_refused_and_spoils_nothing(
    saves, version
):
    """It would set the file aside at an `OperationalError` about tables or columns."""
    sittings = sql(saves, SITTINGS)
    with closing(sqlite3.connect(saves)) as older:
        assert older.execute("PRAGMA user_version").fetchall() == [(version,)]
        upgrade(saves)
        with pytest.raises(sqlite3.IntegrityError, match="from a newer release"), older:
            older.execute(
                """INSERT INTO sittings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                SET stamp = 'later', sitting = excluded.sitting""",
                sittings[0],
            )
    assert_kept(saves, sittings)
