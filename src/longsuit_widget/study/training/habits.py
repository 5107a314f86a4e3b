"""Fits `analysis.habits.COEFFICIENTS`: `python -m longsuit_widget.study.training.habits`."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from longsuit_widget import bots
from longsuit_widget.analysis import habits
from longsuit_widget.belief.inference import hidden_from
from longsuit_widget.belief.knowledge import held
from longsuit_widget.belief.sight import from_view
from longsuit_widget.game import Game, Rules
from longsuit_widget.game.masks import rank_mask
from longsuit_widget.learning.training.curriculum import house_rules

# The others keep it sensible about histories that no Champion would leave.
PLAYERS: dict[bots.Bot, int] = {bots.Champion(): 48, bots.level(5.5): 1, bots.level(2): 1}
TABLES = [(Rules(), 2), (Rules(), 2), (Rules(), 3), (Rules(), 4), (Rules.action(), 0), (None, 0)]
_POSITIONS_A_GAME = 4
_BALANCING_ROUNDS = 8


class Evidence(NamedTuple):
    slots: Tensor
    """A row for each hidden card in a hand, like the two below."""
    signs: Tensor
    hand: Tensor
    position: Tensor
    """A row for each hidden hand, like the one below."""
    truth: Tensor
    hidden: Tensor
    """A row for each position, like the rest."""
    stock: Tensor
    stock_size: Tensor
    twos: Tensor


def positions(games: int) -> Iterator[Game]:
    for seed in range(games):
        rng = Random(seed)
        rules, players = TABLES[seed % len(TABLES)]
        rules = rules or house_rules(np.random.default_rng(seed))
        game = Game(rules, players or rng.randint(2, 4), rng.getrandbits(64))
        seats = rng.choices(list(PLAYERS), list(PLAYERS.values()), k=game.players)
        while not game.over:
            game.play(seats[game.turn](game.view(), rng))
        yield from (game.replay(rng.randrange(len(game.moves))) for _ in range(_POSITIONS_A_GAME))


def gather(games: int) -> Evidence:
    rows: dict[str, list[Any]] = {name: [] for name in Evidence._fields}
    for number, game in enumerate(positions(games)):
        view = game.view()
        sight, known = from_view(view)
        for seat in set(range(game.players)) - {view.seat}:
            rows["slots"] += list(held(known, seat))
            rows["signs"] += list(habits.signs(view, known, seat))
            rows["hand"] += [len(rows["truth"])] * view.counts[seat]
            rows["position"].append(number)
            rows["truth"].append(habits.by_card(game.hands[seat].mask))
        rows["hidden"].append(habits.by_card(hidden_from(sight, view.seat)))
        rows["stock"].append(habits.by_card(known.drawable))
        rows["stock_size"].append([float(view.stock_size)])
        rows["twos"].append(habits.by_card(sight.draw_twos))
    tensors = (torch.tensor(np.array(column)) for column in rows.values())
    return Evidence(*(each.float() if each.is_floating_point() else each for each in tensors))


def log_loss(coefficients: Tensor, seen: Evidence) -> Tensor:
    """Of `habits.corrected` and then `inference.chances_of`, for every position at once."""
    of_slot, eights = seen.position[seen.hand], torch.tensor(habits.by_card(rank_mask(7))).float()
    plain_trust, eight_trust, eight, two = (seen.signs @ coefficients).T[:, :, None]
    trust = habits.MOST_TRUST * torch.where(eights > 0, eight_trust, plain_trust).sigmoid()
    powers = trust * seen.slots.clamp(min=1e-9).log()
    powers = powers + seen.signs[:, :1] * (eight * eights + two * seen.twos[of_slot])
    slots, scale = powers.exp() * (seen.slots > 0), seen.hidden

    def shares(rows: Tensor) -> Tensor:
        return rows / rows.sum(1, keepdim=True).clamp(min=1e-9)

    for _ in range(_BALANCING_ROUNDS):
        in_slots = shares(slots * scale[of_slot])
        in_all = (seen.stock_size * shares(seen.stock * scale)).index_add(0, of_slot, in_slots)
        scale = scale / (in_all + 1e-6)
    in_hands = torch.zeros_like(seen.truth).index_add(0, seen.hand, in_slots)
    chances = (in_hands / (in_all + 1e-6)[seen.position]).clamp(1e-4, 1 - 1e-4)
    return torch.nn.functional.binary_cross_entropy(chances, seen.truth) * 52


def fit(games: int = 2400, steps: int = 80) -> Tensor:
    torch.set_num_threads(1)
    seen, coefficients = gather(games), torch.zeros(habits.COEFFICIENTS.shape, requires_grad=True)
    optimiser = torch.optim.LBFGS([coefficients], max_iter=steps, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = log_loss(coefficients, seen) + 1e-4 * coefficients.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return coefficients.detach()


if __name__ == "__main__":
    print(np.array2string(fit().numpy(), precision=2, separator=", ", suppress_small=True))
