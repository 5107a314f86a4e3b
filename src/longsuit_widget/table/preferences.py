"""Carrying the settings over from one table to the next."""

from collections.abc import Iterable
from contextlib import suppress

from traitlets import Bunch, TraitError

from longsuit_widget.table.memory import Memory
from longsuit_widget.table.pictures import Picture
from longsuit_widget.table.settings import SETTINGS, Settings


class Preferences:
    """Remembers each change. An argument of the table wins, and holds for that table only."""

    def __init__(
        self, settings: Settings, memory: Memory, given: Iterable[str], guest_chairs: Iterable[int]
    ) -> None:
        self._settings = settings
        self._memory = memory
        self._given = set(given)
        self._guest_chairs = set(guest_chairs)
        self._recalling = False
        settings.observe(self._remember, SETTINGS)

    def recall(self) -> None:
        self._recalling = True
        for name, value in self._memory.settings().items():
            if name == "names" and isinstance(value, list):
                # A bot that was passed in goes by its own name.
                value = ["" if n in self._guest_chairs else each for n, each in enumerate(value)]
            if name in SETTINGS and name not in self._given:
                with suppress(TraitError):
                    setattr(self._settings, name, _prepared(value))
        self._recalling = False

    def _remember(self, change: Bunch) -> None:
        if not self._recalling:
            self._given.add(
                change.name
            )  # on a page, a cell runs before there is anything to recall
            self._memory.keep_setting(change.name, change.new)


def _prepared(value: object) -> object:
    """Stored pictures are small already, and encoding them again would wear them down."""
    if isinstance(value, list):
        return [_prepared(each) for each in value]
    return Picture(value) if isinstance(value, bytes) else value
