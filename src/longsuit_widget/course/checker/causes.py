"""The usual cause of each kind of failure, in words for someone who is writing a first bot."""

import inspect
from collections.abc import Collection
from dataclasses import FrozenInstanceError
from difflib import get_close_matches
from numbers import Number
from random import Random

from longsuit_widget.bots.runner import Fault
from longsuit_widget.game import Card, Hand, Move, Suit, View
from longsuit_widget.game.cards import RANK_WORDS, a_card_of, cards_of

ONLY_SLOW = " If it is only slow, let it think less, or allow more time: check(bot, seconds=10)."
_NO_CARD = "No card plays here, so a list of the cards that play is empty."
_FALL_BACK = "view.legal_moves is never empty, so fall back on view.legal_moves[0]."
_UNCHANGING = "A view cannot be changed. Work on a copy, such as list(view.hand)."
_HIDDEN = ("hands", "stock", "game", "deck")


def of_fault(fault: Fault, view: View | None) -> str:
    """With no view, the code was given no position, and moves are not to blame."""
    match fault:
        case Fault("raised", error=BaseException() as error):
            return _of_error(error, view)
        case Fault("illegal", answer=Move() as move) if view:
            return _of_move(move, view)
        case Fault("no move") if view:
            return _of_answer(fault.answer, view)
    return "Look for a loop that cannot end, or for input()."


def _of_answer(answer: object, view: View) -> str:
    if answer is None:
        start = "" if _any_card_plays(view) else "No card plays here. "
        return f"{start}Every way through the function must return a move. {_FALL_BACK}"
    if isinstance(answer, Suit):
        return _one_move(view)
    if isinstance(answer, Number):
        return "If that is a place in the list, return view.legal_moves[place]."
    if inspect.isgenerator(answer):
        return "Use return in place of yield, and return one move."
    if isinstance(answer, Collection) and not isinstance(answer, str):
        return (
            f"Return one move, and not several things. {_one_move(view)} "
            "A move with a reason is Decision(move, why='…')."
        )
    return _any_move(view)


def _any_move(view: View) -> str:
    plain = min((c for c in view.rules.deck if c.rank != view.rules.wild), key=lambda c: c != "7H")
    examples = f"'{plain.code}', '{_naming(view)}', 'draw' or 'pass'"
    return f"Return one of view.legal_moves, or its code, such as {examples}."


def _one_move(view: View) -> str:
    a_wild = a_card_of(view.rules.wild).capitalize()
    return f"{a_wild} and its suit are one move, such as '{_naming(view)}'."


def _naming(view: View, card: Card | None = None) -> str:
    """The code of a move that names a suit, as an example."""
    suits = view.rules.suits
    return f"{card.code if card else view.rules.wild + suits[0]}>{suits[:2][-1]}"


def _of_move(move: Move, view: View) -> str:
    wild, card = view.rules.wild, move.card
    if card and card not in view.hand:
        return f"{card} is not in its hand. {_any_move(view)}"
    if not card or card not in [each.card for each in view.legal_moves]:
        wild_here = "" if wild == "8" else f" Here {cards_of(wild)} are wild: view.rules.wild."
        return f"Choose from view.legal_moves, which has applied the rules for you.{wild_here}"
    if move != move.called:
        return "A bot's last card is called for it, so return one of view.legal_moves."
    if card.code in view.legal_moves:
        if card.rank != wild:
            return f"Here {cards_of(wild)} are wild, so this move is just '{card.code}'."
        return f"As the last card, {a_card_of(wild)} is just '{card.code}'."
    if move.suit:
        return "Name a suit of the deck. They are in view.rules.suits."
    return (
        f"A card from view.hand is not enough: view.legal_moves has the {RANK_WORDS[wild]} once "
        f"for each suit, such as '{_naming(view, card)}'."
    )


def of_wavering(module: str) -> str:
    if module:
        return (
            f"It takes its luck from the {module} module, which no seed of a game or a tournament "
            "controls. Take it from rng, as in rng.choice(view.legal_moves)."
        )
    return (
        "A seed repeats a game only if the bot takes all its luck from rng, keeps nothing from "
        "call to call, and does not watch the clock. If it is meant to: "
        "check(bot, repeatable=False)."
    )


def _of_error(error: BaseException, view: View | None) -> str:
    if isinstance(error, SystemExit) and view:
        return "A bot ends by returning its move, and not with exit()."
    if isinstance(error, FrozenInstanceError):
        return _UNCHANGING
    if isinstance(error, AttributeError) and error.obj is not None:
        return _of_missing(error.obj, error.name or "")
    if isinstance(error, NameError):
        return "Check the spelling, and that the cell which defines or imports it has been run."
    if isinstance(error, RecursionError):
        return "It calls itself without end."
    if view is None:
        return ""
    if isinstance(error, AttributeError | TypeError) and "NoneType" in str(error):
        return _of_missing(None, "")
    if isinstance(error, StopIteration | IndexError | ValueError | ZeroDivisionError):
        return _of_emptiness(error, view)
    return ""


def _of_emptiness(error: BaseException, view: View) -> str:
    if isinstance(error, ValueError) and "empty" not in str(error):
        return ""
    if not _any_card_plays(view):
        return f"{_NO_CARD} {_FALL_BACK}"
    wild = view.rules.wild
    if all(move.card is None or move.card.rank == wild for move in view.legal_moves):
        return (
            f"Only {a_card_of(wild)} plays here, so a list without the {cards_of(wild)} is empty. "
            f"{_FALL_BACK}"
        )
    if isinstance(error, ZeroDivisionError):
        return "A count can be 0: the stock can be empty, and so can a suit."
    start = "" if view.history else " Nothing has happened yet, so view.history is empty."
    return f"Some list is shorter here than it expects.{start}"


def _of_missing(owner: object, name: str) -> str:
    if owner is None:
        return (
            "Something is None. Drawing and passing have no card, so move.card is None for them, "
            "and move.suit is None unless a wild card names one."
        )
    if isinstance(owner, View) and name in _HIDDEN:
        return "A bot cannot see hidden cards. It has view.hand, view.counts and view.stock_size."
    if isinstance(owner, Move) and name == "rank":
        return "A move has a card, and the card has the rank: move.card.rank."
    if isinstance(owner, tuple) and hasattr(list, name):
        return _UNCHANGING
    if isinstance(owner, Random) and name in View.__dataclass_fields__:
        return "The view comes first: def my_bot(view, rng)."
    if isinstance(owner, View | Move | Card | Hand | Random):
        names = [each for each in dir(owner) if not each.startswith("_")]
        if close := get_close_matches(name, names, n=1):
            return f"Did you mean {close[0]}?"
        if isinstance(owner, Random):
            return "rng is a random.Random, with choice, random, shuffle and so on."
        return f"A {type(owner).__name__} has {', '.join(names)}."
    return ""


def _any_card_plays(view: View) -> bool:
    return any(move.card for move in view.legal_moves)
