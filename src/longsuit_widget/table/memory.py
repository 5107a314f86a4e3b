"""What a table remembers. Trouble with the disk never stops play: it becomes a notice."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec

from longsuit_widget.game import Match
from longsuit_widget.table.arrangement import Arrangement, Chairs, taken
from longsuit_widget.table.database import Database, UnavailableError
from longsuit_widget.table.store import Outcome, Row, Store

_NOTEBOOKS = "notebook"


class Snapshot(NamedTuple):
    """A sitting, as far as it outlives its kernel."""

    arrangement: Arrangement
    deals: int
    seated: Chairs
    """The chairs as they were taken at the deal."""
    match: Match | None


class _Stored(msgspec.Struct):
    arrangement: Arrangement
    deals: int
    seated: Chairs
    match: str | None


class Memory:
    """It remembers nothing until it is opened for an owner.

    `kind` stands for the arguments that the table was made with. A table only ever takes up a
    game of its own kind, which is how those arguments win over what is remembered. A table with
    no kind saves no game.
    """

    def __init__(self, database: Database, kind: str | None) -> None:
        self._database = database
        self._kind = kind
        self._store: Store | None = None
        self._id = secrets.token_hex(16)
        self._stamp = ""
        self._offered: Row | None = None
        self._unsaved: Outcome | None = None
        self._trouble: str | None = None
        self._damage: str | None = None
        self.offer: Snapshot | None = None
        """An unfinished game that this table could resume."""
        self.results: dict[str, dict[str, object]] = {}

    @property
    def notice(self) -> str | None:
        if self._trouble:
            return f"This game is not being saved: {self._trouble}."
        if aside := self._database.set_aside_as:
            return f"The saved games could not be read. Their file was set aside as {aside}."
        return self._damage

    def open_for_notebooks(self) -> None:
        store = self._open(_NOTEBOOKS)
        with self._tolerating_the_disk():
            self._offered = store.latest_unfinished(self._kind) if self._kind else None
            self.offer = self._read(store, self._offered)

    def open_for_browser(self, token: str) -> None:
        """A browser has one sitting of each kind, so every tab and every reload finds the same."""
        owner = hashlib.sha256(token.encode()).hexdigest()
        self._id = f"{owner}/{self._kind}"
        self._open(owner)

    def _open(self, owner: str) -> Store:
        self._store = Store(self._database, owner)
        with self._tolerating_the_disk():
            self.results = self._store.results()
        return self._store

    def settings(self) -> dict[str, object]:
        remembered = {}
        with self._tolerating_the_disk():
            for name, value in (self._store.settings() if self._store else {}).items():
                with suppress(msgspec.DecodeError):
                    remembered[name] = msgspec.msgpack.decode(value)
        return remembered

    def keep_setting(self, name: str, value: object) -> None:
        if self._store:
            with self._tolerating_the_disk():
                self._store.put_setting(name, msgspec.msgpack.encode(value, enc_hook=_plain_bytes))

    def take_offer(self) -> None:
        """From now on this table saves to the offered sitting, and `newer` gives it."""
        if self._offered:
            self._id, self._stamp = self._offered.id, ""
        self.offer = self._offered = None

    def discard_offer(self) -> None:
        if self._store and self._offered:
            with self._tolerating_the_disk():
                self._store.discard(self._offered)
        self.offer = self._offered = None

    def newer(self) -> Snapshot | None:
        """The sitting as another table has saved it since this one last looked, if it has."""
        if self._store and self._kind:
            with self._tolerating_the_disk():
                if row := self._store.newer(self._id, self._stamp):
                    self._stamp, self._unsaved = row.stamp, None
                    self.results = self._store.results()
                    return self._read(self._store, row)
        return None

    def save(self, snapshot: Snapshot, outcome: Outcome | None) -> Snapshot | None:
        """Save the sitting, unless another table moved first: then give that table's instead."""
        if not (self._store and self._kind):
            return None
        self._unsaved = outcome or self._unsaved
        arrangement, deals, seated, match = snapshot
        stored = _Stored(arrangement, deals, seated, match.to_json() if match else None)
        row = Row(self._id, self._stamp, msgspec.json.encode(stored))
        with self._tolerating_the_disk():
            unfinished = match is not None and not match.over
            stamp = self._store.save(row, self._kind, unfinished, self._unsaved)
            if stamp is None:
                return self.newer()
            if self._unsaved:
                self.results = self._store.results()
            self._stamp, self._unsaved, self._trouble = stamp, None, None
        return None

    def _read(self, store: Store, row: Row | None) -> Snapshot | None:
        if row is None:
            return None
        try:
            stored = msgspec.json.decode(row.sitting, type=_Stored)
            match = Match.from_json(stored.match) if stored.match else None
            if match and (
                match.players != len(taken(stored.seated)) or "person" not in stored.seated
            ):
                raise ValueError("its players do not fit its chairs")
        except (msgspec.DecodeError, ValueError, TypeError):
            store.set_aside(row)
            self._damage = "A saved game could not be read, and was set aside."
            return None
        return Snapshot(stored.arrangement, stored.deals, stored.seated, match)

    @contextmanager
    def _tolerating_the_disk(self) -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            self._trouble = str(error)


def _plain_bytes(picture: bytes) -> bytes:
    return bytes(picture)
