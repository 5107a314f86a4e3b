"""Running sums of trials, and the means and margins that follow from them."""

from statistics import NormalDist

import numpy as np

from longsuit_widget.analysis.value import CHANCE, POINTS
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.game.rules import MOST_PLAYERS

# Added to each sum of squares, or a few deals that happened to agree would look like certainty.
_DOUBT = 0.25


def z_among(comparisons: int) -> float:
    """The standard errors in a 95% margin that is to hold for so many comparisons at once."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


Z = z_among(1)


class MoveTally:
    """Adds up each move's trials. Two moves are compared only on deals that both were tried on."""

    def __init__(self, moves: int) -> None:
        self.deals = np.zeros((moves, moves), np.int64)
        """For each pair of moves. The diagonal has each move's own."""
        self._points = np.zeros((moves, MOST_PLAYERS))
        self._chances = np.zeros((2, moves, MOST_PLAYERS))  # their sum, and that of their squares
        self._leads = np.zeros((2, moves, moves, MOST_PLAYERS))

    def add(self, places: list[int], outlooks: Floats) -> None:
        chances, pairs = outlooks[:, :, CHANCE], np.ix_(places, places)
        leads = chances[:, :, None] - chances[:, None, :]
        self.deals[pairs] += len(outlooks)
        self._points[places] += outlooks[:, :, POINTS].sum(axis=0)
        for row, power in enumerate((1, 2)):
            self._chances[row][places] += (chances**power).sum(axis=0)
            self._leads[row][pairs] += (leads**power).sum(axis=0)

    def points(self) -> Floats:
        """By move and seat."""
        return self._points / self.deals.diagonal()[:, None]

    def chances(self) -> tuple[Floats, Floats]:
        """By move and seat: the mean, and its standard error."""
        return _mean_and_error(self._chances, self.deals.diagonal()[:, None])

    def leads(self) -> tuple[Floats, Floats]:
        """By move, other move and seat: how much better the first did, and the standard error."""
        return _mean_and_error(self._leads, self.deals[:, :, None])

    def best(self, seat: int) -> int:
        """The move that does least badly against its strongest rival."""
        return int(self.leads()[0][:, :, seat].min(axis=1).argmax())

    def z_for_gaps(self) -> float:
        """The standard errors that a gap must pass. Among more moves, one leads further by luck."""
        return z_among(len(self.deals) - 1)


def _mean_and_error(sums: Floats, count: Integers) -> tuple[Floats, Floats]:
    mean = sums[0] / count
    return mean, np.sqrt(np.maximum(sums[1] - count * mean**2, 0) + _DOUBT) / count
