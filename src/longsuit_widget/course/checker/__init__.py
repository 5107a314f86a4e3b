"""Trying a bot in many positions, and explaining the first that it gets wrong."""

import time
from dataclasses import replace
from math import inf
from random import Random

from longsuit_widget.bots import Bot
from longsuit_widget.bots.contract import name_of
from longsuit_widget.course.checker.diagnosis import fault_in, fault_of_form
from longsuit_widget.course.checker.positions import positions_for
from longsuit_widget.course.checker.report import Report
from longsuit_widget.game import Rules
from longsuit_widget.game.arguments import is_number, true_or_false, whole_number
from longsuit_widget.game.chance import seed_or_entropy

__all__ = ["Report", "check"]

USUAL_POSITIONS = 1500
FEW_POSITIONS = 100
PATIENCE = 2.0  # seconds, after which a slow bot is spared all but one of each rare position


def check(
    bot: Bot,
    *,
    rules: Rules | None = None,
    players: int | None = None,
    positions: int | None = None,
    seconds: float = 2.0,
    repeatable: bool = True,
    seed: int = 0,
) -> Report:
    """Ask the bot for a move in many positions, the rare ones first. The report is true if it
    always answers legally, within `seconds`, and the same way when asked again with the same luck.

    By default it meets several sets of rules with two to four players, in as many `positions` as
    about two seconds allow.
    """
    if not (is_number(seconds) and 0 < seconds < inf):
        raise ValueError(f"seconds must be a finite number above 0, not {seconds!r}")
    repeatable, seed = true_or_false("repeatable", repeatable), seed_or_entropy(seed)
    most = USUAL_POSITIONS if positions is None else whole_number("positions", positions, 1, 10**7)
    trials = positions_for(rules, players, Random(seed))
    report = Report(name_of(bot))
    if fault := fault_of_form(bot):
        return replace(report, fault=fault)

    deadline = time.monotonic() + (PATIENCE if positions is None else inf)
    for number, position in zip(range(most), trials, strict=False):
        if not position.essential and time.monotonic() > deadline:
            return replace(report, positions=number, hurried=number < FEW_POSITIONS)
        luck = f"bot {number} of {seed}"
        if fault := fault_in(bot, position.game.view(), luck, seconds, repeatable):
            return Report(report.name, number, fault, position.game.copy(), position.about, luck)
    return replace(report, positions=most)
