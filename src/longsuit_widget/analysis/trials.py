"""Trying a move on a made-up deal: the Champion plays on, in every seat and from that seat's sight.

It keeps to the Python that Numba can compile.
"""

from longsuit_widget.analysis.value import CHANCE, POINTS, ValueNetwork, outlook_of
from longsuit_widget.belief import dealing, knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.records import copy_of
from longsuit_widget.bots.network import Network, NetworkPolicy
from longsuit_widget.bots.policy import NO_MOVE, roll_out
from longsuit_widget.game import engine
from longsuit_widget.game.engine import Chance
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.game.state import State


def try_moves(
    outlooks: Floats,
    champion: Network,
    values: ValueNetwork,
    start: State,
    blank: State,
    known: Knowledge,
    believed: Knowledge,
    moves: Integers,
    first: int,
    depth: int,
    hands_known: bool,
    rng: Chance,
) -> None:
    """Fill in `outlooks[deal, move]`. Every move meets the same deals, so that luck cancels out.

    Hands are dealt as `believed`, but the Champion plays by what is `known`. `NO_MOVE` stands for
    its own move. After `depth` more, the value network stands in for the rest of the round.
    """
    deal, dealer = copy_of(start), dealing.dealer_for(start, believed, start.turn)
    for row in range(len(outlooks)):
        if hands_known:
            shuffle_stock(deal, rng)
        else:
            dealing.deal(dealer, deal, rng)
        for index in range(len(moves)):
            state, later, move = copy_of(deal), copy_of(known), moves[index]
            if move != NO_MOVE:
                knowledge.apply(state, later, move, rng)
            roll_out(state, later, NetworkPolicy(champion, 0.0), depth + (move == NO_MOVE), rng)
            outlook = outlook_of(values, state, later, blank, first, rng)
            for seat in range(MOST_PLAYERS):
                outlooks[row, index, CHANCE, seat] = outlook[CHANCE, seat]
                outlooks[row, index, POINTS, seat] = outlook[POINTS, seat]


def shuffle_stock(state: State, rng: Chance) -> None:
    cards = 0
    while state.stock_size:
        cards |= 1 << engine.take_from_stock(state)
    engine.shuffle_into_stock(state, cards, rng)
