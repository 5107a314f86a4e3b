"""Print the `_STAGES` that space the levels evenly. Run it after the Champion's weights change.

Level 9 stays where it is: set it first, as high as `run.py briskness` allows.
"""

import numpy as np

from longsuit_widget import bots, tournament


def main() -> None:
    levels = [bots.level(number) for number in np.linspace(1, 9, 17).tolist()]
    rates = [
        tournament([each, bots.LongSuit()], games=16_000, seed=0).to_frame()["win_rate"].iloc[0]
        for each in levels
    ]
    rising = np.maximum.accumulate(rates)
    stages = np.interp(
        np.linspace(rising[0], rising[-1], 9), rising, [each.stage for each in levels]
    )
    print("Win rates now:", np.round(rates, 3))
    print((0.0, *stages[1:-1].round(3).tolist(), levels[-1].stage, 2.0))


if __name__ == "__main__":
    main()
