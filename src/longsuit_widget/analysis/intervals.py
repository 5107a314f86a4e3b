"""Every margin and interval in this package is at 95%."""

from statistics import NormalDist


def z_among(comparisons: int) -> float:
    """The standard errors in a margin that is to hold for so many comparisons at once."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


Z = z_among(1)
