"""Which bot is stronger, and how sure can we be?"""

import reprlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pickle import PicklingError

import joblib
import numpy as np
from tqdm.auto import tqdm

from longsuit_widget.bots import Bot
from longsuit_widget.bots.contract import check_bot, name_of
from longsuit_widget.game import Rules
from longsuit_widget.game.arguments import true_or_false, whole_number
from longsuit_widget.game.chance import seed_or_entropy
from longsuit_widget.game.rules import rules_or_default
from longsuit_widget.tournaments.built_in import CompiledSchedule, style_of
from longsuit_widget.tournaments.by_view import BotError, PythonSchedule
from longsuit_widget.tournaments.results import Tournament

__all__ = ["BotError", "Tournament", "tournament"]

MOST_GAMES = 100_000_000
_UNSENDABLE = (
    "A bot cannot be sent to another process: it holds something that cannot be pickled, such as "
    "a lock, an open file or a widget. Pass workers=1 to play in this process."
)


def tournament(
    bots: Sequence[Bot] | Mapping[str, Bot],
    rules: Rules | None = None,
    games: int = 1000,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Tournament:
    """Seat two to four bots together for so many games: whole matches, if the rules have a target.

    Each deal is played once with each bot in each seat, so `games` is rounded up to a multiple of
    the number of bots. `workers` is how many cores to use, by default all; inside
    `joblib.parallel_config(backend="dask")` the work goes to that cluster. For a given seed the
    result does not depend on either.
    """
    names, seated = _entrants(bots)
    deals = -(-whole_number("games", games, 1, MOST_GAMES) // len(seated))
    jobs = -1 if workers in (None, -1) else whole_number("workers", workers, 1, 10_000)
    hidden = not true_or_false("progress", progress)
    compiled = all(style_of(bot) for bot in seated)
    schedule = (CompiledSchedule if compiled else PythonSchedule)(
        seated, names, rules_or_default(rules), deals, seed_or_entropy(seed)
    )

    shares = np.empty((deals * len(seated), len(seated)), np.float32)
    points = np.empty(shares.shape, np.int32)
    batches = range(0, deals, schedule.batch_size)
    # Compiled code releases the interpreter's lock, so threads are enough for it.
    parallel = joblib.Parallel(
        min(jobs, len(batches)) if len(batches) > 1 else 1,
        prefer="threads" if compiled else None,
        return_as="generator",
    )
    with tqdm(total=len(shares), unit=" games", delay=0.5, leave=False, disable=hidden) as bar:
        results = parallel(joblib.delayed(schedule.play)(first) for first in batches)
        try:
            done = 0
            for result in results:
                # Returned, not raised, so that it is the first in order and not the first in time.
                if isinstance(result, BotError):
                    raise result
                start, done = done, done + len(result.shares)
                shares[start:done], points[start:done] = result
                bar.update(done - start)
        except BaseException as error:
            schedule.stop[0] = 1
            # This makes joblib stop its workers. Closing would too, but warns of the lost work.
            with suppress(type(error)):
                results.throw(error)
            if isinstance(error, PicklingError):
                raise TypeError(_UNSENDABLE) from error
            raise
    return Tournament(schedule, shares, points)


def _entrants(bots: Sequence[Bot] | Mapping[str, Bot]) -> tuple[list[str], list[Bot]]:
    if not isinstance(bots, list | tuple | Mapping) or not 2 <= len(bots) <= 4:
        raise ValueError(f"bots must be a list or a dict of 2 to 4 bots, not {reprlib.repr(bots)}")
    seated = [check_bot(bot) for bot in (bots.values() if isinstance(bots, Mapping) else bots)]
    names = [*map(str, bots)] if isinstance(bots, Mapping) else [*map(name_of, seated)]
    return _told_apart(names), seated


def _told_apart(names: list[str]) -> list[str]:
    """Number the names that occur twice. That can make a new pair, with one given as "A (1)"."""
    while len(set(names)) < len(names):
        names = [
            f"{name} ({names[:place].count(name) + 1})" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        ]
    return names
