"""Carrying the settings over from one table to the next."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from traitlets import Bunch, TraitError

from longsuit_widget.table.arrangement import CHAIRS
from longsuit_widget.table.memory import Memory
from longsuit_widget.table.pictures import Picture
from longsuit_widget.table.settings import BY_CHAIR, SETTINGS, Settings, choose, for_every_chair


class Preferences:
    """Remembers each change. An argument of the table wins, and holds for that table only.

    Names and avatars are kept chair by chair, so that changing one stores none of the others.
    """

    def __init__(
        self,
        settings: Settings,
        memory: Memory,
        given: Iterable[str],
        strangers: Iterable[int],
        keep: Callable[[dict[str, object]], None],
    ) -> None:
        self._settings = settings
        self._memory = memory
        self._arguments = set(given)
        self._preset: set[str] = set()
        # A bot that was passed in, or that has your chair, goes by its own name and leaves none.
        self._skipped = {_key("names", chair) for chair in strangers}
        self._keep = keep
        self._recalling = self._recalled = False
        settings.observe(self._remember, SETTINGS)

    def recall(self) -> bool:
        """Apply the remembered settings, unless that is done. `False` if they are out of reach."""
        if not self._recalled:
            self._recalled = self.catch_up(*(name for name in SETTINGS if name not in self._preset))
        return self._recalled

    def catch_up(self, *names: str) -> bool:
        stored = self._memory.settings()
        if stored is None:
            return False
        self._recalling = True
        try:
            for name in names:
                for chair in range(CHAIRS) if name in BY_CHAIR else [None]:
                    key = _key(name, chair)
                    if key in stored and key not in self._skipped and name not in self._arguments:
                        with suppress(TraitError):
                            choose(self._settings, name, _prepared(stored[key]), chair)
        finally:
            self._recalling = False
        return True

    def _remember(self, change: Bunch) -> None:
        if self._recalling:
            return
        name = change.name
        # On a page, a cell runs before there is anything to recall, and what it sets must win.
        if self._memory.awaits_token:
            self._preset.add(name)
        changed = {name: change.new}
        if name in BY_CHAIR:
            before, after = (for_every_chair(name, each) for each in (change.old, change.new))
            changed = {_key(name, n): after[n] for n in range(CHAIRS) if after[n] != before[n]}
        self._keep({key: value for key, value in changed.items() if key not in self._skipped})


def _key(name: str, chair: int | None) -> str:
    return name if chair is None else f"{name}/{chair}"


def _prepared(value: object) -> object:
    """Stored pictures are small already, and encoding them again would wear them down."""
    return Picture(value) if isinstance(value, bytes) else value
