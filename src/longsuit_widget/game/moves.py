"""Moves as people read and type them: which are legal, and why the others are not."""

import re
import reprlib
from functools import lru_cache
from typing import NamedTuple, Protocol

from longsuit_widget.game import engine
from longsuit_widget.game.cards import DECK, SUITS, Card, Coded, Searchable, Suit, tidy
from longsuit_widget.game.state import CHOOSING, DRAWING, DREW_TWO, OVER, OWING, State

_THEN_A_SUIT = re.compile(r"->|>|→|\bnaming\b")
# The table's buttons say "Draw a card" and "Keep it".
_WORDS = {"draw": "draw", "draw a card": "draw", "pass": "pass", "keep": "pass", "keep it": "pass"}


class HasMove(Protocol):
    """A bot's `Decision`, or anything else that stands for one move."""

    @property
    def move(self) -> "Move": ...


class Move(Coded):
    """Playing a card, playing an eight and naming a suit, `draw`, or `pass`.

    `card` is the card played, if any, and `suit` the suit that an eight names, if any.

    >>> move = Move("8♠ > hearts")
    >>> move, move.card, move.suit
    (Move('8S>H'), Card('8S'), Suit('H'))
    """

    __slots__ = ("card", "suit")
    card: Card | None
    suit: Suit | None

    def __new__(cls, text: "str | Card | Move | HasMove") -> "Move":
        if isinstance(move := getattr(text, "move", text), Move):
            return move
        if isinstance(text, Card):
            return MOVES[text.number]
        if not isinstance(text, str):
            raise _not_a_move(text)
        return _BY_CODE.get(text) or _read(text)

    def __str__(self) -> str:
        if self.card is None:
            return self.code
        return f"{self.card} naming {self.suit.word}" if self.suit else str(self.card)


def _read(text: str) -> Move:
    played, *named = _THEN_A_SUIT.split(tidy(text), maxsplit=1)
    if not named and played in _WORDS:
        return _BY_CODE[_WORDS[played]]
    try:
        card = Card(played)
    except ValueError:
        raise _not_a_move(text) from None
    if not named:
        return Move(card)
    if card.rank != "8":
        raise ValueError(f"Only an eight names a suit, not {card}.")
    return MOVES[engine.naming(card.number, Suit(named[0].strip()).number)]


def _not_a_move(value: object) -> ValueError:
    return ValueError(
        f"{reprlib.repr(value)} is not a move. Write a card like '7H', "
        "an eight and its suit like '8S>H', 'draw' or 'pass'."
    )


DRAW = Move._make(code="draw", number=engine.DRAW, card=None, suit=None)
PASS = Move._make(code="pass", number=engine.PASS, card=None, suit=None)

# Every move, at the place of its number in the engine.
MOVES = (
    *(Move._make(code=card.code, number=card.number, card=card, suit=None) for card in DECK),
    *(
        Move._make(
            code=f"{eight.code}>{suit}",
            number=engine.naming(eight.number, suit.number),
            card=eight,
            suit=suit,
        )
        for eight in DECK
        if eight.rank == "8"
        for suit in SUITS
    ),
    DRAW,
    PASS,
)
_BY_CODE = {move.code: move for move in MOVES}


class Moves(Searchable[Move]):
    """A tuple of moves, in which `"8s>h"` finds `8S>H`."""

    __slots__ = ()
    _kind = Move


class Legal(NamedTuple):
    moves: Moves
    numbers: bytes


def legal_in(state: State) -> Legal:
    last_card = state.hands[state.turn].bit_count() == 1
    may_draw, may_pass = engine.can_draw(state), engine.can_pass(state)
    # One number is a quicker key than four.
    return _legal(engine.playable(state) << 3 | last_card << 2 | may_draw << 1 | may_pass)


@lru_cache(10_000)  # few sets of cards ever play at once, so most positions find theirs here
def _legal(key: int) -> Legal:
    numbers = engine.list_moves(key >> 3, bool(key & 4), bool(key & 2), bool(key & 1))
    return Legal(Moves(MOVES[number] for number in numbers), bytes(numbers))


def why_illegal(state: State, move: Move) -> str:
    """Why a move is illegal, in words. The engine decides that it is."""
    return f"{move.code} is not legal: {_cause(state, move)}."


def _cause(state: State, move: Move) -> str:
    if state.phase == OVER:
        return "the round is over"
    if move.card and not state.hands[state.turn] & 1 << move.card.number:
        return f"it is seat {state.turn}'s turn, and that card is not in its hand"
    if move.card and engine.playable(state) & 1 << move.card.number:
        if move.suit:
            return "a last card ends the round and names no suit"
        return "an eight must name a suit"
    if state.phase == OWING:
        return f"{state.penalty} cards are owed, so answer with the same rank or draw them"
    if move.card:
        return _why_not_play(state, move.card)
    return _why_not_draw(state) if move == DRAW else _why_not_pass(state)


def _why_not_play(state: State, card: Card) -> str:
    if state.phase == DREW_TWO:
        return "after a penalty, only a card just drawn that passes it on can be played"
    if not engine.matching(state) & 1 << card.number:
        suit, rank = SUITS[state.suit].word, DECK[state.top].rank
        return f"it matches neither the suit in force ({suit}) nor the top card's rank ({rank})"
    return "after a draw, only the card just drawn can be played"


def _why_not_draw(state: State) -> str:
    if state.phase != CHOOSING:
        return "a card just drawn plays, so drawing is over"
    if state.stock_size == 0:
        return "the stock is empty"
    return "a card in the hand plays, and these rules allow no drawing by choice"


def _why_not_pass(state: State) -> str:
    if state.phase == CHOOSING:
        return "passing is only for a player who can neither play nor draw"
    if state.phase == DRAWING:
        return "the drawn card does not play, so draw again"
    return "these rules do not allow keeping a drawn card that plays"
