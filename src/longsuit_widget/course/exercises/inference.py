"""Lesson 4: the chances of hidden cards."""

from math import comb, isclose
from typing import Any

from longsuit_widget.bots.opponents import beliefs
from longsuit_widget.course.exercises.asking import ask_number, hint_for
from longsuit_widget.course.exercises.verdict import NotYetError
from longsuit_widget.game import Game, Move


def chance_of_none(answer: Any) -> str:
    for unseen, wanted, held in [(4, 1, 1), (4, 1, 2), (44, 17, 7), (30, 0, 5), (6, 4, 3)]:
        call = f"chance_of_none({unseen}, {wanted}, {held})"
        right = comb(unseen - wanted, held) / comb(unseen, held)
        chance = ask_number(answer, call, unseen, wanted, held)
        if not isclose(chance, right, abs_tol=1e-4):
            slips = {
                " A card that has been dealt cannot be dealt again.": (1 - wanted / unseen) ** held,
                " Yours is the chance that it has at least one.": 1 - right,
            }
            hint = hint_for(chance, slips)
            raise NotYetError(f"{call} gave {chance:.4g}, and the chance is {right:.4g}.{hint}")
    return "A hand of seven is seldom stuck, which is why a draw says so much."


def answers(answer: Any) -> str:
    for seat in (0, 1):
        hands = ["3H 5S 8C KD", "2C 9C JS"]
        game = Game.from_position(
            hands=hands[::-1] if seat else hands, top="5H", turn=1 - seat, stock=_STOCK, seed=0
        )
        game.play("draw")
        view = game.view(seat)
        believed = beliefs(view)[1 - seat]
        for code, suit, rank in [("3H", "H", "3"), ("5S", "S", "5"), ("8C>D", "D", "8")]:
            call = f"answers(view, {code})"
            playing = [card for card in believed if card.suit == suit or card.rank in (rank, "8")]
            right = sum(believed[card] for card in playing)
            expected = ask_number(answer, call, view, Move(code))
            if not isclose(expected, right, abs_tol=1e-3):
                hint = "Count the suit, the rank and the eights, and no card twice."
                if rank == "8":
                    hint = "After an eight, the suit in force is the one named: move.suit."
                if expected == sum(card in view.hand for card in playing):
                    hint = "That counts your own hand. It is view.seat's, which is not always 0."
                raise NotYetError(f"{call} gave {expected:.3f}, not {right:.3f}. {hint}", view)
    return "A bot can now prefer the card that is hardest to answer."


# Some of each kind of answer to each move. The first does not play, so the draw ends the turn.
_STOCK = "4D 2H 9H QH 8H 8S 8D 3S 3C 5C 5D 7S AS 6D 10D QC"
