"""Showing an environment. It is always one seat's view, so a recording gives no cards away."""

import reprlib
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.game import View
from longsuit_widget.game.view import describe_pile

MODES = ("ansi", "human", "rgb_array")
Rendered = str | NDArray[np.uint8] | None


def metadata() -> dict[str, Any]:
    return {"render_modes": list(MODES), "render_fps": 2}


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"render_mode must be None or one of {MODES}, not {reprlib.repr(mode)}")
    return mode


def render(view: View, mode: str | None) -> Rendered:
    if mode == "rgb_array":
        from longsuit_widget.learning.environments.pixels import picture_of

        return picture_of(view)
    if mode == "ansi":
        return _text_of(view)
    if mode == "human":
        print(_text_of(view), end="\n\n")
    else:
        warnings.warn(f"To render, make the environment with a render_mode: {MODES}.", stacklevel=3)
    return None


def _text_of(view: View) -> str:
    lines = [describe_pile(view) + ("" if view.clockwise else "; anticlockwise")]
    for seat, count in enumerate(view.counts):
        cards = view.hand if seat == view.seat else f"{count} card{'' if count == 1 else 's'}"
        total = f" (total {view.totals[seat]})" if view.rules.target else ""
        lines.append(f"seat {seat}{total}: {cards or 'empty'}")
    if view.legal_moves:
        lines.append(f"legal moves: {' '.join(move.code for move in view.legal_moves)}")
    if view.result:
        lines.append(str(view.result))
    return "\n".join(lines)
