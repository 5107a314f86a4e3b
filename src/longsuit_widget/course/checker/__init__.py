"""Trying a bot in many positions, and explaining the first that it gets wrong."""

import time
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

from longsuit_widget.bots import Bot
from longsuit_widget.bots.contract import name_of
from longsuit_widget.bots.runner.lines import variable_for
from longsuit_widget.course.checker.diagnosis import diagnose, diagnose_form
from longsuit_widget.course.checker.positions import positions_for
from longsuit_widget.course.checker.report import Report
from longsuit_widget.course.checker.spelling import misspelling_in
from longsuit_widget.game import Game, Rules
from longsuit_widget.game.arguments import is_number, true_or_false, whole_number
from longsuit_widget.game.chance import seed_or_entropy

__all__ = ["Report", "check"]

USUAL_POSITIONS = 1500
FEW_POSITIONS = 100
MOST_POSITIONS = 10**7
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
    about two seconds allow. Give `rules` or `players` to try it under any others.
    """
    if not (is_number(seconds) and 0 < seconds < inf):
        raise ValueError(f"seconds must be a finite number above 0, not {seconds!r}")
    repeatable, seed = true_or_false("repeatable", repeatable), seed_or_entropy(seed)
    wanted = USUAL_POSITIONS if positions is None else positions
    most = whole_number("positions", wanted, 1, MOST_POSITIONS)
    trials = positions_for(rules, players, Random(seed))
    report = Report(name_of(bot), spelling=misspelling_in(bot))
    if fault := diagnose_form(bot):
        return replace(report, fault=fault)

    deadline = time.monotonic() + (PATIENCE if positions is None else inf)
    for number, position in zip(range(most), trials, strict=False):
        if not position.essential and time.monotonic() > deadline:
            return replace(report, positions=number, hurried=number < FEW_POSITIONS)
        luck = f"bot {number} of {seed}"
        if fault := diagnose(bot, position.game.view(), luck, seconds, repeatable):
            line = _table_line(bot, position.game, number, rules=rules, players=players, seed=seed)
            return replace(
                report, positions=number, fault=fault, _game=position.game.copy(),
                about=position.about, luck=luck, table_line=line,
            )  # fmt: skip
    return replace(report, positions=most)


def nth_position(
    number: int, *, rules: Rules | None = None, players: int | None = None, seed: int = 0
) -> Game:
    """One of the positions that `check` tries with these options, counted from 0."""
    number = whole_number("number", number, 0, MOST_POSITIONS)
    trials = positions_for(rules, players, Random(seed_or_entropy(seed)))
    return next(islice(trials, number, None)).game


check.position = nth_position  # type: ignore[attr-defined]


def _table_line(bot: Bot, game: Game, number: int, **options: object) -> str:
    """Code that opens the position. It names no report, since a name may be another's by then."""
    keywords = "".join(f", {name}={value!r}" for name, value in options.items() if value)
    others = f"[{variable_for(bot) or 'your_bot'}]"
    if game.players > 2:
        others += f" * {game.players - 1}"
    return f"Table(check.position({number}{keywords}), opponents={others})"
