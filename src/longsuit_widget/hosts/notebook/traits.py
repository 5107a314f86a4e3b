"""The table's settings as traits, which Python can set, observe and link."""

# Colab's traitlets, 5.7, takes no type arguments.
# mypy: allow-any-generics

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from traitlets import Dict, HasTraits, TraitError, TraitType

from longsuit_widget.hosts import pictures
from longsuit_widget.table.settings import SETTINGS, SettingError, Settings, checked


class SettingTrait(TraitType):
    def validate(self, owner: Settings, value: object) -> object:
        try:
            return checked(owner, str(self.name), value)
        except SettingError as error:
            raise TraitError(str(error)) from None


class SettingTraits(Settings, HasTraits):
    vars().update({name: SettingTrait(getattr(Settings, name)).tag(sync=True) for name in SETTINGS})
    _pictures: Any = Dict().tag(sync=True)
    _prepare = staticmethod(pictures.prepare)

    if TYPE_CHECKING:  # These may be set to a path too.
        avatars: Any
        card_back: Any
        background: Any

    def _watch(self, changed: Callable[[str, Any, Any], None]) -> None:
        self.observe(lambda change: changed(change.name, change.old, change.new), SETTINGS)
