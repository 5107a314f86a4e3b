"""Judging one move, on what its seat could know."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

import numpy as np

from longsuit_widget.analysis import Analysis
from longsuit_widget.analysis.reasons import Reasoner
from longsuit_widget.analysis.tally import MoveTally
from longsuit_widget.analysis.testbed import Testbed
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.game import Move, View

Grade = Literal["forced", "best", "close", "good", "inaccuracy", "mistake", "blunder"]
# The least chance that each fault gives up, beyond the noise.
FAULTS: dict[Grade, float] = {"blunder": 0.12, "mistake": 0.06, "inaccuracy": 0.02}

_BATCH = 32
_FEWEST_DEALS = 96
_FEWEST_IF_UNUSUAL = 256  # these moves add up to the round's "play", and so does their noise
_MOST_DEALS = 320
_CONFIRMING = (256, 256, 512)


@dataclass(frozen=True)
class Graded:
    round: int
    """From 0."""
    number: int
    """Its place in the round, from 1."""
    seat: int
    move: Move
    grade: Grade
    win_chance: float
    margin: float
    loss: float
    """The chance that it gave up, against the best move."""
    loss_margin: float
    analysis: Analysis = field(repr=False, compare=False)
    effect: Floats = field(repr=False, compare=False)
    """For each seat, what this move did to its chance, against the move of a Champion."""
    effect_error: Floats = field(repr=False, compare=False)

    @property
    def is_fault(self) -> bool:
        return self.grade in FAULTS


def grade_move(
    view: View, move: Move, seed: int, round_: int, number: int, tally: MoveTally | None = None
) -> Graded:
    """Grade one move. Given the `tally` of an analysis of this view, the grade agrees with it."""
    # Each move has luck of its own, or their errors would add up instead of cancelling.
    testbed = Testbed(view, Random(f"{seed} {round_} {number}").getrandbits(128))
    seat, made, usual = testbed.view.seat, testbed.place_of(move), testbed.champions_choice()
    if tally is None or tally.deals.min() < _FEWEST_DEALS:
        tally = _race(testbed, made, usual)
        _confirm(testbed, tally, made, usual)
    analysis = Analysis(testbed, tally, Reasoner(testbed), quick=False)
    option = analysis[move]

    noise = option.gap_margin
    verdict: Grade
    if len(testbed.moves) == 1:
        verdict = "forced"
    elif made == tally.best(seat):  # its noise is how far ahead of it another move may really be
        leads, errors = (np.delete(each[:, made, seat], made) for each in tally.leads())
        noise = float((leads + tally.z_for_gaps() * errors).max(initial=0))
        verdict = "close" if noise else "best"
    elif option.too_close_to_call:
        verdict = "close"
    else:
        beyond_noise = option.gap - option.gap_margin
        verdict = next((name for name, least in FAULTS.items() if beyond_noise >= least), "good")
    effect, error = (each[made, usual] for each in tally.leads())
    return Graded(
        round_, number, seat, move, verdict, option.win_chance, option.margin, option.gap,
        noise, analysis, effect, error if made != usual else np.zeros_like(error),
    )  # fmt: skip


def _race(testbed: Testbed, made: int, usual: int) -> MoveTally:
    """Spend the deals on the moves that could yet show the move made to be a fault."""
    seat, tally = testbed.view.seat, MoveTally(len(testbed.moves))
    running = list(range(len(testbed.moves)))
    fewest = _FEWEST_DEALS if made == usual else _FEWEST_IF_UNUSUAL
    for deals in range(_BATCH, _MOST_DEALS + 1, _BATCH):
        tally.add(running, testbed.run(_BATCH, running))
        leads, errors = (each[:, :, seat] for each in tally.leads())
        at_most = leads + 1.5 * errors
        threatens = (at_most[:, made] > 1.5 * FAULTS["inaccuracy"]) & (at_most.min(axis=1) > 0)
        threatens[made] = False
        if not threatens.any() and deals >= fewest:
            break
        if deals > _BATCH:
            running = sorted({made, usual, *np.flatnonzero(threatens).tolist()})
    return tally


def _confirm(testbed: Testbed, tally: MoveTally, made: int, usual: int) -> None:
    """Try a narrow fault on more deals, since some of a game's moves look like faults by luck."""
    seat, least = testbed.view.seat, FAULTS["inaccuracy"]
    for deals in _CONFIRMING:
        best = tally.best(seat)
        gap, error = (each[best, made, seat] for each in tally.leads())
        noise = tally.z_for_gaps() * error
        if not least + noise <= gap < least + 2 * noise:
            return
        tried = sorted({made, usual, best})
        tally.add(tried, testbed.run(deals, tried))
