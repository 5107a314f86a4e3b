"""The beliefs, corrected for the habits of the Champion that the analysis plays against.

It holds eights back, so a card that has outlasted many plays is likelier to be one. And it often
draws by choice, so its draws say less. How much is a small regression on each seat's history,
which `study.training.habits` fits. Uncorrected, two-player chances are up to 15 points too high.
"""

from copy import deepcopy
from math import log, log1p

import numpy as np

from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Knowledge, held
from longsuit_widget.game import View
from longsuit_widget.game.masks import CARDS
from longsuit_widget.game.state import State

# A row for each of `signs`. The columns: trust in the evidence about plain cards, and about eights,
# as log-odds; then how fast an eight, and a draw-two, gain weight in a slot that outlasts plays.
COEFFICIENTS: Floats = np.array([
    [ 0.00, -0.09, -1.16, -0.03],
    [ 2.48,  1.06,  2.28,  0.40],
    [-0.08, -0.17,  1.39,  0.17],
    [ 0.22,  1.12, -0.11, -0.02],
    [-0.53, -0.54, -0.29,  0.23],
    [ 1.45, -0.43,  0.01, -0.01],
    [-1.18, -0.67, -0.71, -0.06],
    [-2.05,  0.29,  0.64,  0.43],
    [-0.81,  0.30,  0.43,  0.02],
    [ 1.76,  0.82,  0.11,  0.00],
    [ 1.51, -0.92, -0.61, -0.15],
    [ 1.36,  0.00, -0.13, -0.04],
])  # fmt: skip
MOST_TRUST = 1.5


def corrected(view: View, sight: State, known: Knowledge) -> Knowledge:
    """A copy for weighing deals with. What was impossible stays so, and nothing else becomes so."""
    known = deepcopy(known)
    eights, twos = by_card(sight.wilds), by_card(sight.draw_twos)
    for seat in range(sight.players):
        slots, shown = held(known, seat), signs(view, known, seat)
        plain_trust, eight_trust, eight, two = (shown @ COEFFICIENTS).T[:, :, None]
        trust = MOST_TRUST / (1 + np.exp(-np.where(eights, eight_trust, plain_trust)))
        slots[:] = slots**trust * np.exp(shown[:, :1] * (eight * eights + two * twos))
    return known


def by_card(cards: int) -> Floats:
    return (cards >> np.arange(CARDS) & 1).astype(float)


def signs(view: View, known: Knowledge, seat: int) -> Floats:
    """A row for each slot of the seat's hand, which starts with what that slot has outlasted."""
    size, rules = view.counts[seat], view.rules
    duel = len(view.counts) == 2 and rules.free_draw
    scored, draws = rules.target is not None, log1p(known.draws[seat])
    rows = [
        (
            outlasted, 1, duel, scored, draws, draws * duel,
            log(size), log(size) * duel, min(known.surprises[seat], 2), rules.free_draw,
            outlasted * duel, duel * (known.draws[seat] == 0),
        )
        for outlasted in _outlasted(view, seat)
    ]  # fmt: skip
    return np.array(rows, float).reshape(size, len(COEFFICIENTS))


def _outlasted(view: View, seat: int) -> list[float]:
    """For each slot, oldest first: how unlikely it was to stay, had cards left at random."""
    slots: list[float] = []
    size, so_far, history = view.counts[seat], 0.0, view.history
    plays_what_it_drew = False
    for place in reversed(range(len(history))):
        event = history[place]
        if event.seat != seat:
            continue
        if event.kind == "play":
            size += 1
            plays_what_it_drew = place > 0 and history[place - 1][:2] == ("draw", seat)
            if not plays_what_it_drew and size > 1 and event.top.rank != view.rules.wild:
                so_far += log(size / (size - 1))
        elif event.kind in ("draw", "penalty", "forfeit"):
            size -= 1
            slots += [] if plays_what_it_drew else [so_far]
            plays_what_it_drew = False
    # Nobody saw which cards left, so take it that the oldest did.
    slots = [*slots, *[so_far] * size][: view.counts[seat]]
    return [min(each, 2.5) for each in reversed(slots)]
