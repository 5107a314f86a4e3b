"""One owner's saved sittings, settings and results. No query here reads another owner's."""

import secrets
import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

from longsuit_widget.table.frames.shapes import RecordData
from longsuit_widget.table.saves import quota
from longsuit_widget.table.saves.database import Database

NOTEBOOKS = "notebook"
"""The owner of all that notebooks save. Every other owner is a browser."""
MOST_FINISHED = 50
_CANDIDATES = 10  # for an offer: the latest, and some to fall back on if it is damaged
_LATEST_FIRST = "ORDER BY saved_at DESC, rowid DESC"
SPARE = "picture/"
"""Comes before a setting's name, for its picture while a built-in design is in use."""
_IS_PICTURE = "substr(value, 1, 1) IN (x'c4', x'c5', x'c6')"  # how MessagePack begins bytes
_PICTURES = f"settings WHERE owner = :owner AND name IN (:name, :spare) AND {_IS_PICTURE}"
Results = dict[str, RecordData]


class Row(NamedTuple):
    id: str
    stamp: str
    """New with every save, so that a table can tell when another has moved."""
    sitting: bytes


class GameResult(NamedTuple):
    game: str
    won: bool


class Store:
    def __init__(self, database: Database, owner: str) -> None:
        self.database = database
        self._owner = owner

    def _rows(self, query: str, *values: object) -> list[tuple[object, ...]]:
        return self.database.run(lambda db: db.execute(query, (self._owner, *values)).fetchall())

    def _sittings(self, condition: str, *values: object) -> list[Row]:
        query = f"SELECT id, stamp, sitting FROM sittings WHERE owner = ? AND {condition}"
        return [Row._make(row) for row in self._rows(query, *values)]

    def newer(self, sitting_id: str, stamp: str) -> Row | None:
        return next(iter(self._sittings("id = ? AND stamp != ?", sitting_id, stamp)), None)

    def latest(self, kind: str) -> Row | None:
        return next(iter(self._sittings(f"kind = ? {_LATEST_FIRST} LIMIT 1", kind)), None)

    def unfinished(self, family: str, besides: str) -> list[Row]:
        """Those of this kind, or of one that begins with it and a slash. The latest first."""
        condition = f"instr(kind || '/', ?) = 1 AND id != ? AND unfinished {_LATEST_FIRST} LIMIT ?"
        return self._sittings(condition, f"{family}/", besides, _CANDIDATES)

    def save(
        self, row: Row, kind: str, unfinished: bool, outcomes: Sequence[GameResult]
    ) -> str | None:
        """Give the new stamp, or save nothing if the stored one is no longer `row.stamp`."""
        stamp = secrets.token_hex(8)

        def write(db: sqlite3.Connection) -> str | None:
            written = db.execute(
                """INSERT INTO sittings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                SET stamp = excluded.stamp, saved_at = excluded.saved_at,
                    unfinished = excluded.unfinished, sitting = excluded.sitting
                WHERE stamp = ? AND owner = excluded.owner""",
                (row.id, self._owner, kind, stamp, time.time(), unfinished, row.sitting, row.stamp),
            )
            if not written.rowcount:
                return None
            if not row.stamp:
                self._drop_oldest(db, keeping=row.id)
            for outcome in outcomes:
                db.execute(
                    """INSERT INTO results VALUES (?, ?, 1, ?) ON CONFLICT (owner, game) DO UPDATE
                    SET played = played + 1, won = won + excluded.won""",
                    (self._owner, *outcome),
                )
            self._make_room(db, quota.FOR_GAMES)
            return stamp

        return self.database.run(write)

    def _drop_oldest(self, db: sqlite3.Connection, keeping: str) -> None:
        """Never an unfinished game: only its player ends or discards one."""
        db.execute(
            """DELETE FROM sittings WHERE id IN (
                SELECT id FROM sittings
                WHERE owner = ? AND id != ? AND NOT unfinished AND kind != 'unreadable'
                ORDER BY saved_at DESC LIMIT -1 OFFSET ?)""",
            (self._owner, keeping, MOST_FINISHED - 1),
        )

    def discard(self, row: Row) -> None:
        self._rows("DELETE FROM sittings WHERE owner = ? AND id = ? AND stamp = ?", *row[:2])

    def set_aside(self, row: Row) -> None:
        self._rows(
            """UPDATE sittings SET id = id || '/' || stamp, kind = 'unreadable'
            WHERE owner = ? AND id = ? AND stamp = ?""",
            *row[:2],
        )

    def results(self) -> Results:
        rows = self._rows("SELECT game, played, won FROM results WHERE owner = ?")
        return {
            str(game): RecordData(played, won)
            for game, played, won in rows
            if isinstance(played, int) and isinstance(won, int)
        }

    def settings(self) -> dict[str, bytes]:
        rows = self._rows("SELECT name, value FROM settings WHERE owner = ?")
        return {str(name): value for name, value in rows if isinstance(value, bytes)}

    def put_setting(self, name: str, value: bytes, *, picture: bool = False) -> None:
        """A picture takes the place of the setting's last one. A design puts that one by."""
        row = {"owner": self._owner, "name": name, "spare": SPARE + name, "value": value}

        def write(db: sqlite3.Connection) -> None:
            new_picture = False
            if picture:
                held = db.execute(f"SELECT value FROM {_PICTURES}", row).fetchall()
                new_picture = (value,) not in held
                db.execute(f"DELETE FROM {_PICTURES}", row)
            else:
                db.execute(
                    f"""UPDATE OR REPLACE settings SET name = :spare
                    WHERE owner = :owner AND name = :name AND {_IS_PICTURE}""",
                    row,
                )
            db.execute("INSERT OR REPLACE INTO settings VALUES (:owner, :name, :value)", row)
            self._make_room(db, quota.FOR_PICTURES if new_picture else quota.FOR_GAMES)

        self.database.run(write)

    def remove_picture(self, name: str) -> None:
        row = {"owner": self._owner, "name": name, "spare": SPARE + name}
        self.database.run(lambda db: db.execute(f"DELETE FROM {_PICTURES}", row).rowcount)

    def _make_room(self, db: sqlite3.Connection, limit: int) -> None:
        if self._owner != NOTEBOOKS:
            quota.make(db, self._owner, limit)
