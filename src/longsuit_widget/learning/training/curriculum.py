"""Which games the learner plays, and against whom."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.belief.records import Records, as_records
from longsuit_widget.game import Rules
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import State
from longsuit_widget.learning.training.self_play import LEARNER, LONG_SUIT, RANDOM_CARD

# The rules and the number of players, where `None` is made up at random. Then the share of rounds
# for the Champion, and for the value network, which notes so many positions of a round of two.
GAMES = (
    (Rules.long_suit(), 2, (0.42, 0.25)),
    (Rules.long_suit(), 3, (0.09, 0.19)),
    (Rules.long_suit(), 4, (0.11, 0.10)),
    (Rules.action(target=None), 2, (0.12, 0.03)),
    (Rules.action(), 2, (0.04, 0.07)),
    (Rules.action(), 3, (0.02, 0.05)),
    (Rules.action(), 4, (0.06, 0.13)),
    (None, None, (0.14, 0.18)),
)
FOR_CHAMPION, FOR_VALUES = range(2)
EARLIER_SELF = 1
OPPONENTS = {LEARNER: 0.4, EARLIER_SELF: 0.15, LONG_SUIT: 0.4, RANDOM_CARD: 0.05}
_KINDS_OF_TABLE = 300


class Rounds(NamedTuple):
    states: Records
    totals: Integers
    targets: Integers
    seats: Integers


def plan(rounds: int, earlier_selves: int, rng: Generator, purpose: int = FOR_CHAMPION) -> Rounds:
    tables = []
    for rules, players, shares in GAMES:
        for _ in range(round(shares[purpose] * _KINDS_OF_TABLE)):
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
