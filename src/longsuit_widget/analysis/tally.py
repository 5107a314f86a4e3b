"""Running sums of trials, and the means and margins that follow from them."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from longsuit_widget.analysis.value import CHANCE, POINTS
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.game import Move
from longsuit_widget.game.rules import MOST_PLAYERS

# Added to each sum of squares, or a few deals that happened to agree would look like certainty.
_DOUBT = 0.25


def z_among(comparisons: int) -> float:
    """The standard errors in a 95% margin that is to hold for so many comparisons at once."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


Z = z_among(1)


class ModelError(NamedTuple):
    """The standard errors that no number of deals takes away."""

    chance: float = 0.0
    """Where the trials leave the game wide open. It shrinks as they come to a certain end."""
    gap: float = 0.0
    """The same, between two moves."""
    anywhere: float = 0.0
    """Of chances and gaps alike, however the trials end."""


class SeatMove(NamedTuple):
    seat: int
    move: Move


class BestLine(NamedTuple):
    """A move, and the best play of both seats from there to the end of the round."""

    steps: tuple[SeatMove, ...]
    forced: float | None
    """The mover's share of the win at its end, or `None` if another round follows."""


class MoveTally:
    """Adds up each move's trials. Two moves are compared only on deals that both were tried on."""

    def __init__(
        self,
        moves: int,
        error: ModelError | None = None,
        lines: tuple[BestLine, ...] = (),
        *,
        exact: bool = False,
    ) -> None:
        self.deals = np.zeros((moves, moves), np.int64)
        """For each pair of moves. The diagonal has each move's own."""
        self.lines = lines
        """By move, if the position has been solved."""
        self.exact = exact
        """Its figures are those of the lines, and not of trials against someone who may slip."""
        self.verdict: int | None = None
        """The best move, once a review has said so. No later trial changes it."""
        self._error = error or ModelError()
        self._doubt = 0.0 if lines else _DOUBT
        self._points = np.zeros((moves, MOST_PLAYERS))
        self._openness = np.zeros((moves, MOST_PLAYERS))
        self._chances = np.zeros((2, moves, MOST_PLAYERS))  # their sum, and that of their squares
        self._leads = np.zeros((2, moves, moves, MOST_PLAYERS))

    def add(self, places: list[int], outlooks: Floats) -> None:
        chances = outlooks[:, :, CHANCE]
        self.compare(places, outlooks)
        self.deals[places, places] += len(outlooks)
        self._points[places] += outlooks[:, :, POINTS].sum(axis=0)
        self._openness[places] += 2 * np.sqrt(abs(chances * (1 - chances))).sum(axis=0)
        for row, power in enumerate((1, 2)):
            self._chances[row][places] += (chances**power).sum(axis=0)

    def compare(self, places: list[int], outlooks: Floats) -> None:
        """Add to the leads between these moves, and to nothing else."""
        chances, pairs = outlooks[:, :, CHANCE], np.ix_(places, places)
        leads = chances[:, :, None] - chances[:, None, :]
        self.deals[pairs] += len(outlooks) * ~np.eye(len(places), dtype=bool)
        for row, power in enumerate((1, 2)):
            self._leads[row][pairs] += (leads**power).sum(axis=0)

    def points(self) -> Floats:
        """By move and seat."""
        return self._points / self.deals.diagonal()[:, None]

    def chances(self) -> tuple[Floats, Floats]:
        """By move and seat: the mean, and the standard error of the sampling."""
        return self._mean_and_error(self._chances, self.deals.diagonal()[:, None])

    def leads(self) -> tuple[Floats, Floats]:
        """By move, other move and seat: how much better the first did, and the standard error."""
        return self._mean_and_error(self._leads, self.deals[:, :, None])

    def margins(self) -> Floats:
        """By move and seat: of the chance, for the sampling and the model's error together."""
        sampling, model = self.chances()[1], self._error.chance * self._how_open()
        margins: Floats = Z * np.sqrt(sampling**2 + model**2 + self._error.anywhere**2)
        return margins

    def gap_margins(self, comparisons: int | None = None) -> Floats:
        """The same, of the leads. By default it holds for all of a move's rivals at once."""
        if self.exact:
            return np.zeros(self._leads.shape[1:])
        z = z_among(len(self.deals) - 1 if comparisons is None else comparisons)
        how_open = self._how_open()
        model = self._error.gap * (how_open[:, None] + how_open[None]) / 2
        margins: Floats = np.hypot(z * self.leads()[1], Z * np.hypot(model, self._error.anywhere))
        margins[np.diag_indices(len(margins))] = 0
        return margins

    def best(self, seat: int) -> int:
        """The move that does least badly against its strongest rival."""
        if self.verdict is not None:
            return self.verdict
        return int(self.leads()[0][:, :, seat].min(axis=1).argmax())

    def _how_open(self) -> Floats:
        """By move and seat: from 0 if every trial was decided to 1 if each was even."""
        how_open = self._openness / self.deals.diagonal()[:, None]
        how_open[[place for place, line in enumerate(self.lines) if line.forced is not None]] = 0
        return how_open

    def _mean_and_error(self, sums: Floats, count: Integers) -> tuple[Floats, Floats]:
        mean = sums[0] / count
        return mean, np.sqrt(np.maximum(sums[1] - count * mean**2, 0) + self._doubt) / count
