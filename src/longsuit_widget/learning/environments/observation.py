"""A `View` as numbers from 0 to 1, laid out the same way for all rules and numbers of players.

Seats are listed clockwise from the viewer's own, so one policy can sit anywhere.
"""

from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.game import View
from longsuit_widget.game.cards import RANKS
from longsuit_widget.game.masks import rank_mask, suit_mask

_SIZES = {
    "hand": 52,
    "played": 52,
    "top_rank": 13,
    "suit": 4,
    "suit_lengths": 4,
    "counts": 4,
    "drew_on": 16,
    "stock_size": 1,
    "reshuffles_left": 1,
    "owed": 1,
    "clockwise": 1,
    "has_drawn": 1,
    "totals": 4,
    "rules": 5,
    "draw_two": 13,
    "reverse": 13,
    "skip": 13,
}
LAYOUT = MappingProxyType({
    name: slice(end - size, end)
    for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
})  # fmt: skip
SIZE = sum(_SIZES.values())

_START = {name: part.start for name, part in LAYOUT.items()}
_MANY = 20  # cards: a larger hand or penalty looks the same
_MEMORY = 40  # events


def observe(view: View) -> NDArray[np.float32]:
    numbers = np.zeros(SIZE, np.float32)
    numbers[_ones(view)] = 1
    for name, values in _amounts(view).items():
        numbers[_START[name] : _START[name] + len(values)] = values
    return np.minimum(numbers, 1, out=numbers)


def _ones(view: View) -> list[int]:
    rules = view.rules
    ranks = {
        "top_rank": view.top.rank,
        "draw_two": rules.draw_two,
        "reverse": rules.reverse,
        "skip": rules.skip,
    }
    return [
        *(_START["hand"] + card.number for card in view.hand),
        *(_START["played"] + card.number for card in view.played),
        *(_START[name] + RANKS.index(rank) for name, rank in ranks.items() if rank),
        _START["suit"] + view.suit.number,
    ]


def _amounts(view: View) -> dict[str, list[float]]:
    rules, players = view.rules, len(view.counts)
    plain = view.hand.mask & ~rank_mask(RANKS.index(rules.wild))
    seats = [(view.seat + step) % players for step in range(players)]
    return {
        "suit_lengths": [(plain & suit_mask(suit)).bit_count() / 12 for suit in range(4)],
        "counts": [view.counts[seat] / _MANY for seat in seats],
        "drew_on": _drew_on(view),
        "stock_size": [view.stock_size / 52],
        "reshuffles_left": [view.reshuffles_left / 9],
        "owed": [view.owed / _MANY],
        "clockwise": [view.clockwise],
        "has_drawn": [_has_drawn(view)],
        "totals": [view.totals[seat] / (rules.target or 1) for seat in seats],
        "rules": [
            rules.free_draw,
            rules.may_keep,
            rules.drawn_two_plays,
            1 / rules.draw_limit if rules.draw_limit else 0,
            1 - 1 / (1 + (rules.target or 0) / 100),
        ],
    }


def _drew_on(view: View) -> list[float]:
    """1 for the suit on which a seat last drew or passed, halved by each later time it did."""
    signs, players = [0.0] * 16, len(view.counts)
    for event in view.history[-_MEMORY:]:
        if event.kind in ("draw", "pass"):
            at = 4 * ((event.seat - view.seat) % players)
            signs[at : at + 4] = [sign / 2 for sign in signs[at : at + 4]]
            signs[at + event.suit.number] = 1.0
    return signs


def _has_drawn(view: View) -> bool:
    """The viewer is in the middle of its turn."""
    last = next((event for event in reversed(view.history) if event.kind != "reshuffle"), None)
    drew = last is not None and last.seat == view.seat and last.kind in ("draw", "penalty")
    return drew and bool(view.legal_moves)
