"""The options of the game, and its presets."""

import re
import reprlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from itertools import combinations
from typing import Any, Literal, Self, TypeVar

from longsuit_widget.game.arguments import known_keywords, one_of, true_or_false, whole_number
from longsuit_widget.game.cards import (
    DECK,
    RANKS,
    SUITS,
    Card,
    Hand,
    Suit,
    cards_of,
    read_rank,
    tidy,
)

MOST_PLAYERS = 6
HIGHEST_TARGET = 10_000

# How each preset differs from `Rules()`.
PRESETS: dict[str, dict[str, Any]] = {
    "long_suit": {},
    "action": {
        "hand_size": 5,
        "draw_limit": None,
        "free_draw": False,
        "may_keep": False,
        "reshuffles": 5,
        "draw_two": "2",
        "reverse": "9",
        "target": 100,
    },
    "classic": {
        "draw_limit": None,
        "after_draw": "any",
        "may_keep": False,
        "reshuffles": 0,
        "blocked": "points",
        "scoring": "winner",
        "target": 100,
    },
    "mau_mau": {
        "ranks": "7 8 9 10 J Q K A",
        "wild": "J",
        "draw_two": "7",
        "drawn_two_plays": False,
        "skip": "8",
        "hand_size": 5,
        "reshuffles": 5,
        "last_card_call": True,
    },
    "tiny": {"suits": "SH", "ranks": "5 6 7 8", "hand_size": 3, "reshuffles": 0},
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules in force. Every option works with every other.

    >>> Rules.action(target=200, skip="queen")
    Rules.action(skip='Q', target=200)
    """

    suits: str = "SHCD"
    """The suits of the deck, such as `"SH"`."""
    ranks: str = " ".join(RANKS)
    """The ranks of the deck, such as `"7 8 9 10 J Q K A"`."""
    wild: str = "8"
    """The rank that plays on anything and names a suit."""
    hand_size: int | None = None
    """Cards dealt, 1 to 10. `None` is 7 for two players, else 5."""
    draw_limit: int | None = 1
    """The most cards drawn in a turn. `None` is until one plays."""
    free_draw: bool = True
    """You may draw although a card in your hand plays."""
    after_draw: Literal["drawn", "any"] = "drawn"
    """What you may play once you have drawn: the card just drawn, or any card that plays."""
    may_keep: bool = True
    """You may keep a drawn card that plays."""
    reshuffles: int = 1
    """Times in a round that the pile becomes a new stock, 0 to 9. The bound ends every round."""
    draw_two: str | None = None
    """The rank that makes the next player draw two. It stacks."""
    drawn_two_plays: bool = True
    """A two drawn as part of a penalty may be played at once."""
    big_draw: str | None = None
    """The card, such as `"QS"`, or the rank that makes the next player draw and lose the turn."""
    big_draw_cards: int = 5
    """How many cards a big draw is, 1 to 20."""
    reverse: str | None = None
    """The rank that changes the direction of play."""
    skip: str | None = None
    """The rank that skips the next player."""
    same_rank: bool = False
    """After a card that is not wild, more of its rank may follow in the same turn."""
    last_card_call: bool = False
    """A person who plays down to one card without calling it draws two."""
    blocked: Literal["cards", "points"] = "cards"
    """A blocked round goes to the fewest of these."""
    scoring: Literal["penalty", "winner"] = "penalty"
    """Each seat is charged for its own hand, or the winner collects the other hands' points."""
    target: int | None = None
    """The score that ends a match. `None` is one round, unscored."""

    def __new__(cls, *_: object, **options: object) -> Self:
        known_keywords("Rules", options, [option.name for option in fields(cls)])
        return super().__new__(cls)

    def __post_init__(self) -> None:
        vars(self).update({name: _tidied(name, value) for name, value in vars(self).items()})
        _check_together(self)

    @classmethod
    def long_suit(cls, **overrides: Any) -> Self:
        """One round with no action cards, where drawing is a choice."""
        return cls(**overrides)

    @classmethod
    def action(cls, **overrides: Any) -> Self:
        """A match to 100 where twos make the next player draw and nines reverse."""
        return cls(**PRESETS["action"] | overrides)

    @classmethod
    def classic(cls, **overrides: Any) -> Self:
        """The game of the card books: draw as long as you like, and the winner collects."""
        return cls(**PRESETS["classic"] | overrides)

    @classmethod
    def mau_mau(cls, **overrides: Any) -> Self:
        """32 cards. Jacks are wild, sevens draw two, eights skip, and you call your last card."""
        return cls(**PRESETS["mau_mau"] | overrides)

    @classmethod
    def tiny(cls, **overrides: Any) -> Self:
        """Eight cards and two players: small enough to solve exactly."""
        return cls(**PRESETS["tiny"] | overrides)

    def replace(self, **overrides: Any) -> Self:
        """These rules with some options changed."""
        return replace(self, **overrides)

    @property
    def deck(self) -> Hand:
        """The cards in play."""
        ranks = self.ranks.split()
        return Hand.of(card for card in DECK if card.suit in self.suits and card.rank in ranks)

    def cards_dealt(self, players: int) -> int:
        """To each player."""
        return self.hand_size or (7 if players == 2 else 5)

    def check_players(self, players: object) -> int:
        """The number of players, if the deck can deal to them. If not, a `ValueError` says why."""
        players = whole_number("players", players, 2, MOST_PLAYERS)
        each, cards = self.cards_dealt(players), len(self.suits) * len(self.ranks.split())
        if (needed := players * each + 1) > cards:
            raise ValueError(
                f"Dealing {each} each to {players} players and turning one up needs {needed} "
                f"cards, but this deck has {cards}."
            )
        return players

    def __repr__(self) -> str:
        def relative_to(preset: str) -> list[str]:
            usual = vars(Rules(**PRESETS[preset]))
            return [f"{k}={v!r}" for k, v in vars(self).items() if v != usual[k]]

        nearest = min(PRESETS, key=lambda preset: len(relative_to(preset)))
        name = "Rules" if nearest == "long_suit" else f"Rules.{nearest}"
        return f"{name}({', '.join(relative_to(nearest))})"


def rules_or_default(rules: object) -> Rules:
    if rules is None:
        return Rules()
    if not isinstance(rules, Rules):
        raise TypeError(
            f"rules must be a Rules, such as Rules() or Rules.action(), not {reprlib.repr(rules)}"
        )
    return rules


# Reading the options as people type them

_RANGES = {
    "hand_size": (1, 10),
    "draw_limit": (1, len(DECK)),
    "reshuffles": (0, 9),
    "big_draw_cards": (1, 20),
    "target": (1, HIGHEST_TARGET),
}
_WORDS = {
    "after_draw": ("drawn", "any"),
    "blocked": ("cards", "points"),
    "scoring": ("penalty", "winner"),
}
_ACTIONS = ("draw_two", "big_draw", "reverse", "skip")
_MAY_BE_NONE = ("hand_size", "draw_limit", "target", *_ACTIONS)
Part = TypeVar("Part")


def _tidied(name: str, value: Any) -> object:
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


def _rank_or_card(name: str, value: Any) -> str:
    if rank := read_rank(value):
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
    ranks = _parts("ranks", value, read_rank, "'7 8 9 10 J Q K A'")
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


def _check_together(rules: Rules) -> None:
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
