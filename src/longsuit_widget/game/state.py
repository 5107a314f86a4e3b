"""Everything that the engine knows about a round, hidden cards included."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Self

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.game.cards import RANKS
from longsuit_widget.game.masks import rank_mask
from longsuit_widget.game.rules import Rules

MOST_PLAYERS = 4
Totals = tuple[int, ...] | NDArray[np.int64]  # by seat

# The phases: what the seat whose turn it is has to decide.
CHOOSING = 0  # the start of a turn: play or draw
OWING = 1  # a two was played: answer it or pay
DRAWING = 2  # the drawn card does not play: draw again
DREW_PLAYABLE = 3  # the drawn card plays: play it or keep it
DREW_TWO = 4  # a penalty held a two: play it or keep it
OVER = 5


@dataclass(slots=True)
class State:
    """Only integers and fixed lists of them, so that a NumPy record can stand in for it."""

    # The rules. An action is the mask of the cards that have it.
    players: int
    hand_size: int
    draw_limit: int
    free_draw: bool
    may_keep: bool
    drawn_two_plays: bool
    draw_twos: int
    reverses: int
    skips: int
    reshuffles_left: int

    # The cards.
    hands: list[int] = field(default_factory=lambda: [0] * MOST_PLAYERS)
    stock: list[int] = field(default_factory=lambda: [0] * 52)  # next card last
    stock_size: int = 0
    under: int = 0  # the pile without its top card
    top: int = 0
    suit: int = 0  # the suit in force

    # The turn.
    turn: int = 0
    direction: int = 1
    phase: int = CHOOSING
    penalty: int = 0  # what the chain of twos has come to
    draws: int = 0  # cards drawn in this turn
    fresh: int = 0  # the cards just drawn that may be played
    passes: int = 0  # forced passes in a row

    @classmethod
    def before_deal(cls, rules: Rules, players: int) -> Self:
        return cls(
            players=players,
            hand_size=rules.hand_size or (7 if players == 2 else 5),
            draw_limit=rules.draw_limit or 52,
            free_draw=rules.free_draw,
            may_keep=rules.may_keep,
            drawn_two_plays=rules.drawn_two_plays,
            draw_twos=_cards_of_rank(rules.draw_two),
            reverses=_cards_of_rank(rules.reverse),
            skips=_cards_of_rank(rules.skip),
            reshuffles_left=rules.reshuffles,
        )

    def copy(self) -> "State":
        state = State(*values_of(self))
        state.hands, state.stock = self.hands.copy(), self.stock.copy()
        return state


values_of = attrgetter(*(each.name for each in fields(State)))


def _cards_of_rank(rank: str | None) -> int:
    return 0 if rank is None else rank_mask(RANKS.index(rank))
