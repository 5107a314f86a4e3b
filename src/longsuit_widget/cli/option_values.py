"""Reading the numbers and paths that the command's options take."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def number_parser(
    kind: Callable[[str], float], least: float, most: float
) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if least <= (number := kind(text)) <= most:
                return number
        what = "a whole number" if kind is int else "a number"
        raise ArgumentTypeError(f"{text!r} is not {what} from {least} to {most}")

    return parse


def parse_path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("the name is empty")
    try:
        return Path(text).expanduser()
    except RuntimeError:  # The ~ names no user, so it is part of the name, as in a shell.
        return Path(text)
