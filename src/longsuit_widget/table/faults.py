"""Asking a bot for its move, and saying what went wrong without showing its cards."""

import re
import reprlib
import textwrap
from random import Random

from longsuit_widget.bots import Bot, Decision
from longsuit_widget.game import Move, View

_SECRET = (
    r"<View of [^>]*(?:>[SHCD]\b[^>]*)*>|(?:Card|Move|Suit|Hand)\('[^']*'\)"
    r"|\b(?:10|[2-9AJQKT])(?:[SHCD]\b(?:>[SHCD])?|[♠♥♣♦])|[♠♥♣♦]"
    # In lower case, "as" and "ad" are cards only when they are quoted.
    r"|(?i:\b(?:10|[2-9jqk])[shcd]\b(?:>[shcd])?|'(?:[at]?[shcd]|10|[2-9ajqk])')"
    r"|(?i:\b(?:\w+ of )?(?:spades|hearts|clubs|diamonds)\b)"
    r"|\b(?:(?<!\d\.)\d{5,}|0b[01]+|0x[0-9a-f]+)\b"  # a hand as a mask, but no decimal places
)
# A whole run becomes one mark, since even its length can say how many cards play.
_SECRETS = re.compile(rf"(?:{_SECRET})(?:(?:[\s,']|naming)*(?:{_SECRET}))*(?:,(?=\)))?")


class FaultError(Exception):
    """A bot gave no legal move. The message is fit for its opponents; `__cause__` is not."""


def ask(bot: Bot, view: View, rng: Random) -> Decision:
    try:
        answer = bot(view, rng)
    # A call of exit() stops the bot and must not stop the table.
    except BaseException as error:
        raise FaultError(_public(f"raised {_describe(error)}")) from error
    try:
        move = Move(answer)
    except Exception as error:
        raise FaultError(_public(f"answered {_outline(answer)}, which is not a move")) from error
    if move not in view.legal_moves:
        legal = ", ".join(each.code for each in view.legal_moves)
        attempt = "play a card" if move.card else move.code
        raise FaultError(f"tried to {attempt} when that is not a legal move") from ValueError(
            f"{move.code} is not legal. Legal moves: {legal}."
        )
    return answer if isinstance(answer, Decision) else Decision(move)


def _describe(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}".rstrip(": ")
    except Exception:
        return type(error).__name__


def _outline(answer: object) -> str:
    if answer is None:
        return "None"
    if isinstance(answer, str):
        return reprlib.repr(_public(answer))
    return f"with a value of type {type(answer).__name__}"


def _public(text: str) -> str:
    return textwrap.shorten(blanked(readable(text[:2000])), 200, placeholder=" …")


def readable(text: str) -> str:
    """Without half an emoji, which cannot be sent."""
    return text.encode(errors="replace").decode()


def blanked(text: str) -> str:
    """With a mark for whatever reads as cards. It stops accidents, not a bot that would tell."""
    return _SECRETS.sub("[hidden]", text)
