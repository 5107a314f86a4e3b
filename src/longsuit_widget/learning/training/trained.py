"""Training a bot of your own: `train`, and the bot that it returns."""

import reprlib
from collections.abc import Sequence
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from longsuit_widget.bots import Bot, Champion, Decision, LongSuit
from longsuit_widget.bots.contract import check_bot, name_of
from longsuit_widget.bots.lineup import can_compile
from longsuit_widget.bots.network import Network
from longsuit_widget.bots.network.weights import read_network
from longsuit_widget.bots.policy import Policy
from longsuit_widget.game import Rules, View
from longsuit_widget.game.arguments import is_number, true_or_false
from longsuit_widget.game.rules import rules_or_default
from longsuit_widget.learning.training import NEEDS_TORCH, curve
from longsuit_widget.learning.training.curriculum import Course, Syllabus

File = str | PathLike[str]
CHAMPION = Champion()


class Trained:
    """A Champion with weights of its own. `curve` is a DataFrame of how it did as it learned."""

    def __init__(self, weights: Path, points: Sequence[curve.Point], title: str) -> None:
        self._champion, self._title = Champion(weights=weights), title
        self.network: Network = self._champion.network
        self.curve = curve.as_frame(points)

    def __call__(self, view: View, rng: Random) -> Decision:
        return self._champion(view, rng)

    def compiled_policy(self) -> Policy:
        return self._champion.compiled_policy()

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the learning curve."""
        ax = ax or plt.subplots(figsize=curve.SIZE, layout="constrained")[1]
        return curve.draw(ax, self.curve, self._title)

    def save(self, path: File) -> None:
        """Write the weights, for `bots.Champion(weights=path)`."""
        with Path(path).expanduser().open("wb") as file:
            np.savez(file, **self.network._asdict())

    def __repr__(self) -> str:
        return f"<Trained for {self.curve['minutes'].max():.1f} minutes: {self._title}>"


def train(
    rules: Rules | None = None,
    against: Bot | None = None,
    minutes: float = 10,
    start: Champion | Trained | File | None = CHAMPION,
    seed: int = 0,
    folder: File | None = None,
    players: int = 2,
    progress: bool = True,
) -> Trained:
    """Train the Champion's network for so many minutes on one core, and return it as a bot.

    `against` is the built-in bot in every other seat. Without one it plays itself, and `LongSuit`
    now and then. `start` is a Champion, a trained bot, a file of weights, or `None` to learn from
    nothing. A `folder` keeps the run as it goes, and the same call then takes it up again.
    """
    rules = rules_or_default(rules)
    syllabus = _syllabus(rules, rules.check_players(players), against)
    network, shown = _network_of(start), true_or_false("progress", progress)
    if not (is_number(minutes) and 0 < minutes < np.inf):
        raise ValueError(f"minutes must be a number above 0, not {reprlib.repr(minutes)}")
    if not isinstance(folder, str | PathLike | None):
        raise TypeError(f"folder must be a path, not {reprlib.repr(folder)}")
    if find_spec("torch") is None:
        raise ModuleNotFoundError(NEEDS_TORCH, name="torch")
    from longsuit_widget.learning.training.run import Recipe, run

    # A short run needs small steps, to have enough of them. And long strides would unlearn more
    # of a good start than it could win back.
    size = min(max(minutes, 1) / 8, 1)
    rate = Recipe.rate * (1 if network is None else size**0.5 / 3)
    recipe = Recipe(
        seed=seed, steps=2**32, minutes=minutes, choices=int(size * Recipe.choices), rate=rate
    )
    with TemporaryDirectory() as scratch:
        home = Path(scratch if folder is None else folder).expanduser()
        points = run(home, recipe, syllabus, network, shown=shown)
        return Trained(home / "weights.npz", points, syllabus.title)


def _syllabus(rules: Rules, players: int, against: Bot | None) -> Syllabus:
    rival = LongSuit() if against is None else check_bot(against)
    if not can_compile(rival):
        raise TypeError(
            f"Training runs compiled, and {name_of(rival)} cannot be compiled. Give against= a "
            "built-in bot with no time limit, such as bots.level(5), or a trained one. "
            "To train against a bot written in Python, use gym_env(opponents=…)."
        )
    course = Course(rules, [players], 1.0, rival=0.3 if against is None else 1.0, hasty=0.0)
    rivals = f"{players - 1} × {rival!r}" if players > 2 else repr(rival)
    title = f"Against {rivals} under {rules!r}{', with self-play' * (against is None)}"
    return Syllabus(title, [course], rival.compiled_policy())  # type: ignore[attr-defined]


def _network_of(start: object) -> Network | None:
    if isinstance(start, Champion | Trained):
        return start.network
    if isinstance(start, str | PathLike):
        return read_network(start)
    if start is not None:
        raise TypeError(
            "start must be bots.Champion(), a trained bot, the path of a weights.npz or None, "
            f"not {reprlib.repr(start)}"
        )
    return None
