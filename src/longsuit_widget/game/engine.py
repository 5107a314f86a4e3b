"""The rules of Crazy Eights, written once.

On your turn, play a card of the suit in force or of the top card's rank. An eight plays on
anything and names the suit in force. Otherwise draw; after that, only the card just drawn can be
played. When the stock runs out, the pile under the top card is shuffled into a new one, a limited
number of times. Whoever can neither play nor draw passes. The round ends when a hand is empty or
everyone has passed in a row, and the fewest cards win.

A "two" here is whichever rank the rules give the draw-two action. The next seat answers it with a
two of its own, which adds two to the penalty, or draws the whole penalty.

In a match, each round adds the points left in a hand to that seat's total. Once a total reaches
the target, the lowest wins.

`Game` runs these functions as Python, and `compiled` hands the same ones to Numba. So they use
only integers, loops and each other, and they trust their caller to make legal moves.
"""

from typing import Protocol

from longsuit_widget.game.masks import (
    ACES,
    DECK,
    EIGHT,
    EIGHTS,
    SPADES,
    cards_in,
    lowest_card,
    rank_of,
    suit_of,
)
from longsuit_widget.game.state import (
    CHOOSING,
    DRAWING,
    DREW_PLAYABLE,
    DREW_TWO,
    OVER,
    OWING,
    State,
    Totals,
)

# A move is a number: 0 to 51 play that card, the next 16 play an eight and name a suit.
NAMING = 52
DRAW = 68
PASS = 69

# A move tells its log each thing that happened: the kind, the seat, and the cards that moved.
PLAYED, DREW, PAID, KEPT, PASSED, RESHUFFLED = range(6)
Log = list[tuple[int, int, int]]


class Chance(Protocol):
    """The one source of luck: a `random.Random`, a NumPy generator, or a record being replayed."""

    def random(self) -> float: ...


# Dealing


def deal(state: State, first: int, rng: Chance) -> None:
    shuffle_into_stock(state, DECK, rng)
    for seat in range(state.players):
        for _ in range(state.hand_size):
            state.hands[seat] |= 1 << take_from_stock(state)
    card = take_from_stock(state)
    while rank_of(card) == EIGHT:
        shuffle_into_stock(state, 1 << card, rng)
        card = take_from_stock(state)
    state.top = card
    state.suit = suit_of(card)
    state.turn = first


def shuffle_into_stock(state: State, cards: int, rng: Chance) -> None:
    """Each card, lowest first, takes a random place, and what lay there moves to the top."""
    stock, size = state.stock, state.stock_size
    for card in range(52):
        if cards >> card & 1:
            place = int((size + 1) * rng.random())
            stock[size] = stock[place]
            stock[place] = card
            size += 1
    state.stock_size = size


def take_from_stock(state: State) -> int:
    state.stock_size -= 1
    return state.stock[state.stock_size]


def reshuffle_if_due(state: State, rng: Chance, log: Log | None) -> None:
    if state.stock_size == 0 and state.under and state.reshuffles_left:
        tell(log, RESHUFFLED, state.turn, state.under)
        shuffle_into_stock(state, state.under, rng)
        state.under = 0
        state.reshuffles_left -= 1


# What is legal


def matches(top: int, suit: int) -> int:
    """Every card in the deck that goes on this top card, with this suit in force."""
    return SPADES << 13 * suit | ACES << top % 13 | EIGHTS


def matching(state: State) -> int:
    return matches(state.top, state.suit)


def playable(state: State) -> int:
    """The cards that the seat whose turn it is may play now."""
    if state.phase == CHOOSING:
        return state.hands[state.turn] & matches(state.top, state.suit)
    if state.phase == OWING:
        return state.hands[state.turn] & state.draw_twos
    return state.fresh


def can_draw(state: State) -> bool:
    if state.phase == CHOOSING:
        return state.stock_size > 0 and (state.free_draw or not playable(state))
    return state.phase in (OWING, DRAWING)


def can_pass(state: State) -> bool:
    if state.phase == CHOOSING:
        return state.stock_size == 0 and not playable(state)
    return state.phase == DREW_TWO or (state.phase == DREW_PLAYABLE and state.may_keep)


def must_name_suit(hand: int, card: int) -> bool:
    return rank_of(card) == EIGHT and hand.bit_count() > 1


def naming(eight: int, suit: int) -> int:
    """The move that plays this eight and names this suit."""
    return NAMING + 4 * suit_of(eight) + suit


def card_played(move: int) -> int:
    return move if move < NAMING else 13 * ((move - NAMING) // 4) + EIGHT


def suit_after(move: int) -> int:
    return suit_of(move) if move < NAMING else (move - NAMING) % 4


def legal_moves(state: State) -> list[int]:
    last_card = state.hands[state.turn].bit_count() == 1
    return list_moves(playable(state), last_card, can_draw(state), can_pass(state))


def list_moves(cards: int, last_card: bool, may_draw: bool, may_pass: bool) -> list[int]:
    moves = []
    for card in cards_in(cards):
        if rank_of(card) == EIGHT and not last_card:
            for suit in range(4):
                moves.append(naming(card, suit))
        else:
            moves.append(card)
    if may_draw:
        moves.append(DRAW)
    if may_pass:
        moves.append(PASS)
    return moves


# Making a move


def apply(state: State, move: int, rng: Chance, log: Log | None = None) -> None:
    if move < NAMING:
        play(state, move, suit_of(move), rng, log)
    elif move < DRAW:
        play(state, card_played(move), suit_after(move), rng, log)
    elif move == PASS:
        pass_turn(state, log)
    elif state.phase == OWING:
        after_penalty(state, pay_penalty(state, rng, log))
    else:
        after_draw(state, draw_card(state, rng, log))


def tell(log: Log | None, kind: int, seat: int, cards: int) -> None:
    if log is not None:
        log.append((kind, seat, cards))


def play(state: State, card: int, suit: int, rng: Chance, log: Log | None) -> None:
    played = 1 << card
    tell(log, PLAYED, state.turn, played)
    state.hands[state.turn] ^= played
    state.under |= 1 << state.top
    state.top = card
    state.suit = suit
    state.passes = 0
    if not state.hands[state.turn]:
        end_round(state)
        return

    reshuffle_if_due(state, rng, log)
    # With nothing left to draw, a two is a plain card.
    state.penalty = state.penalty + 2 if played & state.draw_twos and state.stock_size else 0
    if played & state.reverses and state.players > 2:
        state.direction = -state.direction
    after_play(state, played)


def draw_card(state: State, rng: Chance, log: Log | None) -> int:
    drawn = 1 << take_from_stock(state)
    tell(log, PAID if state.phase == OWING else DREW, state.turn, drawn)
    state.hands[state.turn] |= drawn
    state.passes = 0
    reshuffle_if_due(state, rng, log)
    return drawn


def pay_penalty(state: State, rng: Chance, log: Log | None) -> int:
    drawn = 0
    for _ in range(state.penalty):
        if state.stock_size:  # what the stock cannot supply is forgiven
            drawn |= draw_card(state, rng, log)
    return drawn


def pass_turn(state: State, log: Log | None) -> None:
    if state.phase == CHOOSING:
        tell(log, PASSED, state.turn, 0)
        state.passes += 1
    else:  # keeping a drawn card does not block the round
        tell(log, KEPT, state.turn, 0)
    state.penalty = 0
    if state.passes == state.players:
        end_round(state)
    else:
        end_turn(state)


# Who moves next


def after_play(state: State, played: int) -> None:
    if played & state.skips:
        state.turn = next_seat(state)
    end_turn(state)


def after_draw(state: State, drawn: int) -> None:
    state.fresh = drawn & matches(state.top, state.suit)
    state.draws += 1
    if state.fresh:
        state.phase = DREW_PLAYABLE
    elif state.draws < state.draw_limit and state.stock_size:
        state.phase = DRAWING
    else:
        end_turn(state)


def after_penalty(state: State, drawn: int) -> None:
    if state.drawn_two_plays and drawn & state.draw_twos:
        state.fresh = drawn & state.draw_twos
        state.phase = DREW_TWO
    else:
        state.penalty = 0
        end_turn(state)


def next_seat(state: State) -> int:
    return (state.turn + state.direction) % state.players


def end_turn(state: State) -> None:
    state.turn = next_seat(state)
    state.phase = OWING if state.penalty else CHOOSING
    state.draws = 0
    state.fresh = 0


def end_round(state: State) -> None:
    state.phase = OVER
    state.fresh = 0


# Reading the position


def owed(state: State) -> int:
    # Once paid it is 0 even if a drawn two may yet pass it on: that the two was drawn is secret.
    return state.penalty if state.phase == OWING else 0


def has_won(state: State, seat: int) -> bool:
    size = state.hands[seat].bit_count()
    for other in range(state.players):
        if state.hands[other].bit_count() < size:
            return False
    return state.phase == OVER


def share_of_win(state: State, seat: int) -> float:
    winners = 0
    for other in range(state.players):
        winners += has_won(state, other)
    return 1 / winners if has_won(state, seat) else 0.0


def points(hand: int) -> int:
    """An eight counts 50, a court card 10, an ace 1 and any other card its number."""
    total = 0
    while hand:
        rank = lowest_card(hand) % 13
        total += 50 if rank == EIGHT else min(rank + 1, 10)
        hand &= hand - 1
    return total


# A match. `totals` has each seat's points so far. A target of 0 makes a match of one round.


def match_goes_on(totals: Totals, target: int) -> bool:
    return max(totals) < target


def share_of_match(state: State, totals: Totals, target: int, seat: int) -> float:
    """The seat's share of the win after this round, or 0 for every seat if another follows."""
    if not target:
        return share_of_win(state, seat)
    winners = 0
    for other in range(state.players):
        if totals[other] < totals[seat]:
            return 0.0
        winners += totals[other] == totals[seat]
    return 0.0 if match_goes_on(totals, target) else 1 / winners
