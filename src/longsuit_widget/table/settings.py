"""The settings that a person chooses, as traits that Python can set, observe and link."""

# Colab's traitlets, 5.7, takes no type arguments.
# mypy: allow-any-generics

import re
import reprlib
from os import PathLike
from typing import Any

from traitlets import Bool, CaselessStrEnum, Dict, HasTraits, List, TraitError, TraitType

from longsuit_widget import bots
from longsuit_widget.table.pictures import Picture, prepare
from longsuit_widget.table.play.arrangement import CHAIRS

SPEEDS = ("relaxed", "normal", "fast", "instant")
FACES = ("classic", "large-index", "four-colour")
BACKS = ("crimson", "midnight", "forest", "sunburst")
BACKGROUNDS = ("green", "blue", "wine", "slate", "walnut")
AVATARS = ("cat", "fox", "owl", "bear", "frog", "rabbit", "panda", "penguin")
LONGEST_NAME = 500


class Name(TraitType):
    """Any text, on one line. An empty name leaves the chair its usual one."""

    default_value = ""

    def validate(self, owner: HasTraits, value: object) -> str:
        if not isinstance(value, str) or len(value) > LONGEST_NAME:
            raise TraitError(
                f"A name is text of at most {LONGEST_NAME} characters, not {reprlib.repr(value)}."
            )
        # Control characters, and half an emoji where a paste was cut short.
        return " ".join(re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", " ", value).split())


class Art(TraitType):
    """The name of a built-in design, or a picture as a path or as bytes."""

    def __init__(self, designs: tuple[str, ...], longest_side: int) -> None:
        super().__init__(designs[0])
        self._designs = designs
        self._longest_side = longest_side

    def validate(self, owner: HasTraits, value: object) -> str | Picture:
        if isinstance(value, Picture):
            return value
        if isinstance(value, str) and value.strip().lower() in self._designs:
            return value.strip().lower()
        choices = f"Choose {', '.join(self._designs)}, or a picture's path or bytes."
        if isinstance(value, bytearray | memoryview):
            value = bytes(value)
        if not isinstance(value, str | bytes | PathLike):
            raise TraitError(f"{reprlib.repr(value)} is no design. {choices}")
        try:
            return prepare(value, self._longest_side)
        except OSError as error:
            cause = f"cannot be opened as a file ({error.strerror})"
            raise TraitError(f"{str(value)!r} is no design, and {cause}. {choices}") from None
        except (ValueError, RuntimeError) as error:  # the second is an unknown ~user
            raise TraitError(str(error)) from None


class LevelNumber(TraitType):
    def validate(self, owner: HasTraits, value: Any) -> float:
        try:
            return bots.level(value).number
        except ValueError as error:
            raise TraitError(str(error)) from None


class ByChair(List):
    """A list with an entry for each chair, yours first. Chairs left out keep their defaults."""

    def validate(self, owner: HasTraits, value: object) -> list[Any] | None:
        if not isinstance(value, list | tuple) or len(value) > CHAIRS:
            raise TraitError(
                f"{self.name} must be a list of at most {CHAIRS}, yours first, "
                f"not {reprlib.repr(value)}."
            )
        return [self._trait.validate(owner, each) for each in value]

    def set(self, owner: Any, value: Any) -> None:
        # A plain List would read a lone string as a list of one.
        TraitType.set(self, owner, value)


class Settings(HasTraits):
    names = ByChair(Name()).tag(sync=True, setting=True)
    avatars = ByChair(Art(AVATARS, 256), list(AVATARS[:CHAIRS])).tag(sync=True, setting=True)
    speed = CaselessStrEnum(SPEEDS, "normal").tag(sync=True, setting=True)
    level = LevelNumber(5.5).tag(sync=True, setting=True)
    level_pinned = Bool(False).tag(sync=True, setting=True)
    sound = Bool(False).tag(sync=True, setting=True)
    card_face = CaselessStrEnum(FACES, "classic").tag(sync=True, setting=True)
    card_back = Art(BACKS, 720).tag(sync=True, setting=True)
    background = Art(BACKGROUNDS, 1920).tag(sync=True, setting=True)
    # The latest picture of each setting, in use or not, by `key_of`.
    _pictures = Dict().tag(sync=True)


SETTINGS = tuple(Settings.class_trait_names(setting=True))
BY_CHAIR = {"names": ("",) * CHAIRS, "avatars": AVATARS[:CHAIRS]}
_DESIGNS = {"avatars": AVATARS, "card_back": BACKS, "background": BACKGROUNDS}


def key_of(name: str, chair: int | None) -> str:
    return name if chair is None else f"{name}/{chair}"


def by_key(name: str, value: object) -> dict[str, object]:
    """A setting as it is stored: a list has an entry for each chair."""
    if name not in BY_CHAIR:
        return {name: value}
    return {key_of(name, n): each for n, each in enumerate(for_every_chair(name, value))}


def usual_design(name: str, chair: int | None) -> str:
    return _DESIGNS[name][chair or 0]


def for_every_chair(name: str, chosen: object) -> list[object]:
    # Until a trait has been read, its old value is a placeholder.
    listed = chosen if isinstance(chosen, list) else []
    return [*listed, *BY_CHAIR[name][len(listed) :]]


def choose(settings: Settings, name: str, value: object, chair: int | None) -> None:
    """Change a setting as the browser or the database says. Their strings are never paths."""
    if name in _DESIGNS and not (isinstance(value, bytes) or value in _DESIGNS[name]):
        raise TraitError("There is no such design.")
    if (name in BY_CHAIR) != (chair is not None):
        raise TraitError("Names and avatars belong to a chair, and nothing else does.")
    if chair is not None:
        chosen = getattr(settings, name)
        by_chair = for_every_chair(name, chosen)
        by_chair[chair] = value
        value = by_chair[: max(len(chosen), chair + 1)]
    setattr(settings, name, value)
