"""Judging one move, on what its seat could know."""

from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import Literal

import numpy as np

from longsuit_widget.analysis import Analysis
from longsuit_widget.analysis.company import CHAMPIONS, Company
from longsuit_widget.analysis.endings import solution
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
    forfeit: float
    """The chance that it gave up besides, by not calling "Last card!"."""
    analysis: Analysis = field(repr=False, compare=False)
    effect: Floats = field(repr=False, compare=False)
    """For each seat, what this move did to its chance, against a Champion's, between Champions."""
    effect_margin: Floats = field(repr=False, compare=False)

    @property
    def is_fault(self) -> bool:
        return self.grade in FAULTS


def grade_move(
    view: View,
    move: Move,
    seed: int,
    round_: int,
    number: int,
    tally: MoveTally | None = None,
    company: Company = CHAMPIONS,
) -> Graded:
    """Grade one move. Given the `tally` of a hint or a review of this view, the grade agrees.

    A play that was not called is graded as if it had been, and its forfeit is counted apart.
    """
    # Each move has luck of its own, or their errors would add up instead of cancelling.
    seed = Random(f"{seed} {round_} {number}").getrandbits(128)
    testbed = Testbed(view, seed, company=company)
    seat, made, usual = testbed.view.seat, testbed.place_of(move), testbed.champions_choice()
    tally = _trials(testbed, deepcopy(tally), made, usual)
    analysis = Analysis(testbed, tally, Reasoner(testbed), quick=False)
    option, best = analysis[move], tally.best(seat)
    leads, margins = tally.leads()[0], tally.gap_margins()

    noise = option.gap_margin
    verdict: Grade
    if len(testbed.moves) == 1:
        verdict = "forced"
    elif made == best or (analysis.solved and not option.gap):
        verdict = "best"  # its noise is how far ahead of it another move may really be
        noise = float((leads + margins)[:, made, seat].max())
    elif option.too_close_to_call:
        verdict = "close"
    else:
        beyond_noise = option.gap - option.gap_margin
        verdict = next((name for name, least in FAULTS.items() if beyond_noise >= least), "good")

    if not testbed.company.all_champions:
        testbed = Testbed(view, seed)
        tally = _between_champions(testbed, made, usual)
    usual = tally.best(seat) if tally.lines else usual
    effect, margin, forfeit = tally.leads()[0][made, usual], tally.gap_margins(1)[made, usual], 0.0
    if move != move.called and not analysis.solved:  # with no stock there is nothing to draw
        cost, cost_margin = _forfeit(testbed, move)
        effect, margin = effect - cost, np.hypot(margin, cost_margin)
        forfeit = float(cost[seat])
    return Graded(
        round_, number, seat, move, verdict, option.win_chance, option.margin, option.gap,
        noise, forfeit, analysis, effect.copy(), margin.copy(),
    )  # fmt: skip


def _trials(testbed: Testbed, tally: MoveTally | None, made: int, usual: int) -> MoveTally:
    """Those to grade by: the ones given, if they will do."""
    seat = testbed.view.seat
    if tally is None or (tally.verdict is None and tally.deals.min() < _FEWEST_DEALS):
        tally = solution(testbed, quick=False)
    if tally is None:
        tally = _race(testbed, made, usual)
        if testbed.company.compiles:
            _confirm(testbed, tally, made, usual)
    elif tally.verdict not in (None, made) and not tally.lines:
        # A second try may be a move that the review dropped early. No other figure changes.
        pair, most = [tally.best(seat), made], _most_deals(testbed)
        if tally.deals[made, made] < tally.deals.max() and tally.deals[*pair] < most:
            tally.compare(pair, testbed.run(most - int(tally.deals[*pair]), pair))
    tally.verdict = tally.best(seat)
    return tally


def _most_deals(testbed: Testbed) -> int:
    """Against others every round is played to its end, which is noisier. Python bots are slow."""
    if testbed.company.all_champions:
        return _MOST_DEALS
    return 2 * _MOST_DEALS if testbed.company.compiles else _BATCH


def _between_champions(testbed: Testbed, made: int, usual: int) -> MoveTally:
    """Trials for the move's effect. Luck and play have this one yardstick, whoever is playing."""
    if solved := solution(testbed, quick=False):
        return solved
    pair, tally = sorted({made, usual}), testbed.new_tally(len(testbed.moves))
    # A tally needs a trial of every move.
    every_move = list(range(len(testbed.moves)))
    tally.add(every_move, testbed.run(1, every_move))
    if made != usual:
        tally.add(pair, testbed.run(_FEWEST_IF_UNUSUAL, pair))
    return tally


def _forfeit(testbed: Testbed, move: Move) -> tuple[Floats, Floats]:
    """By seat: what calling would have been worth, and the margin."""
    tally = testbed.new_tally(2)
    tally.add([0, 1], testbed.run_moves(_MOST_DEALS, [move.called, move]))
    return tally.leads()[0][0, 1], tally.gap_margins()[0, 1]


def _race(testbed: Testbed, made: int, usual: int) -> MoveTally:
    """Spend the deals on the moves that could yet show the move made to be a fault."""
    seat, tally = testbed.view.seat, testbed.new_tally(len(testbed.moves))
    running = list(range(len(testbed.moves)))
    fewest = _FEWEST_DEALS if made == usual else _FEWEST_IF_UNUSUAL
    for deals in range(_BATCH, _most_deals(testbed) + 1, _BATCH):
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
        gap, noise = tally.leads()[0][best, made, seat], tally.gap_margins()[best, made, seat]
        if not least + noise <= gap < least + 2 * noise:
            return
        tried = sorted({made, usual, best})
        tally.add(tried, testbed.run(deals, tried))
