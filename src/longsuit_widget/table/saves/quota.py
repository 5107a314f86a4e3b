"""The bound on what browsers store. A public link can bring any number of them."""

import sqlite3
import time

from longsuit_widget.table.saves.database import UnavailableError

# Bytes in the whole database. Pictures stop first, so that they cannot crowd out games.
FOR_PICTURES = 400_000_000
FOR_GAMES = 500_000_000
KEPT_FOR = 30 * 24 * 3600  # seconds from a browser's last save, however short of room we are
_BYTES_USED = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""


class NoRoomError(UnavailableError):
    pass


def make(db: sqlite3.Connection, browser: str, limit: int) -> None:
    """Fit in what a browser has just written, by forgetting those that have been away longest.

    If that is not enough, the error undoes the whole transaction, and nobody is forgotten.
    """
    now = time.time()
    db.execute(
        """INSERT INTO browsers VALUES (?, ?) ON CONFLICT (owner) DO UPDATE
        SET seen_at = excluded.seen_at WHERE seen_at < excluded.seen_at - 60""",
        (browser, now),
    )
    while db.execute(_BYTES_USED).fetchone()[0] > limit:
        longest_away = db.execute(
            "SELECT owner FROM browsers WHERE seen_at < ? ORDER BY seen_at LIMIT 1",
            (now - KEPT_FOR,),
        ).fetchone()
        if longest_away is None:
            raise NoRoomError("the server has no more room for saved games")
        for table in ("sittings", "settings", "results", "browsers"):
            db.execute(f"DELETE FROM {table} WHERE owner = ?", longest_away)
