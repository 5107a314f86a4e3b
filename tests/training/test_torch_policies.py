"""A policy written in PyTorch can be seated as it is."""

import pytest
import torch

from longsuit_widget import check, policy_bot
from longsuit_widget.learning.environments.observation import SHORT


@pytest.mark.parametrize(
    ("policy", "sample"),
    [
        (lambda observation: torch.zeros(70, requires_grad=True), False),
        (torch.nn.Linear(SHORT, 70).double(), True),
    ],
)
def test_each_kind_of_policy_makes_a_sound_bot(policy, sample):
    assert check(policy_bot(policy, sample=sample), positions=30, seconds=60)
