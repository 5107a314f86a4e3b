"""Reading the options of `Rules` as people type them, and refusing those that are impossible."""

import re
import reprlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import combinations
from typing import TYPE_CHECKING, Any, TypeVar

from longsuit_widget.game.arguments import one_of, true_or_false, whole_number
from longsuit_widget.game.cards import DECK, RANKS, SUITS, Card, Suit, cards_of, read_rank, tidy

if TYPE_CHECKING:
    from longsuit_widget.game.rules import Rules

_RANGES = {
    "hand_size": (1, 10),
    "draw_limit": (1, len(DECK)),
    "reshuffles": (0, 9),
    "big_draw_cards": (1, 20),
    "target": (1, 10_000),
}
_WORDS = {
    "after_draw": ("drawn", "any"),
    "blocked": ("cards", "points"),
    "scoring": ("penalty", "winner"),
}
_ACTIONS = ("draw_two", "big_draw", "reverse", "skip")
_MAY_BE_NONE = ("hand_size", "draw_limit", "target", *_ACTIONS)
_PLURALS = {cards_of(rank): rank for rank in RANKS}
Part = TypeVar("Part")


def tidied(name: str, value: Any) -> object:
    """An option's value as `Rules` keeps it."""
    if value is None and name in _MAY_BE_NONE:
        return None
    if name in _RANGES:
        return whole_number(name, value, *_RANGES[name])
    if name in _WORDS:
        return one_of(name, tidy(value) if isinstance(value, str) else value, _WORDS[name])
    if name in ("wild", *_ACTIONS):
        return _rank_or_card(name, value)
    if name == "suits":
        return _suits(value)
    return _ranks(value) if name == "ranks" else true_or_false(name, value)


def _rank(value: Any) -> str | None:
    return read_rank(_PLURALS.get(tidy(str(value)), value))


def _rank_or_card(name: str, value: Any) -> str:
    if rank := _rank(value):
        return rank
    if name == "big_draw":
        with suppress(ValueError):
            return Card(value).code
    examples = {"wild": "'8' or 'J'", "big_draw": "'Q', a card such as 'QS', or None"}
    such_as = examples.get(name, "'2' or 'Q', or None")
    raise ValueError(f"{name} must be a rank such as {such_as}, not {reprlib.repr(value)}")


def _suits(value: Any) -> str:
    if isinstance(value, str) and re.fullmatch("[shcd♠♥♣♦♤♡♧♢]+", tidy(value)):
        value = list(tidy(value))
    return "".join(sorted(_parts("suits", value, Suit, "'SH'"), key=SUITS.index))


def _ranks(value: Any) -> str:
    ranks = _parts("ranks", value, _rank, "'7 8 9 10 J Q K A'")
    # An ace is written next to the two, or else after the king.
    order = RANKS if "2" in ranks else (*RANKS[1:], "A")
    return " ".join(rank for rank in order if rank in ranks)


def _parts(name: str, value: Any, read: Callable[[Any], Part], example: str) -> list[Part]:
    """The suits or ranks that a text or a list names."""
    words = re.findall(r"[^\s,;]+", value) if isinstance(value, str) else value
    parts: list[Part] = []
    with suppress(ValueError):
        parts = list(map(read, words if isinstance(words, Iterable) else ()))
    if not parts or None in parts:
        raise ValueError(f"{name} must be a list such as {example}, not {reprlib.repr(value)}")
    if twice := [part for part in parts if parts.count(part) > 1]:
        raise ValueError(f"There is one deck, but {name} names {twice[0]} twice")
    return parts


class ClashError(ValueError):
    """Options cannot hold at once. `plainly` says why to a player, who knows no keywords."""

    def __init__(self, message: str, plainly: str = "") -> None:
        super().__init__(message)
        self.plainly = plainly


_ROLES = {
    "wild": "be wild",
    "draw_two": "make the next player draw two",
    "big_draw": "make the next player draw more",
    "reverse": "reverse the direction",
    "skip": "skip the next player",
}


def check_together(rules: "Rules") -> None:
    """Refuse options that are each right, but cannot hold at once."""
    deck = rules.deck
    rank_in_deck = {name: card.rank for card in deck for name in (card.rank, card.code)}
    given = {name: value for name in ("wild", *_ACTIONS) if (value := getattr(rules, name))}
    for name, value in given.items():
        if value not in rank_in_deck:
            lacks = cards_of(value) if value in RANKS else str(Card(value))
            raise ClashError(
                f"{name} is {value!r}, which is not in the deck "
                f"(suits={rules.suits!r}, ranks={rules.ranks!r})",
                f"This deck has no {lacks} to {_ROLES[name]}. Change the card, or the deck.",
            )
    for one, other in combinations(given, 2):
        if (rank := rank_in_deck[given[one]]) != rank_in_deck[given[other]]:
            continue
        plainly = f"{cards_of(rank).capitalize()} cannot both {_ROLES[one]} and {_ROLES[other]}."
        if one == "wild":
            cause = "that rank is wild, and a wild card has no other action"
            raise ClashError(f"{other} cannot be {given[other]!r}: {cause}", plainly)
        cause = "a rank has only one action"
        raise ClashError(f"{one} and {other} are both {rank!r}, but {cause}", plainly)
    if rules.ranks == rules.wild:
        raise ClashError(
            "ranks needs a rank that is not wild, to turn up after the deal",
            "The deck needs a card that is not wild, to turn up after the deal.",
        )
