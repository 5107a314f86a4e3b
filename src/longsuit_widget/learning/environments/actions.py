"""An action is a move's number: 52 cards, 16 ways for a wild card to name a suit, draw, pass."""

import reprlib
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longsuit_widget.game import Move, Rules, View, engine
from longsuit_widget.game.moves import numbered

ACTIONS = engine.PASS + 1


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal action. Gymnasium's `sample(mask)` takes no other type."""
    mask = np.zeros(ACTIONS, np.int8)
    mask[[move.number for move in view.legal_moves]] = 1
    return mask


def move_of(action: Any, rules: Rules) -> Move:
    try:
        number = -1 if isinstance(action, bool) else index(action)
    except TypeError:
        number = -1
    if not 0 <= number < ACTIONS:
        raise ValueError(
            f"An action is a whole number from 0 to {ACTIONS - 1}, not {reprlib.repr(action)}."
        )
    return numbered(rules.wild)[number]


def legal_move_of(action: Any, view: View) -> Move:
    move = move_of(action, view.rules)
    if move not in view.legal_moves:
        legal = ", ".join(f"{each.number} ({each.code})" for each in view.legal_moves)
        raise ValueError(
            f"Action {move.number} ({move.code}) is not legal, and the action mask says so. "
            f"Legal actions: {legal}."
        )
    return move
