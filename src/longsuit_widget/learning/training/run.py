"""A training run: gather, improve, and save enough to go on exactly where it stopped."""

import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import ceil, inf
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from longsuit_widget import compiled
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import Records, as_record, as_records
from longsuit_widget.bots.network import Network
from longsuit_widget.game.arguments import is_number, whole_number
from longsuit_widget.learning.training import curriculum
from longsuit_widget.learning.training.curriculum import Syllabus
from longsuit_widget.learning.training.curve import Point, Watcher
from longsuit_widget.learning.training.learner import Learner, improve
from longsuit_widget.learning.training.optimiser import Soap
from longsuit_widget.learning.training.self_play import RIVAL, Experience, Rounds, gather

POOL_SIZE = 12
SAVE_EVERY = 30  # seconds
FEWEST_STEPS = 12  # of a run by the clock. Its steps are cut short to fit them in
# Until late in a match, a round moves the chance of winning it less than it decides a lone round.
MATCH_EMPHASIS = 1.7


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    steps: int = 2000
    minutes: float = inf
    """The run ends with its steps or its minutes, whichever are used up first."""
    choices: int = 65_536
    """Gathered in each step."""
    summary: int = 192
    move: int = 112
    deep: int = 48
    """With the two above, the widths of the layers. Those of the starting weights may be more."""
    rate: float = 2e-3
    hindsight: float = 0.5
    """How far an advantage trusts the real result over the critic (lambda)."""
    curiosity: float = 0.025
    """The reward for keeping options open (entropy), at the start."""

    def __post_init__(self) -> None:
        lowest = {"seed": 0, "steps": 1, "choices": 256, "summary": 1, "move": 1, "deep": 1}
        for name, least in lowest.items():
            vars(self)[name] = whole_number(name, getattr(self, name), least, 2**32)
        if not (is_number(self.minutes) and self.minutes > 0):
            raise ValueError(f"minutes must be a number above 0, not {self.minutes!r}")
        vars(self)["minutes"] = float(self.minutes)
        if not (0 < self.rate < inf and 0 <= self.hindsight <= 1 and 0 <= self.curiosity < inf):
            raise ValueError("rate must be above 0, hindsight from 0 to 1, and curiosity from 0 up")


def run(
    folder: Path,
    recipe: Recipe,
    syllabus: Syllabus,
    start: Network | None,
    until: int | None = None,
    *,
    shown: bool = True,
) -> list[Point]:
    """Train up to step `until` or to the recipe's end. `folder` gets `weights.npz`."""
    last = inf if until is None else whole_number("until", until, 1, 2**32)
    folder.mkdir(parents=True, exist_ok=True)  # a bad folder should fail before the work, not after
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # faster for so small a network, and the same on every run
    try:
        training = Training(folder, recipe, syllabus, start)
        by_clock = recipe.minutes < inf
        total, unit = (
            (ceil(60 * recipe.minutes), "seconds") if by_clock else (recipe.steps, "steps")
        )
        with Watcher(syllabus.title, total, unit, training.progress, shown=shown) as watcher:
            saved_at = monotonic()
            while training.progress < 1 and len(training.curve) < last:
                training.step()
                watcher.show(training.progress, training.curve)
                if monotonic() > saved_at + SAVE_EVERY:
                    training.save()
                    saved_at = monotonic()
            training.save()
            watcher.draw(training.curve)
    finally:
        torch.set_num_threads(threads)
    return training.curve


class Training:
    """All that a run has learned so far. It takes up the folder's checkpoint, if there is one."""

    def __init__(
        self, folder: Path, recipe: Recipe, syllabus: Syllabus, start: Network | None
    ) -> None:
        self.folder, self.recipe, self.syllabus = folder, recipe, syllabus
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(recipe.seed)
            self.learner = Learner(recipe.summary, recipe.move, recipe.deep, start)
        self.average = AveragedModel(self.learner, multi_avg_fn=get_ema_multi_avg_fn(0.9))
        self.optimiser = Soap(self.learner.parameters())
        self.pool: Records = as_records(self.learner.export())  # itself, then earlier selves
        self.curve: list[Point] = []
        self.identity = asdict(recipe) | {
            "games": syllabus.title,
            "start": start and zlib.crc32(b"".join(each.tobytes() for each in start)),
        }
        if (folder / "checkpoint.pt").exists():
            self._resume(torch.load(folder / "checkpoint.pt"))
        self.seen, self.known = Experience.with_room_for(recipe.choices), as_record(Knowledge())
        rng = np.random.default_rng(0)
        self._gather(curriculum.plan(syllabus, 0, 0, rng), 0, rng)  # compiles, off the clock

    @property
    def minutes(self) -> float:
        return self.curve[-1].minutes if self.curve else 0.0

    @property
    def progress(self) -> float:
        return max(len(self.curve) / self.recipe.steps, self.minutes / self.recipe.minutes)

    def step(self) -> None:
        recipe, began, before = self.recipe, monotonic(), self.progress
        rng = np.random.default_rng([recipe.seed, len(self.curve)])
        rounds = curriculum.plan(self.syllabus, recipe.choices // 8, len(self.pool) - 1, rng)
        count = 0
        for count in self._gathering(rounds, rng):
            if count >= recipe.choices or monotonic() > began + 60 * recipe.minutes / FEWEST_STEPS:
                break

        if count:
            # Stride less while the critic is new, towards the end, and on little evidence.
            stride = min(1, (len(self.curve) + 1) / 5) * max(0.02, 1 - before)
            self.optimiser.param_groups[0]["lr"] = (
                recipe.rate * stride * min(1, count / 8192) ** 0.5
            )
            emphasis = np.where(rounds.targets[self.seen.game[:count]], MATCH_EMPHASIS, 1)
            improve(
                self.learner,
                self.optimiser,
                self.seen,
                torch.from_numpy(emphasis.astype(np.float32)),
                hindsight=recipe.hindsight,
                curiosity=recipe.curiosity * (1 - 0.85 * before),
                rng=rng,
            )
        self.average.update_parameters(self.learner)
        self.curve.append(_point(self.minutes + (monotonic() - began) / 60, count, rounds))
        self.pool[0] = as_records(self.learner.export())[0]
        if int(40 * self.progress) > int(40 * before):
            self.pool = np.concatenate([self.pool[:1], self.pool[:POOL_SIZE]])

    def _gathering(self, rounds: Rounds, rng: np.random.Generator) -> Iterator[int]:
        """Play a few rounds at a time, since compiled code heeds neither a clock nor Ctrl-C."""
        few, count = max(1, 4000 // (15 + self.syllabus.rival.cost)), 0
        for first in range(0, len(rounds.states), few):
            yield (count := self._gather(rounds, count, rng, first, first + few))

    def _gather(
        self, rounds: Rounds, count: int, rng: np.random.Generator, first: int = 0, end: int = 0
    ) -> int:
        rival, end = self.syllabus.rival, min(end, len(rounds.states))
        return compiled.run(
            gather, rounds, first, end, self.pool, rival, self.known, self.seen, count, rng
        )

    def _parts(self) -> dict[str, Any]:
        return {"learner": self.learner, "average": self.average, "optimiser": self.optimiser}

    def _resume(self, saved: dict[str, Any]) -> None:
        if saved["recipe"] != self.identity:
            raise ValueError(f"{self.folder} holds a run with another recipe: {saved['recipe']}")
        for name, part in self._parts().items():
            part.load_state_dict(saved[name])
        self.pool = saved["pool"].numpy().view(self.pool.dtype)
        self.curve = [Point(*point) for point in saved["curve"]]

    def save(self) -> None:
        """Renaming is atomic, so a run that is killed here keeps its last files whole."""
        folder, parts = self.folder, self._parts()
        np.savez(folder / "saving.npz", **parts["average"].module.export()._asdict())
        (folder / "saving.npz").replace(folder / "weights.npz")
        saved = {name: part.state_dict() for name, part in parts.items()}
        saved |= {"recipe": self.identity, "curve": [*map(tuple, self.curve)]}
        saved["pool"] = torch.from_numpy(self.pool.view(np.uint8))
        torch.save(saved, folder / "saving.pt")
        (folder / "saving.pt").replace(folder / "checkpoint.pt")


def _point(minutes: float, choices: int, rounds: Rounds) -> Point:
    """Of the rounds that were played, those count in which the learner met only the rival."""
    met = ~np.isnan(rounds.shares) & (rounds.seats[:, 1:] == RIVAL).all(axis=1)
    fair = 1 / rounds.states["players"][met]
    return Point(minutes, choices, len(fair), float(rounds.shares[met].sum()), float(fair.sum()))
