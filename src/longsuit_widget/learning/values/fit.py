"""The value network in PyTorch, and its fitting by temporal differences, TD(λ)."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm.auto import trange

from longsuit_widget import compiled
from longsuit_widget.analysis.open_hands import FEATURES, SEATS
from longsuit_widget.analysis.value import CHANCE, POINTS, POINTS_UNIT, ValueNetwork
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import as_record
from longsuit_widget.bots.network.weights import shipped_record
from longsuit_widget.learning.training import curriculum
from longsuit_widget.learning.values import games
from longsuit_widget.learning.values.games import Positions

LAPSES = (0.02, 0.02, 0.1, 0.9)
HINDSIGHT = 0.85
RATE = 2e-3
MINIBATCH = 1024


class Valuer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.wide = nn.Linear(FEATURES, 192)
        self.deep = nn.Linear(192, 64)
        self.out = nn.Linear(64, 2 * SEATS)

    def forward(self, features: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
        """By seat: the logarithm of its chance, and its points."""
        said = self.out(relu(self.deep(relu(self.wide(features)))))
        odds, points = (half.gather(1, places.clamp(min=0)) for half in said.chunk(2, dim=1))
        return odds.masked_fill(places < 0, -1e4).log_softmax(1), POINTS_UNIT * points

    def export(self) -> ValueNetwork:
        return ValueNetwork(*(np.array(p.detach().numpy().T, order="C") for p in self.parameters()))


def fit(path: Path, steps: int, positions: int, seed: int) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    valuer = Valuer()
    average = AveragedModel(valuer, multi_avg_fn=get_ema_multi_avg_fn(0.9))
    optimiser = torch.optim.Adam(valuer.parameters(), fused=True)
    seen, known = Positions.with_room_for(positions), as_record(Knowledge())
    for step in trange(steps, unit="step", mininterval=5):
        rng = np.random.default_rng([seed, step])
        blanks, totals, targets, _ = curriculum.plan(positions // 8, 0, rng, curriculum.FOR_VALUES)
        lapses = rng.choice(LAPSES, totals.shape)
        count = compiled.run(
            games.gather, blanks, totals, targets, lapses, shipped_record(), known, seen, rng
        )
        optimiser.param_groups[0]["lr"] = RATE * (0.02 + 0.98 * (1 - step / steps))
        _improve(valuer, optimiser, seen, count, rng)
        average.update_parameters(valuer)
        if step % 20 == 0 or step == steps - 1:
            # Renaming is atomic, so a run that is killed here keeps its last file whole.
            saving = path.with_name(f"{path.stem}-saving.npz")
            np.savez(saving, **average.module.export()._asdict())  # type: ignore[operator]
            saving.replace(path)


def _improve(
    valuer: Valuer,
    optimiser: torch.optim.Optimizer,
    seen: Positions,
    count: int,
    rng: np.random.Generator,
) -> None:
    features, places, scored, *_ = (torch.from_numpy(column[:count]) for column in seen)
    with torch.no_grad():
        log_chances, points = valuer(features, places)
        said = torch.stack([log_chances.exp(), points], dim=1)
    wanted = torch.from_numpy(compiled.run(games.targets, seen, said.numpy(), HINDSIGHT))
    order = torch.from_numpy(rng.permutation(np.flatnonzero(seen.faithful[:count])))
    for rows in order.chunk(max(1, len(order) // MINIBATCH)):
        log_chances, points = valuer(features.index_select(0, rows), places[rows])
        surprise = -(wanted[rows, CHANCE] * log_chances).sum(1)
        counted = scored[rows, None] & (places[rows] >= 0)
        misses = ((points - wanted[rows, POINTS]) / POINTS_UNIT * counted).square().sum(1)
        optimiser.zero_grad()
        (surprise + 0.1 * misses).mean().backward()
        nn.utils.clip_grad_norm_(valuer.parameters(), 1.0)
        optimiser.step()
