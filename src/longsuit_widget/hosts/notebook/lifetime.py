"""Unloads a table from the browser once no output shows it, and loads it again when one does.

ipywidgets holds every open widget for ever, in the kernel and in the page. An unloaded table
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

# The last few tables to lose their outputs stay loaded, since a reload before the notebook has been
# saved brings an old output back.
SPARED = 3
_MOST_VIEWS = 100

_loaded: dict["Lifetime", None] = {}  # in order, the last to lose an output last


class ViewNews(msgspec.Struct, forbid_unknown_fields=True):
    type: Literal["view"]
    name: Annotated[str, msgspec.Meta(max_length=64)]
    open: bool


class Lifetime:
    """Tracks the cells and views that show a table. In any doubt the table stays loaded."""

    def __init__(self, table: Widget, parts: list[Widget], lock: RLock) -> None:
        self._widgets = [*parts, table]
        self._table = table
        self._lock = lock
        self._cells: set[str] = set()
        self._views: set[str] = set()
        self._untraceable = False
        self._unloaded = False
        self._note_cell()
        for other in list(_loaded):
            # marimo closes a widget's comm when its cell runs again, but leaves it registered.
            if comm_is_closed(other._table):
                other._unload()
        _loaded[self] = None

    def keep_loaded(self) -> None:
        """Load it for good, because a box or a page has its id and may show it anywhere."""
        self._load()
        self._untraceable = True

    @contextmanager
    def showing(self) -> Iterator[None]:
        """Load the table while it is displayed, and note the cell that displays it."""
        with self._own_use():
            self._load()
            yield
        self._note_cell()
        self._untraceable |= cells.output_is_captured()

    def note_view(self, content: object) -> None:
        """Note that a view has opened or closed, since an output can be copied to another cell."""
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

    def close(self) -> None:
        self._unloaded = False
        _loaded.pop(self, None)
        for part in self._widgets[:-1]:
            part.close()

    @property
    def has_views(self) -> bool:
        return bool(self._views)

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
        """Let ipywidgets ask for the table's id without that keeping it loaded."""
        with self._lock:
            untraceable = self._untraceable
            yield
            self._untraceable = untraceable

    def _unload(self) -> None:
        with self._own_use():
            _loaded.pop(self, None)
            for widget in reversed(self._widgets):
                close_for_now(widget)
            self._unloaded = True

    def _load(self) -> None:
        with self._own_use():
            if self._unloaded:
                self._unloaded = False
                for widget in self._widgets:
                    widget.open()  # under the id that it had
                _loaded[self] = None


def _forget_outputs_of(cell: str) -> None:
    for lifetime in list(_loaded):
        if cell in lifetime._cells:
            lifetime._cells.remove(cell)
            _loaded[lifetime] = _loaded.pop(lifetime, None)
    for lifetime in [each for each in list(_loaded) if each._unseen][:-SPARED]:
        lifetime._unload()
