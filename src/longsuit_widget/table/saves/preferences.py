"""Carrying the settings over from one table to the next."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from longsuit_widget.table.play.arrangement import CHAIRS
from longsuit_widget.table.saves.saves import Saves
from longsuit_widget.table.saves.store import SPARE
from longsuit_widget.table.settings import (
    BY_CHAIR,
    SETTINGS,
    Picture,
    SettingError,
    Settings,
    by_key,
    choose,
    key_of,
    usual_design,
)


class Preferences:
    """Remembers each change. An argument of the table wins, and holds for that table only.

    Names and avatars are kept chair by chair, so that changing one stores none of the others.
    """

    def __init__(
        self,
        settings: Settings,
        saves: Saves,
        given: Iterable[str],
        strangers: Iterable[int],
        keep: Callable[[dict[str, object]], None],
    ) -> None:
        self._settings = settings
        self._saves = saves
        self._arguments = set(given)
        self._preset: set[str] = set()
        # A bot that was passed in, or that has your chair, goes by its own name and leaves none.
        self._skipped = {key_of("names", chair) for chair in strangers}
        self._keep = keep
        self._recalling = self._recalled = False
        for name in SETTINGS:
            self._note_pictures(by_key(name, getattr(settings, name)))
        # Going back to one of these must not store it over the person's own.
        self._given_pictures = list(settings._pictures.values())
        settings._watch(self._remember)

    def recall(self) -> bool:
        """Apply the remembered settings, unless that is done. `False` if they are out of reach."""
        if not self._recalled:
            self._recalled = self.catch_up(*(name for name in SETTINGS if name not in self._preset))
        return self._recalled

    def catch_up(self, *names: str) -> bool:
        """Apply these settings as they are stored now. `False` if they are out of reach."""
        stored = self._saves.settings()
        if stored is None:
            return False
        self._recalling = True
        try:
            for name in names:
                for chair in range(CHAIRS) if name in BY_CHAIR else [None]:
                    key = key_of(name, chair)
                    if key not in self._settings._pictures:
                        self._note_pictures({key: _prepared(stored.get(SPARE + key))})
                    if key in stored and key not in self._skipped and name not in self._arguments:
                        with suppress(SettingError):
                            choose(self._settings, name, _prepared(stored[key]), chair)
        finally:
            self._recalling = False
        return True

    def use_picture(self, name: str, chair: int | None) -> None:
        """Go back from a design to the setting's own picture, if it has one."""
        if picture := self._settings._pictures.get(key_of(name, chair)):
            choose(self._settings, name, picture, chair)

    def remove_picture(self, name: str, chair: int | None) -> None:
        """Forget the setting's own picture. If it is in use, the usual design takes over."""
        settings, key = self._settings, key_of(name, chair)
        if picture := settings._pictures.get(key):
            if by_key(name, getattr(settings, name))[key] == picture:
                choose(settings, name, usual_design(name, chair), chair)
            settings._pictures = {k: each for k, each in settings._pictures.items() if k != key}
            if picture not in self._given_pictures:
                self._keep({SPARE + key: None})

    def _note_pictures(self, values: Mapping[str, object]) -> None:
        pictures = {key: value for key, value in values.items() if isinstance(value, Picture)}
        self._settings._pictures = self._settings._pictures | pictures

    def _remember(self, name: str, old: object, new: object) -> None:
        before, after = by_key(name, old), by_key(name, new)
        self._note_pictures(after)
        if self._recalling:
            return
        # On a page, a cell runs before there is anything to recall, and what it sets must win.
        if self._saves.awaits_token:
            self._preset.add(name)
        changed = {key for key in after if after[key] != before[key]} - self._skipped
        self._keep({key: after[key] for key in changed if after[key] not in self._given_pictures})


def _prepared(value: object) -> object:
    """Stored pictures are small already, and encoding them again would wear them down."""
    return Picture(value) if isinstance(value, bytes) else value
