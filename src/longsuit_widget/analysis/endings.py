"""The exact figures of an ending in which nothing is hidden."""

from random import Random

import numpy as np

from longsuit_widget import compiled
from longsuit_widget.analysis.tally import Line, MoveTally, Step
from longsuit_widget.analysis.testbed import Testbed, value_network
from longsuit_widget.analysis.value import POINTS, outlook_of
from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.belief.records import as_record
from longsuit_widget.bots.search import ending
from longsuit_widget.game import engine
from longsuit_widget.game.moves import move_of

# Positions for all of the moves together. The first takes under 0.1 s as plain Python.
PLAIN_BUDGET, COMPILED_BUDGET = 5000, 1_000_000
_SAMPLES = 100  # of the rest of a match that this round does not end


def solution(testbed: Testbed, *, quick: bool) -> MoveTally | None:
    """Each move's result with best play, if that can be found. `quick` compiles nothing."""
    if not ending.is_open(testbed.sight):
        return None
    rows = best_play(testbed, PLAIN_BUDGET)
    if rows is None and not quick:
        rows = best_play(testbed, COMPILED_BUDGET)
    if rows is None:
        return None
    view, lines, outlooks = testbed.view, [], []
    for row in rows:
        state, steps = testbed.sight.copy(), []
        ending.turn_up(state)
        for number in row[row >= 0].tolist():
            steps.append(Step(state.turn, move_of(view.rules, number)))
            engine.apply(state, number, Random(0))
        outlooks.append(outlook := outlook_of(value_network(), state))
        is_final = max(outlook[POINTS, :2] + view.totals) >= (view.rules.target or 0)
        lines.append(Line(tuple(steps), bool(is_final)))
    tally = MoveTally(len(rows), testbed.match_error(quick=quick), tuple(lines))
    ends = np.repeat([outlooks], _SAMPLES, axis=0)
    tally.add(list(range(len(rows))), testbed.through_the_match(ends, quick=quick))
    return tally


def best_play(testbed: Testbed, budget: int) -> Integers | None:
    """A row for each move: see `ending.solve`."""
    rows = np.full((len(testbed.moves), ending.LONGEST_LINE), -1, np.int64)
    moves = np.array([move.number for move in testbed.moves], np.int64)
    if budget <= PLAIN_BUDGET:
        found = ending.solve(rows, testbed.sight, testbed.known, moves, budget, Random(0))
    else:
        position = as_record(testbed.sight), as_record(testbed.known)
        found = compiled.run(ending.solve, rows, *position, moves, budget, np.random.default_rng(0))
    return rows if found else None
