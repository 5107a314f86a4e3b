"""Timing a bot so that a busy machine does not count against it."""

from longsuit_widget.study.league.family import Usage

TICK = 0.05
"""Seconds between the referee's looks at each bot."""
_LEAST_SHARE = 1 / 20


def charge(elapsed: float, before: Usage, after: Usage) -> float:
    """The seconds that count: those spent computing or asleep, but not waiting for a core."""
    # A far longer gap means that the referee itself was stopped, as when a laptop sleeps.
    elapsed = min(elapsed, 4 * TICK)
    computed = after.seconds - before.seconds
    if computed <= 0 and not after.held_up:
        return elapsed
    # Something always counts, so that every wait ends.
    return min(elapsed, max(computed, elapsed * _LEAST_SHARE))
