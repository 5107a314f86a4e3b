"""What a table remembers. Trouble with the disk never stops play: it becomes a notice."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec

from longsuit_widget.game import Match
from longsuit_widget.home import data_folder
from longsuit_widget.table.saves.database import Database, UnavailableError
from longsuit_widget.table.saves.quota import NoRoomError
from longsuit_widget.table.saves.snapshot import Snapshot
from longsuit_widget.table.saves.store import NOTEBOOKS, SPARE, GameResult, Results, Row, Store

_NO_ROOM = "The server has no room for more pictures, so yours lasts for this visit."


class Kind(NamedTuple):
    """Stands for a table's arguments, which win over what is remembered."""

    name: str
    """What the table's games are saved under."""
    family: str
    """The table offers games of this kind, and of the kinds that begin with it and a slash."""
    given: bool
    """The table was handed its first game, which is worth saving only once somebody plays it."""


class Saves:
    """One table's saves. It touches no disk until it is opened for an owner.

    Tables share a game by saving it to one row, and the first to write a move wins. But play that
    has been shown and could not be written is never taken back: if its row has changed meanwhile,
    it goes to a new one. A table with no `kind` saves no game.
    """

    def __init__(self, kind: Kind | None, *, awaits_token: bool) -> None:
        self.awaits_token = awaits_token
        self.offer: Snapshot | None = None
        """An unfinished game that this table could resume."""
        self.results: Results = {}
        self._kind = kind
        self._on_page = awaits_token
        self._store: Store | None = None
        self._offered: Row | None = None
        self._uncounted: list[GameResult] = []
        self._unkept: list[tuple[str, object]] = []
        self._trouble: str | None = None
        self._loss: str | None = None
        self._played = False  # since the row was last read or written
        self._ahead = False  # and that play has been shown
        self._start_row()

    def _start_row(self) -> None:
        """No id is used twice, so no other game can take the place of one whose row is lost."""
        self._id, self._stamp = secrets.token_hex(16), ""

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

    @property
    def unplayed(self) -> bool:
        """The table is at the game that it was given, and nobody has played it yet."""
        return bool(self._kind and self._kind.given and not (self._stamp or self._played))

    def open_for_notebooks(self) -> None:
        self._open(NOTEBOOKS)

    def open_for_browser(self, token: str) -> None:
        self.awaits_token = False
        self._open(hashlib.sha256(token.encode()).hexdigest())

    def _open(self, owner: str) -> None:
        self._store = Store(Database(data_folder() / "longsuit.sqlite3"), owner)

    # Settings

    def settings(self) -> dict[str, object] | None:
        """The remembered settings, or `None` while they are out of reach.

        Each picture is also there under its `SPARE` name, in use or not.
        """
        if self.awaits_token:
            return None
        with self._tolerating_the_disk():
            stored = []
            for name, encoded in (self._store.settings() if self._store else {}).items():
                with suppress(msgspec.DecodeError, ValueError, RecursionError):
                    stored.append((name, msgspec.msgpack.decode(encoded)))
            remembered = {}
            for name, value in stored + self._unkept:
                remembered[name] = value
                if isinstance(value, bytes) and not name.startswith(SPARE):
                    remembered[SPARE + name] = value
            return remembered
        return None

    def keep_settings(self, changed: dict[str, object]) -> None:
        """Write these, and any that could not be written before.

        `None` for a `SPARE` name removes that picture.
        """
        if self._store is None:
            return
        # Each replaces an earlier one of its type, so a design does not lose an unwritten picture.
        self._unkept = [
            (name, value)
            for name, value in self._unkept
            if not (name in changed and type(value) is type(changed[name]))
        ] + list(changed.items())
        with self._tolerating_the_disk():
            while self._unkept:
                self._keep_setting(self._store, *self._unkept[0])
                del self._unkept[0]

    def _keep_setting(self, store: Store, name: str, value: object) -> None:
        if name.startswith(SPARE):
            store.remove_picture(name.removeprefix(SPARE))
        elif not isinstance(value, bytes):
            store.put_setting(name, msgspec.msgpack.encode(value))
        else:
            try:
                store.put_setting(name, msgspec.msgpack.encode(bytes(value)), picture=True)
            except NoRoomError:
                self._loss = _NO_ROOM

    # The owner's other games

    def read_other_games(self) -> None:
        """Bring the results and the offer up to date."""
        if self._store is None:
            return
        with self._tolerating_the_disk():
            self.results = self._store.results()
            rows = self._store.unfinished(self._kind.family, self._id) if self._kind else []
            self.offer = self._offered = None
            for row in rows:
                if snapshot := self._read(self._store, row):
                    self.offer, self._offered = snapshot, row
                    return

    def offer_during(self, match: Match | None) -> Snapshot | None:
        """The offer, unless taking it would push aside a match that is being played."""
        return self.offer if match is None or match.over or self.unplayed else None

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

    def take_row_of(self, other: "Saves") -> None:
        """A game has moved here from another table, and goes on in the row that it had there."""
        if self._store and self._kind:
            self._id, self._stamp = other._id, other._stamp
            other._start_row()

    def newer(self) -> Snapshot | None:
        """The sitting as another table has saved it since this one last looked, if it has."""
        store, kind = self._store, self._kind
        if not (store and kind) or self._ahead:
            return None
        with self._tolerating_the_disk():
            # Every tab and every reload of a page joins the game that was saved last.
            joining = self._on_page and not self._stamp
            row = store.latest(kind.name) if joining else store.newer(self._id, self._stamp)
            snapshot = self._read(store, row) if row else None
            # A given game can be played again once it is over.
            if row and snapshot and (snapshot.unfinished or not (joining and kind.given)):
                self._id, self._stamp = row.id, row.stamp
                self._uncounted, self._played = [], False
                self.read_other_games()
                return snapshot
        return None

    def note_play(self) -> None:
        """A person has dealt or moved."""
        self._played = True

    def count(self, outcome: GameResult) -> None:
        """It is written with the next save, so it counts only if the move that won does."""
        if self._store and self._kind:
            self._uncounted.append(outcome)

    def save(self, snapshot: Snapshot) -> Snapshot | None:
        """Save the sitting, unless another table moved first: then give that table's instead."""
        outdated = self.troubled or bool(self._uncounted)
        self._trouble, theirs = None, None
        self.keep_settings({})
        if self._store and self._kind and not self.unplayed:
            with self._tolerating_the_disk():
                if not self._write(self._store, self._kind, snapshot):
                    theirs = self.newer()
                    if self._ahead or not (theirs or self.troubled):  # or their row was damaged
                        self._start_row()
                        self._write(self._store, self._kind, snapshot)
        self._ahead = self._played
        if outdated and not self.troubled:
            self.read_other_games()
        return theirs

    def _write(self, store: Store, kind: Kind, snapshot: Snapshot) -> bool:
        """`False` if another table has changed the row."""
        row = Row(self._id, self._stamp, snapshot.encode())
        if stamp := store.save(row, kind.name, snapshot.unfinished, self._uncounted):
            self._stamp, self._uncounted, self._played = stamp, [], False
        return stamp is not None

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
