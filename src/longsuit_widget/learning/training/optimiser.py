"""Adam, run along the principal axes of each matrix's gradients (SOAP: Vyas and others, 2024).

Hand-made features overlap a great deal, and plain Adam is slow to learn from their differences.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM, MEMORY = 0.9, 0.98
NEW_AXES_EVERY = 32  # steps


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor]) -> None:
        super().__init__(parameters, {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for parameter in group["params"]:
                gradient = parameter.grad.view(len(parameter), -1)
                change = _direction(self.state[parameter], gradient)
                parameter.sub_(change.view_as(parameter), alpha=group["lr"])


def _direction(state: dict[str, Any], gradient: Tensor) -> Tensor:
    rows, columns = gradient.shape
    if not state:
        state.update(step=0, mean=torch.zeros(rows, columns), square=torch.zeros(rows, columns))
        state.update(by_row=torch.zeros(rows, rows), by_column=torch.zeros(columns, columns))
    state["by_row"].lerp_(gradient @ gradient.T, 1 - MEMORY)
    state["by_column"].lerp_(gradient.T @ gradient, 1 - MEMORY)
    if state["step"] % NEW_AXES_EVERY == 0:
        # The axes come sorted by size, so each keeps about the mean square that it had.
        state["left"], state["right"] = _axes(state["by_row"]), _axes(state["by_column"])
    state["step"] += 1

    left, right = state["left"], state["right"]
    state["mean"].lerp_(gradient, 1 - MOMENTUM)
    state["square"].lerp_((left.T @ gradient @ right).square(), 1 - MEMORY)
    spread = (state["square"] / (1 - MEMORY ** state["step"])).sqrt() + 1e-8
    change: Tensor = left @ (left.T @ state["mean"] @ right / spread).clamp(-1, 1) @ right.T
    return change


def _axes(products: Tensor) -> Tensor:
    axes: Tensor = torch.linalg.eigh(products.double()).eigenvectors.float().contiguous()
    return axes
