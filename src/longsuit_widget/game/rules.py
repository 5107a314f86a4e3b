"""The options of the game, and its presets."""

import reprlib
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self

from longsuit_widget.game.arguments import known_keywords, whole_number
from longsuit_widget.game.cards import DECK, RANKS, Hand
from longsuit_widget.game.rule_checks import check_together, tidied

MOST_PLAYERS = 6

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
        vars(self).update({name: tidied(name, value) for name, value in vars(self).items()})
        check_together(self)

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
