"""The options of the game, and its two presets."""

import reprlib
from dataclasses import dataclass, fields, replace
from itertools import combinations
from typing import Any, Self

from longsuit_widget.game.arguments import known_keywords, true_or_false, whole_number
from longsuit_widget.game.cards import read_rank

HIGHEST_TARGET = 10_000
_NUMBERS_OR_NONE = {"hand_size": 10, "draw_limit": 52, "target": HIGHEST_TARGET}
_SWITCHES = ("free_draw", "may_keep", "drawn_two_plays")
_ACTIONS = ("draw_two", "reverse", "skip")
_ACTION_PRESET: dict[str, Any] = {
    "hand_size": 5,
    "draw_limit": None,
    "free_draw": False,
    "may_keep": False,
    "reshuffles": 5,
    "draw_two": "2",
    "reverse": "9",
    "target": 100,
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules in force. Every option works with every other.

    >>> Rules.action(target=200, skip="queen")
    Rules.action(skip='Q', target=200)
    """

    hand_size: int | None = None
    """Cards dealt, 1 to 10. `None` is 7 for two players, else 5."""
    draw_limit: int | None = 1
    """The most cards drawn in a turn. `None` is until one plays."""
    free_draw: bool = True
    """You may draw although a card in your hand plays."""
    may_keep: bool = True
    """You may keep a drawn card that plays."""
    reshuffles: int = 1
    """Times in a round that the pile becomes a new stock, 0 to 9. The bound ends every round."""
    draw_two: str | None = None
    """The rank that makes the next player draw two. It stacks."""
    drawn_two_plays: bool = True
    """A two drawn as part of a penalty may be played at once."""
    reverse: str | None = None
    """The rank that changes the direction of play."""
    skip: str | None = None
    """The rank that skips the next player."""
    target: int | None = None
    """The score that ends a match. `None` is one round, unscored."""

    def __new__(cls, *_: object, **options: object) -> Self:
        known_keywords("Rules", options, [option.name for option in fields(cls)])
        return super().__new__(cls)

    def __post_init__(self) -> None:
        checked: dict[str, object] = {
            "reshuffles": whole_number("reshuffles", self.reshuffles, 0, 9)
        }
        for name, value in vars(self).items():
            if name in _SWITCHES:
                checked[name] = true_or_false(name, value)
            elif name in _NUMBERS_OR_NONE and value is not None:
                checked[name] = whole_number(name, value, 1, _NUMBERS_OR_NONE[name])
            elif name in _ACTIONS and value is not None:
                checked[name] = _action_rank(name, value)
        for one, other in combinations(_ACTIONS, 2):
            if one in checked and checked[one] == checked.get(other):
                raise ValueError(
                    f"{one} and {other} are both {checked[one]!r}, but a rank has only one action"
                )
        vars(self).update(checked)

    @classmethod
    def long_suit(cls, **overrides: Any) -> Self:
        """One round with no action cards, where drawing is a choice."""
        return cls(**overrides)

    @classmethod
    def action(cls, **overrides: Any) -> Self:
        """A match to 100 where twos make the next player draw and nines reverse."""
        return cls(**_ACTION_PRESET | overrides)

    def replace(self, **overrides: Any) -> Self:
        """These rules with some options changed."""
        return replace(self, **overrides)

    def __repr__(self) -> str:
        def relative_to(preset: Rules) -> list[str]:
            return [f"{k}={v!r}" for k, v in vars(self).items() if v != getattr(preset, k)]

        plain, action = relative_to(Rules()), relative_to(Rules.action())
        if len(action) < len(plain):
            return f"Rules.action({', '.join(action)})"
        return f"Rules({', '.join(plain)})"


def _action_rank(name: str, value: object) -> str:
    rank = read_rank(value)
    if rank is None:
        raise ValueError(
            f"{name} must be a rank such as '2' or 'Q', or None, not {reprlib.repr(value)}"
        )
    if rank == "8":
        raise ValueError(f"{name} cannot be '8': an eight names a suit and has no other action")
    return rank


def rules_or_default(rules: object) -> Rules:
    if rules is None:
        return Rules()
    if not isinstance(rules, Rules):
        raise TypeError(
            f"rules must be a Rules, such as Rules() or Rules.action(), not {reprlib.repr(rules)}"
        )
    return rules
