"""A training run: gather, improve, and save enough to go on exactly where it stopped."""

from dataclasses import asdict, dataclass
from math import inf
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm.auto import trange

from longsuit_widget import compiled
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import as_record, as_records
from longsuit_widget.game.arguments import whole_number
from longsuit_widget.learning.training import curriculum
from longsuit_widget.learning.training.learner import Learner, improve
from longsuit_widget.learning.training.self_play import Experience, gather

POOL_SIZE = 12
SAVE_EVERY = 20
# Until late in a match, a round moves the chance of winning it less than it decides a lone round.
MATCH_EMPHASIS = 1.7


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    steps: int = 2000
    choices: int = 65_536
    """Gathered in each step."""
    summary: int = 160
    move: int = 96
    deep: int = 48
    """With the two above, the widths of the layers."""
    rate: float = 1.5e-3
    hindsight: float = 0.5
    """How far an advantage trusts the real result over the critic (lambda)."""
    curiosity: float = 0.02
    """The reward for keeping options open (entropy), at the start."""

    def __post_init__(self) -> None:
        lowest = {"seed": 0, "steps": 1, "choices": 256, "summary": 1, "move": 1, "deep": 1}
        for name, least in lowest.items():
            whole_number(name, getattr(self, name), least, 2**32)
        if not (0 < self.rate < inf and 0 <= self.hindsight <= 1 and 0 <= self.curiosity < inf):
            raise ValueError("rate must be above 0, hindsight from 0 to 1, and curiosity from 0 up")


def train(folder: Path, recipe: Recipe, until: int | None = None) -> Path:
    """Train up to step `until` or to the recipe's end, and give the path of the weights."""
    last = (
        recipe.steps if until is None else min(whole_number("until", until, 1, 2**32), recipe.steps)
    )
    folder.mkdir(parents=True, exist_ok=True)  # a bad folder should fail before the work, not after
    torch.set_num_threads(1)  # faster for so small a network, and the same on every run
    torch.manual_seed(recipe.seed)
    learner = Learner(recipe.summary, recipe.move, recipe.deep)
    average = AveragedModel(learner, multi_avg_fn=get_ema_multi_avg_fn(0.95))
    optimiser = torch.optim.Adam(learner.parameters(), fused=True)
    parts: dict[str, Any] = {"learner": learner, "average": average, "optimiser": optimiser}
    pool, done = as_records(learner.export()), 0

    checkpoint, weights = folder / "checkpoint.pt", folder / "weights.npz"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        if saved["recipe"] != asdict(recipe):
            raise ValueError(f"{folder} holds a run with another recipe: {saved['recipe']}")
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        pool, done = saved["pool"].numpy().view(pool.dtype), saved["done"]

    seen, known = Experience.with_room_for(recipe.choices), as_record(Knowledge())
    for step in trange(done, last, initial=done, total=last, unit="step", mininterval=5):
        rng = np.random.default_rng([recipe.seed, step])
        pool[0] = as_records(learner.export())[0]
        if step % max(1, recipe.steps // 40) == 0:
            pool = np.concatenate([pool[:1], pool[:POOL_SIZE]])
        rounds = curriculum.plan(recipe.choices // 8, len(pool) - 1, rng)
        count = compiled.run(gather, *rounds, pool, known, seen, rng)

        left = 1 - step / recipe.steps
        optimiser.param_groups[0]["lr"] = recipe.rate * (0.02 + 0.98 * left)
        emphasis = np.where(rounds.targets[seen.game[:count]], MATCH_EMPHASIS, 1)
        improve(
            learner,
            optimiser,
            seen,
            torch.from_numpy(emphasis.astype(np.float32)),
            hindsight=recipe.hindsight,
            curiosity=recipe.curiosity * (0.15 + 0.85 * left),
            rng=rng,
        )
        average.update_parameters(learner)

        if (step + 1) % SAVE_EVERY == 0 or step + 1 == last:
            # Renaming is atomic, so a run that is killed here keeps its last files whole.
            np.savez(folder / "saving.npz", **parts["average"].module.export()._asdict())
            (folder / "saving.npz").replace(weights)
            saved = {name: part.state_dict() for name, part in parts.items()}
            saved |= {"recipe": asdict(recipe), "done": step + 1}
            torch.save(
                saved | {"pool": torch.from_numpy(pool.view(np.uint8))}, folder / "saving.pt"
            )
            (folder / "saving.pt").replace(checkpoint)
    return weights
