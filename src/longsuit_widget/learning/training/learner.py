"""The network in PyTorch, its critic, and one step of proximal policy optimisation (PPO)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, relu

from longsuit_widget import compiled
from longsuit_widget.bots.network import Network
from longsuit_widget.bots.network.features import MOVE_FEATURES, POSITION_FEATURES
from longsuit_widget.learning.training.self_play import SECRET_FEATURES, Experience, advantages

CLIP = 0.2
MINIBATCH = 2048


class Learner(nn.Module):
    """The layers of `bots.network`, and a critic that also sees the hidden cards.

    Most of a round's result is luck. A critic that can see the luck takes it out of the
    advantages, so the policy learns from fewer games. The policy never gets its inputs.
    """

    def __init__(self, summary: int, move: int, deep: int) -> None:
        super().__init__()
        self.position = nn.Linear(POSITION_FEATURES, summary)
        self.context = nn.Linear(summary, move)
        self.move = nn.Linear(MOVE_FEATURES, move, bias=False)
        self.deep = nn.Linear(move, deep)
        self.score = nn.Linear(deep, 1)
        self.outlook = nn.Linear(summary, 32)
        self.value = nn.Linear(32, 1)
        self.critic = nn.Sequential(
            nn.Linear(summary + SECRET_FEATURES, 64),
            nn.ReLU(),
            nn.Linear(64, 32),
            nn.ReLU(),
            nn.Linear(32, 1),
        )
        self.score.weight.data *= 0.1

    def criticise(self, summary: Tensor, secrets: Tensor) -> Tensor:
        judged: Tensor = self.critic(torch.cat([summary, secrets], dim=1))
        return judged[:, 0]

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
            name.replace(".weight", "").replace(".", "_"): np.array(tensor.numpy().T, order="C")
            for name, tensor in self.state_dict().items()
        }
        return Network(*(arrays[name] for name in Network._fields))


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
    with torch.no_grad():
        values = torch.cat([
            learner.criticise(relu(learner.position(positions[rows])), secrets[rows]).sigmoid()
            for rows in torch.arange(count).split(MINIBATCH)
        ])  # fmt: skip
    gains = torch.from_numpy(compiled.run(advantages, seen, values.numpy(), hindsight))
    targets = (values + gains).clamp(0, 1)
    gains *= emphasis
    gains = (gains - gains.mean()) / gains.std()

    for rows in torch.from_numpy(rng.permutation(count)).chunk(max(1, count // MINIBATCH)):
        counts = move_count[rows]
        owner = torch.repeat_interleave(counts)
        starts = counts.cumsum(0) - counts
        candidates = (first_move[rows] - starts)[owner] + torch.arange(len(owner))

        summary = relu(learner.position(positions.index_select(0, rows)))
        log_chances = learner.log_chances(summary, moves.index_select(0, candidates), owner)
        ratio = (log_chances[starts + chosen[rows]] - log_chance[rows]).exp()
        gain = torch.minimum(ratio * gains[rows], ratio.clamp(1 - CLIP, 1 + CLIP) * gains[rows])
        entropy = -(log_chances.exp() * log_chances).sum() / len(rows)
        critic = learner.criticise(summary, secrets.index_select(0, rows))
        value = learner.value(relu(learner.outlook(summary)))[:, 0]
        errors = sum(
            binary_cross_entropy_with_logits(each, targets[rows]) for each in (critic, value)
        )

        optimiser.zero_grad()
        torch.autograd.backward(2 * errors - gain.mean() - curiosity * entropy)
        nn.utils.clip_grad_norm_(learner.parameters(), 1.0)
        optimiser.step()
