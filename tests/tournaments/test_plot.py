"""The picture of a tournament."""

import matplotlib.pyplot as plt
import pytest
from tournaments.entrants import any_card, first_move

from longsuit_widget import tournament

NAMES = ["$\\x$", "a bot with a rather long name", "c"]


@pytest.fixture(scope="module")
def result():
    plt.switch_backend("agg")
    bots = dict(zip(NAMES, [first_move, any_card, any_card], strict=True))
    yield tournament(bots, games=60, seed=1, workers=1)
    plt.close("all")


def test_the_plot_shows_each_rate_and_interval_in_order_from_the_top(result):
    ax, frame = result.plot(), result.to_frame()
    assert [label.get_text() for label in ax.get_yticklabels()] == NAMES
    assert ax.yaxis_inverted()
    bars, dots = ax.collections
    assert [tuple(bar[:, 0]) for bar in bars.get_segments()] == list(
        zip(frame.low, frame.high, strict=True)
    )
    assert list(dots.get_offsets()[:, 0]) == list(frame.win_rate)
    assert {f"{rate:.1%}" for rate in frame.win_rate} <= {text.get_text() for text in ax.texts}


def test_nothing_falls_outside_the_figure(result):
    figure = result.plot().figure
    figure.canvas.draw()
    assert all(figure.bbox_inches.contains(*corner) for corner in figure.get_tightbbox().corners())


def test_it_draws_on_axes_that_it_is_given(result):
    _, (left, right) = plt.subplots(1, 2)
    assert result.plot(right) is right
    assert (left.has_data(), right.has_data()) == (False, True)
