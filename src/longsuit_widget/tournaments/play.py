"""Playing a tournament: its arguments, and the gathering of its games."""

import reprlib
from collections.abc import Mapping, Sequence
from contextlib import closing

import numpy as np

from longsuit_widget.analysis.display.progress import progress_bar
from longsuit_widget.bots import Bot
from longsuit_widget.bots.contract import check_bot, name_of
from longsuit_widget.bots.lineup import can_compile
from longsuit_widget.bots.runner.printing import Printout, caught
from longsuit_widget.game import Rules
from longsuit_widget.game.arguments import true_or_false, whole_number
from longsuit_widget.game.chance import seed_or_entropy
from longsuit_widget.game.rules import MOST_PLAYERS, rules_or_default
from longsuit_widget.tournaments.built_in import CompiledSchedule
from longsuit_widget.tournaments.in_python import PythonSchedule
from longsuit_widget.tournaments.results import Tournament
from longsuit_widget.tournaments.schedule import Schedule
from longsuit_widget.tournaments.workers import compiled_batches, python_batches

MOST_GAMES = 100_000_000


def tournament(
    bots: Sequence[Bot] | Mapping[str, Bot],
    rules: Rules | None = None,
    games: int = 1000,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Tournament:
    """Seat two to six bots together for so many games: whole matches, if the rules have a target.

    Each deal is played once with each bot in each seat, so `games` is rounded up to a multiple of
    the number of bots. `workers` is how many cores to use, and -1 is all. By default, built-in bots
    use all and your own play in this process. Inside `joblib.parallel_config(backend="dask")` the
    work goes to that cluster. For a given seed the result does not depend on either.
    """
    names, seated = _entrants(bots)
    rules = rules_or_default(rules)
    rules.check_players(len(seated))
    deals = -(-whole_number("games", games, 1, MOST_GAMES) // len(seated))
    if workers not in (None, -1):
        workers = whole_number("workers", workers, 1, 10_000)
    shown = true_or_false("progress", progress)
    plan = seated, names, rules, deals, seed_or_entropy(seed)
    schedule: Schedule
    if all(map(can_compile, seated)):
        batches = compiled_batches(schedule := CompiledSchedule(*plan), workers)
    else:
        batches = python_batches(schedule := PythonSchedule(*plan), workers)

    shares = np.empty((deals * len(seated), len(seated)), np.float32)
    points = np.empty(shares.shape, np.int32)
    traces, done = [], 0
    bar = progress_bar(len(shares), "games", shown=shown)
    with bar, caught(Printout(echo=True)), closing(batches):
        for batch in batches:
            start, done = done, done + len(batch.shares)
            shares[start:done], points[start:done] = batch.shares, batch.points
            traces.append(batch.trace)
            bar.update(done - start)
    return Tournament(schedule, shares, points, traces)


def _entrants(bots: Sequence[Bot] | Mapping[str, Bot]) -> tuple[list[str], list[Bot]]:
    if not isinstance(bots, list | tuple | Mapping) or not 2 <= len(bots) <= MOST_PLAYERS:
        raise ValueError(
            f"bots must be a list or a dict of 2 to {MOST_PLAYERS} bots, not {reprlib.repr(bots)}"
        )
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
