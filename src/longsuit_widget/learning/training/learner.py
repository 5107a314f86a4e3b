"""The network in PyTorch, its critic, and one step of proximal policy optimisation (PPO)."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss, relu

from longsuit_widget import compiled
from longsuit_widget.bots.network import Network
from longsuit_widget.bots.network.features import MOVE_FEATURES, POSITION_FEATURES
from longsuit_widget.learning.training.self_play import (
    PRICE,
    SECRET_FEATURES,
    WIN,
    Experience,
    advantages,
)

CLIP = 0.2
MINIBATCHES, FEWEST_ROWS = 16, 256
ROWS_AT_ONCE = 4096  # that the critic judges


class Learner(nn.Module):
    """The layers of `bots.network`, and a critic that also sees the hidden cards.

    Most of a round's result is luck. A critic that can see the luck takes it out of the
    advantages, so the policy learns from fewer games. The policy never gets its inputs.
    """

    def __init__(self, summary: int, move: int, deep: int, start: Network | None = None) -> None:
        super().__init__()
        outlook = 32
        if start:
            summary, move = max(summary, len(start.context)), max(move, len(start.deep))
            deep, outlook = max(deep, len(start.score)), len(start.value)
        self.position = nn.Linear(POSITION_FEATURES, summary)
        self.context = nn.Linear(summary, move)
        self.move = nn.Linear(MOVE_FEATURES, move, bias=False)
        self.deep = nn.Linear(move, deep)
        self.score = nn.Linear(deep, 1)
        self.outlook = nn.Linear(summary, outlook)
        self.value = nn.Linear(outlook, 1)
        self.critic = nn.Sequential(
            nn.Linear(summary + SECRET_FEATURES, 80),
            nn.ReLU(),
            nn.Linear(80, 32),
            nn.ReLU(),
            nn.Linear(32, 2),
        )
        self.score.weight.data *= 0.1
        if start:
            self._adopt(start)

    @torch.no_grad()
    def _adopt(self, network: Network) -> None:
        """Start from these weights. Any units that they lack have no say at first."""
        for name, tensor in self.state_dict().items():
            if (field := _field(name)) in Network._fields:
                given = torch.from_numpy(getattr(network, field).T)
                tensor[: len(given)] = 0
                tensor[tuple(map(slice, given.shape))] = given

    def judge(self, summary: Tensor, secrets: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The log-odds of winning without the secrets and with them, and the prices yet to pay."""
        value = self.value(relu(self.outlook(summary)))[:, 0]
        critic = self.critic(torch.cat([summary, secrets], dim=1))
        return value, value.detach() + critic[:, WIN], critic[:, PRICE] / 10

    def log_chances(self, summary: Tensor, moves: Tensor, owner: Tensor) -> Tensor:
        """For each move, among the moves of its own choice. `owner` says which choice that is."""
        hidden = relu(self.move(moves) + self.context(summary).index_select(0, owner))
        scores: Tensor = self.score(relu(self.deep(hidden)))[:, 0]
        zeros = torch.zeros(len(summary))
        best = zeros.scatter_reduce(0, owner, scores.detach(), "amax", include_self=False)
        scores = scores - best[owner]
        return scores - zeros.index_add(0, owner, scores.exp()).log().index_select(0, owner)

    def export(self) -> Network:
        arrays = {
            _field(name): np.array(tensor.numpy().T, order="C")
            for name, tensor in self.state_dict().items()
        }
        return Network(*(arrays[name] for name in Network._fields))


def _field(parameter: str) -> str:
    return parameter.replace(".weight", "").replace(".", "_")


@contextmanager
def _precision(precision: str) -> Iterator[None]:
    """At "medium", a processor that has bfloat16 multiplies matrices twice as fast with it."""
    usual = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision(precision)
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(usual)


@_precision("medium")
def improve(
    learner: Learner,
    optimiser: torch.optim.Optimizer,
    seen: Experience,
    emphasis: Tensor,
    *,
    hindsight: float,
    curiosity: float,
    rng: np.random.Generator,
) -> None:
    """One pass over the experience. `emphasis` weighs each choice, and says how many there are."""
    count = len(emphasis)
    positions, secrets, moves, first_move, move_count, chosen, log_chance, *_ = map(
        torch.from_numpy, seen
    )
    values = torch.empty(count, 2)
    with torch.no_grad():
        for first in range(0, count, ROWS_AT_ONCE):
            part = slice(first, min(first + ROWS_AT_ONCE, count))
            _, odds, to_pay = learner.judge(relu(learner.position(positions[part])), secrets[part])
            values[part, WIN], values[part, PRICE] = odds.sigmoid(), to_pay
    gains = torch.from_numpy(compiled.run(advantages, seen, values.numpy(), hindsight))
    wins, prices = (values + gains).unbind(dim=1)
    wins, gains = wins.clamp(0, 1), gains.sum(dim=1) * emphasis
    gains = (gains - gains.mean()) / (gains.std(correction=0) + 1e-6)

    order = torch.from_numpy(rng.permutation(count))
    for rows in order.chunk(min(MINIBATCHES, 1 + count // FEWEST_ROWS)):
        counts = move_count[rows]
        owner = torch.repeat_interleave(counts)
        starts = counts.cumsum(0) - counts
        candidates = (first_move[rows] - starts)[owner] + torch.arange(len(owner))

        summary = relu(learner.position(positions.index_select(0, rows)))
        log_chances = learner.log_chances(summary, moves.index_select(0, candidates), owner)
        ratio = (log_chances[starts + chosen[rows]] - log_chance[rows]).exp()
        gain = torch.minimum(ratio * gains[rows], ratio.clamp(1 - CLIP, 1 + CLIP) * gains[rows])
        entropy = -(log_chances.exp() * log_chances).sum() / len(rows)
        *both, to_pay = learner.judge(summary, secrets.index_select(0, rows))
        errors = sum(binary_cross_entropy_with_logits(each, wins[rows]) for each in both)
        errors += 4 * mse_loss(to_pay, prices[rows])

        optimiser.zero_grad()
        torch.autograd.backward(2 * errors - gain.mean() - curiosity * entropy)
        nn.utils.clip_grad_norm_(learner.parameters(), 1.0)
        with _precision("highest"):
            optimiser.step()
