"""Taking a table out of the browser once no output shows it, and putting it back when one does.

ipywidgets holds every open widget for ever, in the kernel and in the page. A table that is asleep
has no comm, so only the user's own references keep it. In Python it works as before.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Annotated, Literal

import msgspec
from ipywidgets import Widget

from longsuit_widget.hosts.notebook import cells
from longsuit_widget.hosts.private_names import close_for_now, comm_is_closed

# The last few tables to lose their outputs stay awake, since a reload before the notebook has been
# saved brings an old output back.
SPARED = 3
_MOST_VIEWS = 100

_awake: dict["Presence", None] = {}  # in order, the last to lose an output last


class ViewNews(msgspec.Struct, forbid_unknown_fields=True):
    type: Literal["view"]
    name: Annotated[str, msgspec.Meta(max_length=64)]
    open: bool


class Presence:
    """Where a table is shown. In any doubt it stays awake."""

    def __init__(self, table: Widget, parts: list[Widget], lock: RLock) -> None:
        self._widgets = [*parts, table]
        self._table = table
        self._lock = lock
        self._cells: set[str] = set()
        self._views: set[str] = set()
        self._untraceable = False
        self._asleep = False
        self._note_cell()
        for other in list(_awake):
            # marimo closes a widget's comm when its cell runs again, but leaves it registered.
            if comm_is_closed(other._table):
                other._sleep()
        _awake[self] = None

    def lend(self) -> None:
        """Someone has its id: a box, say, or a page that is loading. There is no following that."""
        self._wake()
        self._untraceable = True

    @contextmanager
    def showing(self) -> Iterator[None]:
        """Around displaying the table in the running cell."""
        with self._own_use():
            self._wake()
            yield
        self._note_cell()
        self._untraceable |= cells.output_is_captured()

    def hear(self, content: object) -> None:
        """A view says when it comes and goes, for an output can be copied to another cell."""
        try:
            news = msgspec.convert(content, ViewNews)
        except (msgspec.ValidationError, UnicodeError):
            return
        if not news.open:
            self._views.discard(news.name)
        elif len(self._views) < _MOST_VIEWS:
            self._views.add(news.name)
        else:
            self._untraceable = True

    def end(self) -> None:
        self._asleep = False
        _awake.pop(self, None)
        for part in self._widgets[:-1]:
            part.close()

    @property
    def _unseen(self) -> bool:
        return not (self._cells or self._views or self._untraceable)

    def _note_cell(self) -> None:
        if cell := cells.running():
            self._cells.add(cell)
            cells.before_each(_forget_outputs_of)
        else:
            self._untraceable = True

    @contextmanager
    def _own_use(self) -> Iterator[None]:
        """ipywidgets asks for the id in here, and that lends it to nobody."""
        with self._lock:
            untraceable = self._untraceable
            yield
            self._untraceable = untraceable

    def _sleep(self) -> None:
        with self._own_use():
            _awake.pop(self, None)
            for widget in reversed(self._widgets):
                close_for_now(widget)
            self._asleep = True

    def _wake(self) -> None:
        with self._own_use():
            if self._asleep:
                self._asleep = False
                for widget in self._widgets:
                    widget.open()  # under the id that it had
                _awake[self] = None


def _forget_outputs_of(cell: str) -> None:
    for presence in list(_awake):
        if cell in presence._cells:
            presence._cells.remove(cell)
            _awake[presence] = _awake.pop(presence, None)
    for presence in [each for each in list(_awake) if each._unseen][:-SPARED]:
        presence._sleep()
