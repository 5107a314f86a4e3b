"""What a table remembers. Trouble with the disk never stops play: it becomes a notice."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from longsuit_widget.home import data_folder
from longsuit_widget.table.database import Database, UnavailableError
from longsuit_widget.table.room import NoRoomError
from longsuit_widget.table.snapshot import Snapshot
from longsuit_widget.table.store import NOTEBOOKS, Outcome, Results, Row, Store


class Memory:
    """It touches no disk until it is opened for an owner.

    `kind` stands for the arguments that the table was made with. A table only ever takes up a
    game of its own kind, which is how those arguments win over what is remembered. A table with
    no kind saves no game.
    """

    def __init__(self, kind: str | None, *, awaits_token: bool) -> None:
        self.awaits_token = awaits_token
        self.offer: Snapshot | None = None
        """An unfinished game that this table could resume."""
        self.results: Results = {}
        self._kind = kind
        self._store: Store | None = None
        self._id = secrets.token_hex(16)
        self._stamp = ""
        self._offered: Row | None = None
        self._behind = False
        self._uncounted: list[Outcome] = []
        self._unkept: dict[str, object] = {}
        self._trouble: str | None = None
        self._loss: str | None = None

    @property
    def troubled(self) -> bool:
        return self._trouble is not None

    @property
    def notice(self) -> str | None:
        if self._trouble:
            return f"This game is not being saved: {self._trouble}."
        if self._store and (aside := self._store.database.set_aside_as):
            return f"The saved games could not be read. Their file was set aside as {aside}."
        return self._loss

    def open_for_notebooks(self) -> None:
        self._open(NOTEBOOKS)
        self.look_for_offer()

    def open_for_browser(self, token: str) -> None:
        """A browser has one sitting of each kind, so every tab and every reload finds the same."""
        owner = hashlib.sha256(token.encode()).hexdigest()
        self._id, self.awaits_token = f"{owner}/{self._kind}", False
        self._open(owner)

    def _open(self, owner: str) -> None:
        self._store = Store(Database(data_folder() / "longsuit.sqlite3"), owner)
        with self._tolerating_the_disk():
            self.results = self._store.results()

    # Settings

    def settings(self) -> dict[str, object]:
        remembered = {}
        with self._tolerating_the_disk():
            for name, value in (self._store.settings() if self._store else {}).items():
                with suppress(msgspec.DecodeError, ValueError, RecursionError):
                    remembered[name] = msgspec.msgpack.decode(value)
        return remembered

    def keep_settings(self, changed: dict[str, object]) -> None:
        """Write these, and any that could not be written before."""
        if self._store is None:
            return
        self._unkept |= changed
        if self._unkept:
            with self._tolerating_the_disk():
                for name, value in list(self._unkept.items()):
                    self._keep_setting(self._store, name, value)
                    del self._unkept[name]
                if not self._behind:
                    self._trouble = None

    def _keep_setting(self, store: Store, name: str, value: object) -> None:
        if not isinstance(value, bytes):
            store.put_setting(name, msgspec.msgpack.encode(value))
            return
        try:
            store.put_setting(name, msgspec.msgpack.encode(bytes(value)), picture=True)
        except NoRoomError:
            self._loss = "The server has no room for more pictures, so yours lasts for this visit."

    # The offer to resume

    def look_for_offer(self) -> None:
        if not (self._store and self._kind):
            return
        with self._tolerating_the_disk():
            self.offer = self._offered = None
            for row in self._store.unfinished(self._kind, besides=self._id):
                if snapshot := self._read(self._store, row):
                    self.offer, self._offered = snapshot, row
                    return

    def take_offer(self) -> Snapshot | None:
        """From now on this table saves to the offered sitting. Gives it as it now stands."""
        offer = self.offer
        if self._offered:
            self._id, self._stamp = self._offered.id, self._offered.stamp
        self.offer = self._offered = None
        return self.newer() or offer

    def discard_offer(self) -> None:
        if self._store and self._offered:
            with self._tolerating_the_disk():
                self._store.discard(self._offered)
        self.offer = self._offered = None

    # The sitting

    def newer(self) -> Snapshot | None:
        """The sitting as another table has saved it since this one last looked, if it has."""
        if self._store and self._kind:
            with self._tolerating_the_disk():
                row = self._store.newer(self._id, self._stamp)
                if row and (snapshot := self._read(self._store, row)):
                    self.results = self._store.results()
                    # Last of all: a stamp taken without its game would let this table overwrite it.
                    self._stamp, self._uncounted, self._behind = row.stamp, [], False
                    return snapshot
        return None

    def count(self, outcome: Outcome) -> None:
        """It is written with the next save, so it counts only if the move that won does."""
        if self._store and self._kind:
            self._uncounted.append(outcome)

    def save(self, snapshot: Snapshot) -> Snapshot | None:
        """Save the sitting, unless another table moved first: then give that table's instead."""
        self.keep_settings({})
        if not (self._store and self._kind):
            return None
        self._behind = True
        if self._write(self._store, self._kind, snapshot):
            return None
        if theirs := self.newer():
            return theirs
        if not self.troubled:  # what stood in the way was damaged, and has been set aside
            self._write(self._store, self._kind, snapshot)
        return None

    def _write(self, store: Store, kind: str, snapshot: Snapshot) -> bool:
        row = Row(self._id, self._stamp, snapshot.encode())
        with self._tolerating_the_disk():
            if stamp := store.save(row, kind, snapshot.unfinished, self._uncounted):
                recount = self.troubled or bool(self._uncounted)
                self._stamp, self._uncounted, self._behind = stamp, [], False
                if not self._unkept:
                    self._trouble = None
                if recount:
                    self.results = store.results()
        return not self._behind

    def _read(self, store: Store, row: Row) -> Snapshot | None:
        snapshot = Snapshot.decode(row.sitting)
        if snapshot is None:
            store.set_aside(row)
            self._loss = "A saved game could not be read, and was set aside."
        return snapshot

    @contextmanager
    def _tolerating_the_disk(self) -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            self._trouble = str(error)
