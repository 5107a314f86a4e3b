"""Print the `_LAPSES` that space the levels evenly. Run it after the Champion's weights change."""

import numpy as np

from longsuit_widget import bots, tournament
from longsuit_widget.bots.ladder import Level


def main() -> None:
    levels = [Level(number) for number in range(1, 11)]
    lapses = [each.lapses for each in levels]
    rates = [
        tournament([each, bots.LongSuit()], games=40_000, seed=0).to_frame()["win_rate"].iloc[0]
        for each in levels
    ]
    # A smooth curve through the measurements, so that their noise does not go into the ladder.
    curve = np.polynomial.Polynomial.fit(lapses, rates, deg=2)
    fine = np.linspace(1, 0, 1001)
    even = np.interp(np.linspace(curve(1), curve(0), len(levels)), curve(fine), fine)
    print(tuple(even.round(3).tolist()))


if __name__ == "__main__":
    main()
