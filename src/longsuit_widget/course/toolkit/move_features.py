"""A move as a few named numbers, for a bot that learns how much each of them matters.

No feature names a suit, so what is learned about hearts holds for clubs. An "eight" is a card
of whichever rank is wild, and a "plain" card is any other. The "next seat" is the one after the
viewer in the present direction.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.bots.heuristics import suit_length
from longsuit_widget.game import Card, Move, View, engine, scoring
from longsuit_widget.game.masks import rank_mask, rank_of
from longsuit_widget.game.moves import DRAW, HasMove
from longsuit_widget.game.state import State
from longsuit_widget.game.view import check_view

if TYPE_CHECKING:
    import pandas as pd

MEANINGS = {
    "draw": "1 for drawing",
    "keep": "1 for keeping a card that plays, or passing",
    "eight": "1 for playing an eight, or whichever rank is wild",
    "wastes_eight": "1 for playing an eight when a plain card plays",
    "goes_out": "1 for playing the last card",
    "changes_suit": "1 if the card changes the suit in force",
    "suit_left": "plain cards left in the hand of the plain card's suit, divided by 3",
    "names_short": "the longest suit's length less that of the suit an eight names, divided by 2",
    "rank_left": "cards left in the hand of the plain card's rank",
    "suits_left": "suits in which the hand has a plain card after the move, divided by 4",
    "answers": "the share of the unseen cards that go on the pile after the move, times 4",
    "next_lacks": "up to 1 if the next seat lately drew on the suit in force after the move",
    "next_likes": "up to 1 if the next seat lately changed to that suit",
    "saves_eight": "1 for drawing or keeping when only eights play",
    "holds_back_in_danger": "for drawing or keeping, the danger: 1 / the smallest other hand",
    "holds_back_near_end": "for drawing or keeping, 1 / the size of the hand",
    "eight_in_danger": "for an eight, the danger",
    "attacks": "for a card that makes the next seat draw or skips it, 1 / that seat's cards",
    "points": "in a match, the card's points divided by 50",
}
_MEMORY = 24  # events: what a seat did before then says little about its hand now
_FADING = 0.75  # each card drawn since may have been of the suit


class Features:
    """`features(view, move)` is a NumPy vector with a number for each of `features.names`.

    `features(view)` has such a row for each of `view.legal_moves`, so `features(view) @ weights`
    scores them all. `features.to_frame(view)` is the same with labels.
    """

    names = tuple(MEANINGS)

    def __call__(
        self, view: View, move: Move | Card | str | HasMove | None = None
    ) -> NDArray[np.float64]:
        check_view(view)
        if not view.legal_moves:
            raise ValueError(f"Seat {view.seat} has no move, so there is nothing to describe.")
        if move is None:
            return np.array([*_describe(view, view.legal_moves)], float)
        if (move := Move(move)) not in view.legal_moves:
            legal = ", ".join(each.code for each in view.legal_moves)
            raise ValueError(f"{move.code} is not legal. Legal moves: {legal}.")
        return np.array(next(_describe(view, [move])), float)

    def to_frame(self, view: View) -> "pd.DataFrame":
        """A row for each legal move, and a column for each feature."""
        import pandas as pd

        return pd.DataFrame(self(view), [m.code for m in view.legal_moves], list(self.names))

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        return "\n".join(f"{name:{width}}  {meaning}" for name, meaning in MEANINGS.items())


features = Features()


def _describe(view: View, moves: Iterable[Move]) -> Iterator[tuple[float, ...]]:
    """A row for each move, in the order of `MEANINGS`."""
    rules, hand, counts = view.rules, view.hand.mask, view.counts
    blank = State.before_deal(rules, len(counts))
    unseen = blank.deck & ~hand & ~view.played.mask
    lengths = [suit_length(hand & ~blank.wilds, suit) for suit in range(4)]
    next_seat = (view.seat + (1 if view.clockwise else -1)) % len(counts)
    lacks, likes = _signs(view, next_seat)
    danger = 1 / min(counts[: view.seat] + counts[view.seat + 1 :])
    attacks = blank.draw_twos | blank.big_draws | blank.skips
    only_eights = {move.card.rank for move in view.legal_moves if move.card} == {rules.wild}
    for move in moves:
        card = move.card
        holds_back = card is None
        top = (card or view.top).number
        suit = (move.suit or card.suit if card else view.suit).number
        eight = card is not None and card.rank == rules.wild
        plain = not holds_back and not eight
        yield (
            move is DRAW,
            holds_back and move is not DRAW,
            eight,
            eight and not only_eights,
            not holds_back and len(view.hand) == 1,
            suit != view.suit.number,
            plain and (lengths[suit] - 1) / 3,
            eight and (max(lengths) - lengths[suit]) / 2,
            plain and (hand & rank_mask(rank_of(top))).bit_count() - 1,
            (4 - lengths.count(0) - (plain and lengths[suit] == 1)) / 4,
            4 * (unseen & engine.matches(top, suit, blank.wilds)).bit_count() / unseen.bit_count(),
            lacks[suit],
            likes[suit],
            holds_back and only_eights,
            holds_back * danger,
            holds_back / len(view.hand),
            eight * danger,
            (card is not None and attacks >> top & 1) / counts[next_seat],
            scoring.points(1 << top, blank.wilds) / 50 if card and rules.target else 0,
        )


def _signs(view: View, seat: int) -> tuple[list[float], list[float]]:
    """For each suit, how strongly the seat's recent moves suggest that it lacks it, or likes it."""
    lacks, likes = [0.0] * 4, [0.0] * 4
    before = None
    for event in view.history[-_MEMORY:]:
        if event.seat == seat:
            suit = event.suit.number
            if event.kind in ("draw", "penalty", "forfeit"):
                lacks = [sign * _FADING for sign in lacks]
            if event.kind in ("draw", "pass"):
                lacks[suit], likes[suit] = 1.0, 0.0
            elif event.kind == "play" and event.suit != (before or event.suit):
                lacks[suit], likes[suit] = 0.0, 1.0
            elif event.kind == "play":
                likes[suit] *= _FADING
        before = event.suit
    return lacks, likes
