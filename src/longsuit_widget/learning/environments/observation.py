"""A `View` as numbers from 0 to 1.

Seats are listed clockwise from the viewer's own, so one policy can sit anywhere. There are two
sizes. The short one serves up to four seats under the options that it tells of. The long one goes
on from there, and serves every game.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, takewhile
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.game import Rules, View
from longsuit_widget.game.cards import RANKS
from longsuit_widget.game.masks import CARDS, cards_in, suit_mask
from longsuit_widget.game.moves import PASS
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import State

_SEATS = 4  # in the short observation
_MORE_SEATS = MOST_PLAYERS - _SEATS
_SHORT_PARTS = {
    "hand": CARDS,
    "played": CARDS,
    "top_rank": 13,
    "suit": 4,
    "suit_lengths": 4,
    "counts": _SEATS,
    "drew_on": 4 * _SEATS,
    "stock_size": 1,
    "reshuffles_left": 1,
    "owed": 1,
    "clockwise": 1,
    "has_drawn": 1,
    "totals": _SEATS,
    "rules": 5,
    "draw_two": 13,
    "reverse": 13,
    "skip": 13,
}
_PARTS = _SHORT_PARTS | {
    "more_counts": _MORE_SEATS,
    "more_drew_on": 4 * _MORE_SEATS,
    "more_totals": _MORE_SEATS,
    "deck": CARDS,
    "wild": 13,
    "big_draw": CARDS,
    "more_rules": 5,
    "draws": 1,
    "following": 1,
}
_SHORT_OPTIONS = (
    "hand_size", "draw_limit", "free_draw", "may_keep", "reshuffles", "draw_two",
    "drawn_two_plays", "reverse", "skip", "target",
)  # fmt: skip
SHORT, LONG = sum(_SHORT_PARTS.values()), sum(_PARTS.values())

_START = dict(zip(_PARTS, accumulate(_PARTS.values(), initial=0), strict=False))
_MANY = 20  # cards: a larger hand or penalty looks the same
_MEMORY = 40  # events


@lru_cache(64)
def size_for(rules: Rules, players: int) -> int:
    """The short size, if that tells all there is to know of these rules and seats."""
    usual = vars(Rules())
    changed = {name for name, value in vars(rules).items() if value != usual[name]}
    return SHORT if players <= _SEATS and changed.issubset(_SHORT_OPTIONS) else LONG


def layout_of(size: int) -> Mapping[str, slice]:
    """Where each part of an observation of this size is."""
    parts = {name: slice(at, at + _PARTS[name]) for name, at in _START.items() if at < size}
    return MappingProxyType(parts)


def observe(view: View, size: int) -> NDArray[np.float32]:
    blank = State.before_deal(view.rules, len(view.counts))
    ones, amounts = _ones(view), _amounts(view, blank.wilds)
    if size == LONG:
        ones, amounts = ones + _more_ones(view, blank), amounts | _more_amounts(view)
    numbers = np.zeros(size, np.float32)
    numbers[ones] = 1
    for name, values in amounts.items():
        start, room = _START[name], _PARTS[name]
        numbers[start : start + room] = values[:room]
        if size == LONG and len(values) > room:  # the fifth and sixth seats
            start = _START[f"more_{name}"]
            numbers[start : start + len(values) - room] = values[room:]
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


def _more_ones(view: View, blank: State) -> list[int]:
    return [
        *(_START["deck"] + card for card in cards_in(blank.deck)),
        *(_START["big_draw"] + card for card in cards_in(blank.big_draws)),
        _START["wild"] + RANKS.index(view.rules.wild),
    ]


def _amounts(view: View, wilds: int) -> dict[str, list[float]]:
    rules, players, plain = view.rules, len(view.counts), view.hand.mask & ~wilds
    seats = [(view.seat + step) % players for step in range(players)]
    absent = [0.0] * (MOST_PLAYERS - players)
    return {
        "suit_lengths": [(plain & suit_mask(suit)).bit_count() / 12 for suit in range(4)],
        "counts": [view.counts[seat] / _MANY for seat in seats] + absent,
        "drew_on": _drew_on(view),
        "stock_size": [view.stock_size / CARDS],
        "reshuffles_left": [view.reshuffles_left / 9],
        "owed": [view.owed / _MANY],
        "clockwise": [view.clockwise],
        "has_drawn": [_so_far(view)[:1] in (["draw"], ["penalty"])],
        "totals": [view.totals[seat] / (rules.target or 1) for seat in seats] + absent,
        "rules": [
            rules.free_draw,
            rules.may_keep,
            rules.drawn_two_plays,
            1 / rules.draw_limit if rules.draw_limit else 0,
            1 - 1 / (1 + (rules.target or 0) / 100),
        ],
    }


def _more_amounts(view: View) -> dict[str, list[float]]:
    rules, so_far = view.rules, _so_far(view)
    # After a skip, the same seat may start a new turn. There it cannot both play and pass.
    may_stop = PASS in view.legal_moves and len(view.legal_moves) > 1
    return {
        "more_rules": [
            rules.after_draw == "any",
            rules.same_rank,
            rules.blocked == "points",
            rules.scoring == "winner",
            rules.big_draw_cards / _MANY if rules.big_draw else 0,
        ],
        "draws": [len([*takewhile("draw".__eq__, so_far)]) / (rules.draw_limit or _MANY)],
        "following": [so_far[:1] == ["play"] and may_stop],
    }


def _drew_on(view: View) -> list[float]:
    """1 for the suit on which a seat last drew or passed, halved by each later time it did."""
    signs, players = [0.0] * 4 * MOST_PLAYERS, len(view.counts)
    for event in view.history[-_MEMORY:]:
        if event.kind in ("draw", "pass"):
            at = 4 * ((event.seat - view.seat) % players)
            signs[at : at + 4] = [sign / 2 for sign in signs[at : at + 4]]
            signs[at + event.suit.number] = 1.0
    return signs


def _so_far(view: View) -> list[str]:
    """If the viewer is to move, what it has done since another seat last moved, latest first."""
    events = (event for event in reversed(view.history) if event.kind != "reshuffle")
    own = takewhile(lambda event: event.seat == view.seat, events)
    return [event.kind for event in own] if view.legal_moves else []
