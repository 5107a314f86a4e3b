"""Compiled rounds between all kinds of players, with what was believed and what was held."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.random import Generator

from longsuit_widget import bots, compiled
from longsuit_widget.belief import inference, knowledge, model
from longsuit_widget.belief.arrays import Floats, fill, write
from longsuit_widget.belief.knowledge import Integers, Knowledge, held
from longsuit_widget.belief.records import Records, as_record, as_records, copy_of
from longsuit_widget.bots.lineup import BySeat, Lineup, line_up
from longsuit_widget.bots.opponents import kinds_of
from longsuit_widget.bots.policy import roll_out
from longsuit_widget.bots.search.ending import is_open
from longsuit_widget.game import Rules, engine
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.masks import CARDS
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import OVER, State
from longsuit_widget.learning.training.house_rules import house_rules

# The rules (`None` are made up at random), the numbers of players, and how many such tables.
_ANY_NUMBER = (2, 2, 2, 3, 4, 4, 5, 6)
_TABLES = (
    (Rules.long_suit(), (2,), 70),
    (Rules.long_suit(), (3, 3, 4, 4, 4, 5, 6), 36),
    (Rules.action(), _ANY_NUMBER, 24),
    (Rules.classic(), _ANY_NUMBER, 14),
    (Rules.mau_mau(), _ANY_NUMBER, 20),
    (Rules.tiny(), (2,), 6),
    (None, _ANY_NUMBER, 30),
)
# Of `RandomCard`, `LongSuit`, the Champion and three levels. It is what a stranger is taken for.
_COMPANY = (0.12, 0.22, 0.18, 0.16, 0.16, 0.16)
_ALL_ALIKE = 0.5  # the share of tables at which every seat but one has the same player
_TOLD = 0.45  # the share of hands whose player's kind is given
_LONGEST_GAP = 12  # moves between the positions that are written down
_SETTLED = 12  # rounds of balancing


class Seen(NamedTuple):
    """Positions, their hidden hands, and those hands' slots. Each runs up to the next's `first`."""

    scale: Floats  # by position
    stock: Floats
    stock_size: Floats
    first_hand: Integers
    seat: Floats  # by hand
    cards: Floats
    has_chosen: Floats
    truth: Floats
    first_slot: Integers
    slots: Floats  # by slot

    @classmethod
    def with_room_for(cls, positions: int) -> Self:
        hands = 3 * positions + MOST_PLAYERS

        def floats(*shape: int) -> Floats:
            return np.zeros(shape, np.float32)

        return cls(
            floats(positions, CARDS), floats(positions, CARDS), floats(positions, 1),
            np.zeros(positions + 1, np.int64),
            floats(hands, model.SEAT_FEATURES), floats(hands, CARDS, model.CARD_FEATURES),
            floats(hands, 1, 1), floats(hands, CARDS), np.zeros(hands + 1, np.int64),
            floats(8 * hands + CARDS, CARDS),
        )  # fmt: skip


def watch(seen: Seen, rng: Generator) -> int:
    """Fill `seen` from new rounds, and say how many positions it holds."""
    tables = [
        (rules or house_rules(players, rng), players)
        for rules, numbers, count in _TABLES
        for players in rng.choice(numbers, count).tolist()
    ]
    rounds = len(seen.scale)
    which = rng.integers(len(tables), size=rounds)
    blanks = as_records(*(State.before_deal(*table) for table in tables))[which]
    targets = np.array([rules.target or 0 for rules, _ in tables])[which]
    progress = rng.uniform(-0.5, 1.2, (rounds, 1)).clip(0, 1) * rng.random((rounds, MOST_PLAYERS))
    totals = (targets[:, None] * progress).astype(np.int64)

    levels = [bots.level(min(rng.uniform(low, low + 3), 9)) for low in (1, 4, 7)]
    company: tuple[Any, ...] = (bots.RandomCard(), bots.LongSuit(), bots.Champion(), *levels)
    seats = rng.choice(len(company), (rounds, MOST_PLAYERS), p=_COMPANY)
    alike = rng.random(rounds) < _ALL_ALIKE
    seats[alike, 2:] = seats[alike, 1:2]
    seatings = (seats << 4 * np.arange(MOST_PLAYERS)).sum(axis=1)
    lineup = line_up([bot.compiled_policy() for bot in company])
    known, kinds = as_record(Knowledge()), kinds_of(company)
    return compiled.run(play, blanks, totals, targets, seatings, lineup, kinds, known, seen, rng)


def play(
    blanks: Records,
    totals: Integers,
    targets: Integers,
    seatings: Integers,
    lineup: Lineup,
    kinds: Floats,
    known: Knowledge,
    seen: Seen,
    rng: Chance,
) -> int:
    count = 0
    for game in range(len(blanks)):
        state, players = copy_of(blanks[game]), BySeat(lineup, seatings[game])
        engine.deal(state, int(state.players * rng.random()), rng)
        knowledge.start(state, known, totals[game], targets[game])
        while True:
            roll_out(state, known, players, 1 + int(_LONGEST_GAP * rng.random()), rng)
            if state.phase == OVER or is_open(state):
                break
            if is_full(seen, count):
                return count
            note(seen, count, state, known, kinds, seatings[game], rng)
            count += 1
    return count


def is_full(seen: Seen, count: int) -> bool:
    hands = seen.first_hand[count]
    return bool(
        count == len(seen.scale)
        or hands + MOST_PLAYERS > len(seen.seat)
        or seen.first_slot[hands] + CARDS > len(seen.slots)
    )


def note(
    seen: Seen, row: int, state: State, known: Knowledge, kinds: Floats, seating: int, rng: Chance
) -> None:
    """Write down what the mover makes of each other hand, and what that hand holds."""
    sight, viewer, hand = copy_of(state), state.turn, seen.first_hand[row]
    inference.conceal(sight)
    chances = inference.chances_of(sight, known, viewer, model.ROUNDS)
    write(seen.scale[row], 0, inference.balance(sight, known, viewer, _SETTLED)[1])
    fill(seen.stock[row], known.drawable)
    seen.stock_size[row, 0] = state.stock_size
    for seat in range(state.players):
        if seat == viewer:
            continue
        kind = kinds[seating >> 4 * seat & 15] if rng.random() < _TOLD else model.strangers()[0]
        write(seen.seat[hand], 0, model.describe_seat(sight, known, seat, kind))
        rows = model.describe_cards(sight, known, viewer, seat, chances)
        for card in range(CARDS):
            for feature in range(model.CARD_FEATURES):
                seen.cards[hand, card, feature] = rows[feature, card]
        seen.has_chosen[hand, 0, 0] = model.has_chosen(known, seat)
        fill(seen.truth[hand], state.hands[seat])
        slots, first = held(known, seat), seen.first_slot[hand]
        for slot in range(len(slots)):
            write(seen.slots[first + slot], 0, slots[slot])
        hand += 1
        seen.first_slot[hand] = first + len(slots)
    seen.first_hand[row + 1] = hand
