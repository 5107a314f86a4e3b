"""Trying a move on a made-up deal: the Champion plays on, in every seat and from that seat's sight.

It keeps to the Python that Numba can compile, and works in records as `bots.search` does.
"""

from numpy.random import Generator

from longsuit_widget.analysis.value import CHANCE, POINTS, ValueNetwork, outlook_of
from longsuit_widget.belief import dealing, inference, knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers, Knowledge
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import heuristics, network
from longsuit_widget.bots.search import DEAL, SIGHT, TRIAL
from longsuit_widget.game import engine
from longsuit_widget.game.state import MOST_PLAYERS, OVER, State

SPARE, BLANK = 3, 4  # two more states: one to scribble on, and the table before a deal
# Deals are sampled by the corrected knowledge in this record, but the Champion plays by its own.
BELIEVED = DEAL
NO_MOVE = -1


def try_moves(
    outlooks: Floats,
    champion: network.Network,
    values: ValueNetwork,
    states: Records,
    knowns: Records,
    moves: Integers,
    first: int,
    depth: int,
    hands_known: bool,
    rng: Generator,
) -> None:
    """Fill in `outlooks[deal, move]`. Every move meets the same deals, so that luck cancels out.

    After `depth` more moves, the value network stands in for the rest of the round.
    """
    seat = states[SIGHT].turn
    states[DEAL] = states[SIGHT]
    dealer = dealing.dealer_for(states[SIGHT], knowns[BELIEVED], seat)
    for deal in range(len(outlooks)):
        if hands_known:
            shuffle_stock(states[DEAL], rng)
        else:
            dealing.deal(dealer, states[DEAL], rng)
        for index in range(len(moves)):
            states[TRIAL], knowns[TRIAL] = states[DEAL], knowns[SIGHT]
            state, known = states[TRIAL], knowns[TRIAL]
            move = moves[index]
            for _ in range(1 + depth):
                if move == NO_MOVE:
                    move = champions_move(champion, sight_in(states), known)
                knowledge.apply(state, known, move, rng)
                move = NO_MOVE
                if state.phase == OVER:
                    break
            states[SPARE] = states[BLANK]
            outlook = outlook_of(values, state, known, states[SPARE], first, rng)
            for each in range(MOST_PLAYERS):
                outlooks[deal, index, CHANCE, each] = outlook[CHANCE, each]
                outlooks[deal, index, POINTS, each] = outlook[POINTS, each]


def sight_in(states: Records) -> State:
    """The trial, as the seat to move sees it."""
    states[SPARE] = states[TRIAL]
    sight: State = states[SPARE]
    inference.conceal(sight)
    return sight


def champions_move(champion: network.Network, sight: State, known: Knowledge) -> int:
    moves = heuristics.distinct_moves(sight)
    if len(moves) == 1 or heuristics.wins_at_once(sight, known.target):
        return moves[0]
    return moves[network.best_of(network.judge(champion, sight, known, moves)[0])]


def shuffle_stock(state: State, rng: Generator) -> None:
    cards = 0
    while state.stock_size:
        cards |= 1 << engine.take_from_stock(state)
    engine.shuffle_into_stock(state, cards, rng)
