"""Asking a bot for its move, and saying what went wrong without showing its cards."""

import re
import reprlib
import textwrap
from random import Random

from longsuit_widget.bots import Bot, Decision
from longsuit_widget.game import Move, View

_CARDS_AND_SUITS = re.compile(
    r"(?:Card|Move|Suit|Hand)\('[^']*'\)"
    r"|\b(?:10|[2-9AJQKT])(?:[SHCD]\b(?:>[SHCD])?|[♠♥♣♦])|\b(?:10|[2-9])[shcd]\b"
    r"|[♠♥♣♦]|(?i:\b(?:\w+ of )?(?:spades|hearts|clubs|diamonds)\b)"
)


class BotError(Exception):
    """A bot gave no legal move. The message is fit for its opponents; `__cause__` is not."""


def ask(bot: Bot, view: View, rng: Random) -> Move:
    try:
        answer = bot(view, rng)
    # An interrupt, or a call of exit(), stops the bot and must not stop the table.
    except BaseException as error:
        raise BotError(_public(f"raised {type(error).__name__}: {error}".rstrip(": "))) from error
    try:
        move = Move(answer.move if isinstance(answer, Decision) else answer)
    except ValueError as error:
        raise BotError(_public(f"answered {_outline(answer)}, which is not a move")) from error
    if move not in view.legal_moves:
        legal = ", ".join(each.code for each in view.legal_moves)
        attempt = "play a card" if move.card else move.code
        raise BotError(f"tried to {attempt} when that is not a legal move") from ValueError(
            f"{move.code} is not legal. Legal moves: {legal}."
        )
    return move


def _outline(answer: object) -> str:
    if answer is None or isinstance(answer, str):
        return reprlib.repr(_public(answer) if answer else answer)
    return f"with a value of type {type(answer).__name__}"


def _public(text: str) -> str:
    readable = text[:2000].encode(errors="replace").decode()
    return textwrap.shorten(_CARDS_AND_SUITS.sub("[hidden]", readable), 200, placeholder=" …")
