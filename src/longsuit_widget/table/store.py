"""One owner's saved sittings, settings and results. No query here reaches another owner's."""

import secrets
import sqlite3
import time
from typing import NamedTuple

from longsuit_widget.table.database import Database

MOST_SITTINGS = 50


class Row(NamedTuple):
    id: str
    stamp: str
    """New with every save, so that a table can tell when another has moved."""
    sitting: bytes


class Outcome(NamedTuple):
    game: str
    won: bool


class Store:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._owner = owner

    def _rows(self, query: str, *values: object) -> list[tuple[object, ...]]:
        return self._database.run(lambda db: db.execute(query, (self._owner, *values)).fetchall())

    def _row(self, condition: str, *values: object) -> Row | None:
        query = f"SELECT id, stamp, sitting FROM sittings WHERE owner = ? AND {condition} LIMIT 1"
        return next(map(Row._make, self._rows(query, *values)), None)

    def newer(self, sitting_id: str, stamp: str) -> Row | None:
        return self._row("id = ? AND stamp != ?", sitting_id, stamp)

    def latest_unfinished(self, kind: str) -> Row | None:
        return self._row("kind = ? AND unfinished ORDER BY saved_at DESC", kind)

    def save(self, row: Row, kind: str, unfinished: bool, outcome: Outcome | None) -> str | None:
        """Give the new stamp, or save nothing if the stored one is no longer `row.stamp`."""
        stamp = secrets.token_hex(8)

        def write(db: sqlite3.Connection) -> str | None:
            written = db.execute(
                """INSERT INTO sittings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                SET stamp = excluded.stamp, saved_at = excluded.saved_at,
                    unfinished = excluded.unfinished, sitting = excluded.sitting
                WHERE stamp = ? AND owner = excluded.owner""",
                (row.id, self._owner, kind, stamp, time.time(), unfinished, row.sitting, row.stamp),
            )
            if not written.rowcount:
                return None
            if not row.stamp:
                self._drop_oldest(db, keeping=row.id)
            if outcome:
                db.execute(
                    """INSERT INTO results VALUES (?, ?, 1, ?) ON CONFLICT DO UPDATE
                    SET played = played + 1, won = won + excluded.won""",
                    (self._owner, *outcome),
                )
            return stamp

        return self._database.run(write)

    def _drop_oldest(self, db: sqlite3.Connection, keeping: str) -> None:
        db.execute(
            """DELETE FROM sittings WHERE id IN (
                SELECT id FROM sittings WHERE owner = ? AND id != ? AND kind != 'unreadable'
                ORDER BY unfinished DESC, saved_at DESC LIMIT -1 OFFSET ?)""",
            (self._owner, keeping, MOST_SITTINGS - 1),
        )

    def discard(self, row: Row) -> None:
        self._rows("DELETE FROM sittings WHERE owner = ? AND id = ? AND stamp = ?", *row[:2])

    def set_aside(self, row: Row) -> None:
        self._rows(
            """UPDATE sittings SET id = id || '/' || stamp, kind = 'unreadable'
            WHERE owner = ? AND id = ? AND stamp = ?""",
            *row[:2],
        )

    def results(self) -> dict[str, dict[str, object]]:
        rows = self._rows("SELECT game, played, won FROM results WHERE owner = ?")
        return {str(game): {"played": played, "won": won} for game, played, won in rows}

    def settings(self) -> dict[str, bytes]:
        rows = self._rows("SELECT name, value FROM settings WHERE owner = ?")
        return {str(name): value for name, value in rows if isinstance(value, bytes)}

    def put_setting(self, name: str, value: bytes) -> None:
        self._rows("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", name, value)
