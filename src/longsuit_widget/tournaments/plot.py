"""The picture of a tournament's standings."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from longsuit_widget.belief.arrays import Floats

AHEAD, BEHIND, UNDECIDED = "#14794d", "#b3402f", "#5f6b76"
FAINT = "#8a949c"


def draw(
    ax: Axes | None, names: Sequence[str], rate: Floats, low: Floats, high: Floats, title: str
) -> Axes:
    """A bot has a colour only if its interval is clear of the fair share."""
    if ax is None:
        _, ax = plt.subplots(figsize=(7, 1.4 + 0.55 * len(names)), layout="constrained")
    rows, fair = range(len(names)), 1 / len(names)
    colours = [AHEAD if low[n] > fair else BEHIND if high[n] < fair else UNDECIDED for n in rows]

    ax.axvline(fair, color=FAINT, linestyle=(0, (4, 3)), linewidth=1, zorder=1)
    ax.annotate(
        "fair share", (fair, 1), (0, 3), xycoords=ax.get_xaxis_transform(),
        textcoords="offset points", ha="center", color=FAINT, size="small",
    )  # fmt: skip
    ax.hlines(rows, low, high, colors=colours, linewidth=9, alpha=0.3)
    ax.scatter(rate, rows, s=45, color=colours, zorder=3)
    for row in rows:
        ax.annotate(
            f"{rate[row]:.1%}", (1, row), (10, 0), xycoords=ax.get_yaxis_transform(),
            textcoords="offset points", va="center", color=colours[row], weight="bold",
        )  # fmt: skip

    ax.set_title(title, loc="left", weight="bold", pad=20)
    ax.set_xlabel("Bars are 95% intervals", color=FAINT, size="small", loc="right")
    ax.set_yticks(rows, names, parse_math=False)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.margins(x=0.08)
    left, right = ax.get_xlim()
    ax.set_xlim(max(left, -0.02), min(right, 1.02))
    ax.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    ax.grid(axis="y", color=FAINT, alpha=0.2)
    ax.set_axisbelow(True)
    ax.tick_params(axis="y", length=0, pad=8)
    ax.tick_params(axis="x", color=FAINT)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(FAINT)
    return ax
