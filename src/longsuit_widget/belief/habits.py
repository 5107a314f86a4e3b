"""A running record of each seat's choices, which `model` learns to read.

Where a slot's weights say what a choice means, these only count what was chosen. A *trace* counts
one kind of choice for each card of the deck. It fades as new cards join the hand, since it tells
nothing of those. It keeps to the Python that Numba can compile.
"""

from typing import TYPE_CHECKING

from longsuit_widget.belief.arrays import fade, fill, mark
from longsuit_widget.game.masks import suit_mask, suit_of
from longsuit_widget.game.state import State

if TYPE_CHECKING:
    from longsuit_widget.belief.knowledge import Knowledge

# The traces: the cards that would have played instead of a draw, a plain card or a wild one, and
# the suits that it played, changed to and changed from.
TRACES = 6
DREW_PAST, PLAYED_PAST, WILD_PAST, SUIT_PLAYED, SUIT_CHOSEN, SUIT_LEFT = range(TRACES)

# The counts, which tell what kind of player it is.
COUNTS = 8
CHOICES, FROM_HAND, FROM_STOCK, EARLY_WILDS, DRAWN_WILDS, SUIT_CHANGES, HELD_AT_DRAWS, SURPRISE = (
    range(COUNTS)
)


def clear(known: "Knowledge", seat: int) -> None:
    for trace in range(TRACES):
        fill(known.traces[seat][trace], 0)
    for count in range(COUNTS):
        known.counts[seat, count] = 0.0


def note_draw(known: "Knowledge", sight: State, seat: int) -> None:
    """It is about to draw its first card of the turn."""
    mark(known.traces[seat][DREW_PAST], known.plays_now)
    known.counts[seat, CHOICES] += sight.free_draw or sight.may_keep
    known.counts[seat, HELD_AT_DRAWS] += known.sizes[seat]


def note_new_card(known: "Knowledge", seat: int) -> None:
    fade(known.traces[seat], known.sizes[seat] / (known.sizes[seat] + 1))


def note_play(
    known: "Knowledge", sight: State, seat: int, card: int, suit: int, expected: float
) -> None:
    """The card has left its slot, but the rest of `known` is as it was before the play."""
    traces, counts, left = known.traces[seat], known.counts[seat], known.sizes[seat]
    is_wild = sight.wilds >> card & 1
    counts[CHOICES] += 1
    counts[SURPRISE] += max(0.0, 1 - expected)
    if is_wild:
        mark(traces[SUIT_CHOSEN], suit_mask(suit))
    if known.drawn:
        counts[FROM_STOCK] += 1
        counts[DRAWN_WILDS] += is_wild
        fade(traces, (left + 1) / max(left, 1))  # the new card has gone again
    elif is_wild:
        counts[EARLY_WILDS] += left > 2
        mark(traces[WILD_PAST], known.plays_now)
    elif not known.may_follow:
        counts[FROM_HAND] += 1
        mark(traces[PLAYED_PAST], known.plays_now)
        mark(traces[SUIT_PLAYED], suit_mask(suit_of(card)))
        if known.plays_now and suit != known.suit:
            counts[SUIT_CHANGES] += 1
            mark(traces[SUIT_CHOSEN], suit_mask(suit))
            mark(traces[SUIT_LEFT], suit_mask(known.suit))
