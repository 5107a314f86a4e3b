"""Everything that the engine knows about a round, hidden cards included."""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.game.cards import Hand
from longsuit_widget.game.masks import CARDS
from longsuit_widget.game.rules import MOST_PLAYERS, Rules

Totals = tuple[int, ...] | NDArray[np.int64]  # by seat

# The phases: what the seat whose turn it is has to decide.
CHOOSING = 0  # the start of a turn: play or draw
OWING = 1  # a penalty is owed: answer it or pay
DRAWING = 2  # it has drawn, and nothing plays: draw again
DREW_PLAYABLE = 3  # it has drawn, and a card plays: play it or keep it
DREW_TWO = 4  # a penalty held a two: play it or keep it
FOLLOWING = 5  # it has played, and holds more of that rank: play one or stop
OVER = 6


@dataclass(slots=True)
class State:
    """Only integers and fixed lists of them, so that a NumPy record can stand in for it."""

    # The rules. The deck, the wild cards and each action are masks of the cards concerned.
    players: int
    deck: int
    wilds: int
    hand_size: int
    draw_limit: int
    free_draw: bool
    any_after_draw: bool
    may_keep: bool
    draw_twos: int
    drawn_two_plays: bool
    big_draws: int
    big_draw_cards: int
    reverses: int
    skips: int
    same_rank: bool
    last_card_call: bool
    blocked_by_points: bool
    winner_scores: bool
    reshuffles_left: int

    # The cards.
    hands: list[int] = field(default_factory=lambda: [0] * MOST_PLAYERS)
    stock: list[int] = field(default_factory=lambda: [0] * CARDS)  # next card last
    stock_size: int = 0
    under: int = 0  # the pile without its top card
    top: int = 0
    suit: int = 0  # the suit in force

    # The turn.
    turn: int = 0
    direction: int = 1
    phase: int = CHOOSING
    penalty: int = 0  # what the next to draw has to pay
    draws: int = 0  # cards drawn in this turn
    allowed: int = 0  # the cards that may be played, in a turn that has begun
    passes: int = 0  # forced passes in a row

    @staticmethod
    def before_deal(rules: Rules, players: int) -> "State":
        return _with_no_cards(rules, players).copy()

    def copy(self) -> "State":
        state = State(*values_of(self))
        state.hands, state.stock = self.hands.copy(), self.stock.copy()
        return state


values_of = attrgetter(*(each.name for each in fields(State)))


@lru_cache(64)  # a bot asks at every move
def _with_no_cards(rules: Rules, players: int) -> State:
    deck = rules.deck

    def cards(name: str | None) -> int:
        return Hand.of(card for card in deck if name in (card.rank, card.code)).mask

    return State(
        players=players,
        deck=deck.mask,
        wilds=cards(rules.wild),
        hand_size=rules.cards_dealt(players),
        draw_limit=rules.draw_limit or CARDS,
        free_draw=rules.free_draw,
        any_after_draw=rules.after_draw == "any",
        may_keep=rules.may_keep,
        draw_twos=cards(rules.draw_two),
        drawn_two_plays=rules.drawn_two_plays,
        big_draws=cards(rules.big_draw),
        big_draw_cards=rules.big_draw_cards,
        reverses=cards(rules.reverse),
        skips=cards(rules.skip),
        same_rank=rules.same_rank,
        last_card_call=rules.last_card_call,
        blocked_by_points=rules.blocked == "points",
        winner_scores=rules.scoring == "winner",
        reshuffles_left=rules.reshuffles,
    )
