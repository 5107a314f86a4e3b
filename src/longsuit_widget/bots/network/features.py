"""What the network is told about a position and about each move, from one seat's sight.

No feature names a suit: suits are listed by their role, so the network cannot favour one, and what
it learns about one holds for all. Values are scaled to about 0 to 1. "Plain" means not wild.
It keeps to the Python that Numba can compile.
"""

import numpy as np

from longsuit_widget.belief.arrays import Floats, write
from longsuit_widget.belief.inference import STOCK, chances_of, hidden_from
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.bots.heuristics import plain_cards, suit_length
from longsuit_widget.bots.outcome import match_chance
from longsuit_widget.game import engine, scoring
from longsuit_widget.game.masks import (
    ACES,
    SPADES,
    lowest_card,
    rank_mask,
    rank_of,
    suit_mask,
)
from longsuit_widget.game.state import DREW_PLAYABLE, DREW_TWO, FOLLOWING, OWING, State

POSITION_FEATURES = 128
MOVE_FEATURES = 48
BELIEF_ROUNDS = 3
OTHER_SEATS = 3  # the most that it is told of


def describe(sight: State, known: Knowledge, moves: list[int]) -> tuple[Floats, Floats]:
    """The position's features, and a row of features for each move."""
    chances = chances_of(sight, known, sight.turn, BELIEF_ROUNDS)
    rows = np.zeros((len(moves), MOVE_FEATURES), np.float32)
    for index in range(len(moves)):
        describe_move(rows[index], sight, known, chances, moves[index])
    return describe_position(sight, known, chances), rows


def describe_position(sight: State, known: Knowledge, chances: Floats) -> Floats:
    out = np.zeros(POSITION_FEATURES, np.float32)
    at = describe_rules(out, 0, sight)
    at = describe_turn(out, at, sight, chances)
    at = describe_match(out, at, sight, known)
    for role in range(4):
        at = describe_suit(out, at, sight, known, chances, suit_by_role(sight, role))
    # The next seat, then the one before this seat, then the one across.
    for place in range(min(sight.players - 1, OTHER_SEATS)):
        at = describe_seat(out, at, sight, known, chances, seat_after(sight, (1, -1, 2)[place]))
    return out


def describe_rules(out: Floats, at: int, sight: State) -> int:
    return write(out, at, (
        1.0 * (sight.players == 3),
        1.0 * (sight.players >= 4),
        1 - 1 / sight.draw_limit,
        1.0 * (not sight.free_draw),
        1.0 * (not sight.may_keep),
        1.0 * (sight.draw_twos != 0),
        1.0 * (sight.draw_twos != 0 and sight.drawn_two_plays),
        1.0 * (sight.reverses != 0 and sight.players > 2),
        1.0 * (sight.skips != 0),
        1.0 * (sight.reshuffles_left == 0),
        min(sight.reshuffles_left, 5) / 5,
    ))  # fmt: skip


def describe_turn(out: Floats, at: int, sight: State, chances: Floats) -> int:
    hand, stock_size = sight.hands[sight.turn], sight.stock_size
    size, wilds = hand.bit_count(), (hand & sight.wilds).bit_count()
    return write(out, at, (
        min(sight.penalty, 12) / 4,
        1.0 * (sight.phase == OWING),
        1.0 * (sight.phase in (DREW_PLAYABLE, DREW_TWO, FOLLOWING)),
        stock_size / 30,
        2 / (2 + stock_size),
        1.0 * (stock_size == 0),
        1.0 * (stock_size < 9 and stock_size % sight.players == 1),
        sight.under.bit_count() / 30,
        (sight.under & sight.wilds).bit_count() / 2,
        size / 7,
        1.0 * (size <= 2),
        1.0 * (size <= 3),
        1.0 * (wilds >= 1),
        wilds / 2,
        (hand & sight.draw_twos).bit_count() / 2,
        (hand & (sight.skips | sight.reverses)).bit_count() / 2,
        cover(sight, hand).bit_count() / 48,
        2 * expected(chances[STOCK], engine.matching(sight) & ~sight.wilds) / max(stock_size, 1),
        5 * expected(chances[STOCK], sight.wilds) / max(stock_size, 1),
    ))  # fmt: skip


def describe_match(out: Floats, at: int, sight: State, known: Knowledge) -> int:
    if not known.target:
        return at + 5
    highest = 0
    for seat in range(sight.players):
        highest = max(highest, known.totals[seat])
    return write(out, at, (
        1.0,
        2 * match_chance(sight, known.totals, known.target, sight.turn) - 1,
        min(known.target - known.totals[sight.turn], 200) / 100,
        min(known.target - highest, 200) / 100,
        min(scoring.points(sight.hands[sight.turn], sight.wilds), 200) / 60,
    ))  # fmt: skip


def describe_suit(
    out: Floats, at: int, sight: State, known: Knowledge, chances: Floats, suit: int
) -> int:
    hand, plain = sight.hands[sight.turn], suit_mask(suit) & ~sight.wilds
    length, following = suit_length(plain_cards(sight), suit), seat_after(sight, 1)
    theirs = expected(chances[following], plain)
    hidden = (hidden_from(sight, sight.turn) & plain).bit_count()
    in_stock = expected(chances[STOCK], plain)
    return write(out, at, (
        length / 3,
        1.0 * (length == 0),
        1.0 * (length == 1),
        (hand & plain & same_ranks(hand & ~plain)).bit_count() / 2,
        hidden / 8,
        3 * in_stock / max(sight.stock_size, 1),
        theirs / 2,
        none_among(theirs, known.sizes[following]),
        (hidden - in_stock - theirs) / 2,
        (sight.under & plain).bit_count() / 8,
        min(known.played[following, suit], 6) / 3,
        1.0 * (known.chosen_suit[following] == suit),
    ))  # fmt: skip


def describe_seat(
    out: Floats, at: int, sight: State, known: Knowledge, chances: Floats, seat: int
) -> int:
    size = known.sizes[seat]
    lead = scoring.lead(sight, known.totals[sight.turn], known.totals[seat])
    return write(out, at, (
        size / 7,
        1.0 * (size == 1),
        1.0 * (size == 2),
        1.0 * (size == 3),
        max(-4, min(size - known.sizes[sight.turn], 4)) / 3,
        2 * expected(chances[seat], sight.wilds),
        2 * expected(chances[seat], sight.draw_twos),
        none_among(expected(chances[seat], engine.matching(sight) & ~sight.wilds), size),
        expected(chances[seat], cover(sight, sight.hands[sight.turn])) / size,
        min(known.draws[seat], 10) / 5,
        min(known.draws_in_a_row[seat], 4) / 2,
        min(known.surprises[seat], 2) / 2,
        1.0 * (known.chosen_suit[seat] == sight.suit),
        max(-150, min(lead, 150)) / 60,
        min(known.target - known.totals[seat], 200) / 100,
    ))  # fmt: skip


def describe_move(out: Floats, sight: State, known: Knowledge, chances: Floats, move: int) -> None:
    """The move, the hand that it leaves, and how the next seats could answer."""
    plays = move < engine.DRAW
    top = engine.card_played(move, sight.wilds) if plays else sight.top
    suit = engine.suit_after(move) if plays else sight.suit
    played = 1 << top if plays else 0
    hand = sight.hands[sight.turn] & ~played
    by_suit = suit_mask(suit) & ~sight.wilds
    by_rank = rank_mask(rank_of(top)) & ~sight.wilds & ~by_suit
    hidden, covered = hidden_from(sight, sight.turn), cover(sight, hand)
    length = suit_length(hand & ~sight.wilds, suit)

    suits = longest_other = lone = 0
    for other in range(4):
        of_suit = hand & suit_mask(other) & ~sight.wilds
        suits += of_suit != 0
        longest_other = max(longest_other, 0 if other == suit else of_suit.bit_count())
        lone += of_suit.bit_count() == 1 and not of_suit & same_ranks(hand & ~of_suit)
    at = write(out, 0, (
        1.0 * (move == engine.DRAW),
        1.0 * (move == engine.PASS),
        1.0 * (played & sight.wilds != 0),
        1.0 * (played & (sight.draw_twos | sight.big_draws) != 0),
        1.0 * (played & sight.skips != 0),
        1.0 * (played & sight.reverses != 0 and sight.players > 2),
        1.0 * (suit != sight.suit),
        scoring.points(played, sight.wilds) / 20 if known.target else 0.0,
        1.0 * (hand & ~sight.wilds == 0),
        1.0 * ((hand & ~sight.wilds).bit_count() == 1),
        1.0 * (hand & sight.wilds != 0),
        suits / 3,
        lone / 2,
        length / 3,
        1.0 * (length == 0),
        1.0 * (length == 1),
        longest_other / 3,
        suit_length(hand & ~sight.wilds, sight.suit) / 3,
        1.0 * (hand & by_rank).bit_count(),
        (hand & by_suit & same_ranks(hand & ~by_suit)).bit_count() / 2,
        (hand & ~sight.wilds).bit_count() / 2 - same_ranks(hand & ~sight.wilds).bit_count() / 8,
        (hidden & same_ranks(hand & ~sight.wilds)).bit_count() / 8,
        2 * (hidden & covered).bit_count() / max(hidden.bit_count(), 1),
        (hidden & by_suit).bit_count() / 8,
        (hidden & by_rank).bit_count() / 2,
        3 * expected(chances[STOCK], by_suit | by_rank) / max(sight.stock_size, 1),
        1.0 * (hand & by_suit & (sight.draw_twos | sight.skips) != 0),
    ))  # fmt: skip

    # The seats in the order in which they will now move.
    way = -1 if played & sight.reverses else 1
    skipped = 1 if played & sight.skips else 0
    for place in range(min(sight.players - 1, OTHER_SEATS)):
        seat = seat_after(sight, way * (1 + (place + skipped) % (sight.players - 1)))
        size = known.sizes[seat]
        in_suit, in_rank = expected(chances[seat], by_suit), expected(chances[seat], by_rank)
        at = write(out, at, (
            2 / (1 + size),
            none_among(in_suit, size),
            none_among(in_suit + in_rank + expected(chances[seat], sight.wilds), size),
            in_suit / 2,
            2 * in_rank,
        ))  # fmt: skip
        if place == 0:
            unanswerable = expected(chances[seat], (by_suit | by_rank) & ~covered)
            at = write(out, at, (
                unanswerable / (in_suit + in_rank + 1e-6),
                3 * expected(chances[seat], by_rank & ~covered),
                2 * in_suit / size,
                expected(chances[seat], same_ranks(hand & by_suit) & ~by_suit),
                min(known.played[seat, suit], 6) / 3,
                1.0 * (known.chosen_suit[seat] == suit),
            ))  # fmt: skip


def seat_after(sight: State, steps: int) -> int:
    return (sight.turn + steps * sight.direction) % sight.players


def suit_by_role(sight: State, role: int) -> int:
    """Role 0 is the suit in force, and the others follow from the longest in the hand."""
    for suit in range(4):
        ahead = 0
        for other in range(4):
            ahead += importance(sight, other) > importance(sight, suit)
        if ahead == role:
            return suit
    return sight.suit


def importance(sight: State, suit: int) -> int:
    if suit == sight.suit:
        return 10_000
    played = (sight.under & suit_mask(suit)).bit_count()
    return 100 * suit_length(plain_cards(sight), suit) + 4 * played + suit


def same_ranks(cards: int) -> int:
    """Every card that has the rank of one of these."""
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & SPADES) * ACES


def cover(sight: State, hand: int) -> int:
    """The plain top cards on which this hand has a plain card to play."""
    tops = same_ranks(hand)
    for suit in range(4):
        if suit_length(hand & ~sight.wilds, suit):
            tops |= suit_mask(suit)
    return tops & ~sight.wilds


def expected(chances: Floats, cards: int) -> float:
    """How many of these cards to expect in the place that has these chances."""
    total = 0.0
    while cards:
        total += chances[lowest_card(cards)]
        cards &= cards - 1
    return total


def none_among(expected_count: float, size: int) -> float:
    """Roughly the chance that a hand of this size holds none, when this many are expected."""
    return float(max(0.0, 1 - expected_count / size) ** size)
