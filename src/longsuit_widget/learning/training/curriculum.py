"""Which games the learner plays, and against whom."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.belief.records import Records, as_records
from longsuit_widget.game import Rules
from longsuit_widget.game.state import MOST_PLAYERS, State
from longsuit_widget.learning.training.self_play import LEARNER, LONG_SUIT, RANDOM_CARD

# The rules, the number of players, and the share of rounds. `None` is made up at random.
Games = tuple[tuple[Rules | None, int | None, float], ...]
GAMES: Games = (
    (Rules.long_suit(), 2, 0.42),
    (Rules.long_suit(), 3, 0.09),
    (Rules.long_suit(), 4, 0.11),
    (Rules.action(target=None), 2, 0.12),
    (Rules.action(), 2, 0.04),
    (Rules.action(), 3, 0.02),
    (Rules.action(), 4, 0.06),
    (None, None, 0.14),
)
EARLIER_SELF = 1
OPPONENTS = {LEARNER: 0.4, EARLIER_SELF: 0.15, LONG_SUIT: 0.4, RANDOM_CARD: 0.05}
_KINDS_OF_TABLE = 300


class Rounds(NamedTuple):
    states: Records
    totals: Integers
    targets: Integers
    seats: Integers


def plan(rounds: int, earlier_selves: int, rng: Generator, games: Games = GAMES) -> Rounds:
    tables = []
    for rules, players, share in games:
        for _ in range(round(share * _KINDS_OF_TABLE)):
            tables.append((rules or house_rules(rng), players or int(rng.integers(2, 5))))
    which = rng.integers(len(tables), size=rounds)
    states = as_records(*(State.before_deal(*table) for table in tables))[which]
    targets = np.array([rules.target or 0 for rules, _ in tables])[which]

    # A round from anywhere in a match: the totals are up to some fraction of the target.
    shape = (rounds, MOST_PLAYERS)
    progress = np.minimum(rng.uniform(-0.2, 1.5, (rounds, 1)).clip(0), 1)
    totals = (targets[:, None] * progress * rng.random(shape)).astype(np.int64)

    seats = rng.choice(list(OPPONENTS), shape, p=list(OPPONENTS.values()))
    earlier = rng.integers(min(1, earlier_selves), earlier_selves + 1, shape)
    seats = np.where(seats == EARLIER_SELF, earlier, seats)
    seats[:, 0] = LEARNER
    return Rounds(states, totals, targets, seats)


def house_rules(rng: Generator) -> Rules:
    def one_of(*options: Any) -> Any:
        return options[rng.integers(len(options))]

    return Rules(
        hand_size=one_of(None, None, 5, int(rng.integers(2, 11))),
        draw_limit=one_of(1, 1, 3, None),
        free_draw=one_of(True, False),
        may_keep=one_of(True, False),
        reshuffles=one_of(0, 1, 1, 2, 5),
        draw_two=one_of(None, "2"),
        drawn_two_plays=one_of(True, False),
        reverse=one_of(None, "9"),
        skip=one_of(None, "Q"),
        target=one_of(None, None, None, 50, 100, 200),
    )
