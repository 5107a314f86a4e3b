"""A run's learning curve, and showing it and a progress bar as the run goes on."""

import io
import sys
from base64 import b64encode
from collections.abc import Sequence
from time import monotonic
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from longsuit_widget.analysis.display.progress import progress_bar
from longsuit_widget.tournaments.plot import AHEAD, FAINT

MOST_ROWS = 40
SIZE = (7, 3.2)
REDRAW_EVERY = 5  # seconds


class Point(NamedTuple):
    """One step of a run, and how the learner did in its rounds against the rival."""

    minutes: float  # since the start
    choices: int
    rounds: int
    wins: float
    fair_wins: float


def as_frame(curve: Sequence[Point]) -> pd.DataFrame:
    """A row for each stretch of steps, with the share of rounds won and its 95% interval."""
    steps = pd.DataFrame(curve, columns=Point._fields)
    stretches = steps.groupby(np.arange(len(steps)) * MOST_ROWS // max(len(steps), 1))
    sums = stretches.sum()
    rate = sums["wins"] / sums["rounds"]
    margin = 1.96 * (rate * (1 - rate) / sums["rounds"]) ** 0.5
    return pd.DataFrame({
        "minutes": stretches["minutes"].max(),
        "choices": sums["choices"].cumsum(),
        "rounds": sums["rounds"],
        "win_rate": rate,
        "low": (rate - margin).clip(lower=0),
        "high": (rate + margin).clip(upper=1),
        "fair_share": sums["fair_wins"] / sums["rounds"],
    }).reset_index(drop=True)  # fmt: skip


def draw(ax: Axes, frame: pd.DataFrame, title: str) -> Axes:
    minutes = frame["minutes"]
    ax.fill_between(minutes, frame["low"], frame["high"], color=AHEAD, alpha=0.15, linewidth=0)
    ax.plot(minutes, frame["win_rate"], color=AHEAD, marker=".", label="rounds won in training")
    ax.plot(minutes, frame["fair_share"], color=FAINT, dashes=(4, 3), lw=1, label="fair share")
    ax.set_title(title, loc="left", weight="bold", wrap=True, parse_math=False)
    ax.set_xlabel("minutes")
    ax.set_xlim(left=0)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y", color=FAINT, alpha=0.2)
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False, fontsize="small")
    return ax


class Watcher:
    """A progress bar and, in a notebook, the curve so far. Progress is from 0 to 1."""

    def __init__(self, title: str, total: int, unit: str, progress: float, *, shown: bool) -> None:
        self._title, self._total, self._drawn_at = title, total, monotonic()
        self._bar = progress_bar(total, unit, shown=shown, done=int(total * min(progress, 1)))
        ipython = sys.modules.get("IPython")
        self._in_cell = shown and ipython is not None and hasattr(ipython.get_ipython(), "kernel")
        self._output: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def show(self, progress: float, curve: Sequence[Point]) -> None:
        self._bar.update(round(self._total * min(progress, 1)) - self._bar.n)
        if monotonic() > self._drawn_at + REDRAW_EVERY:
            self.draw(curve)

    def draw(self, curve: Sequence[Point]) -> None:
        if not self._in_cell:
            return
        from IPython.display import DisplayHandle

        figure, png = Figure(SIZE, layout="constrained"), io.BytesIO()
        draw(figure.subplots(), as_frame(curve), self._title)
        figure.savefig(png, format="png", dpi=200)
        picture = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": self._title}
        options = {"raw": True, "metadata": {"image/png": {"width": 100 * SIZE[0]}}}
        if self._output is None:
            self._output = DisplayHandle()  # type: ignore[no-untyped-call]
            self._output.display(picture, **options)
        else:
            self._output.update(picture, **options)
        self._drawn_at = monotonic()
