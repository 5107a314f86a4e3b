"""Print the `_STAGES` that space the levels evenly. Run it after the Champion's weights change."""

import numpy as np

from longsuit_widget import bots, tournament


def main() -> None:
    levels = [bots.level(number) for number in np.linspace(1, 10, 19).tolist()]
    rates = [
        tournament([each, bots.LongSuit()], games=16_000, seed=0).to_frame()["win_rate"].iloc[0]
        for each in levels
    ]
    rising = np.maximum.accumulate(rates)
    stages = np.interp(
        np.linspace(rising[0], rising[-1], 10), rising, [each.stage for each in levels]
    )
    print("Win rates now:", np.round(rates, 3))
    print((0.0, *stages[1:-1].round(3).tolist(), 2.0))


if __name__ == "__main__":
    main()
