"""Why a move is illegal, in words. The engine decides that it is."""

from longsuit_widget.game import engine
from longsuit_widget.game.cards import DECK, SUITS, Card
from longsuit_widget.game.moves import DRAW, Move
from longsuit_widget.game.state import CHOOSING, DRAWING, DREW_TWO, OVER, OWING, State


def why_illegal(state: State, move: Move) -> str:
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
