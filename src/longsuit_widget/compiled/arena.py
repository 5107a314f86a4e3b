"""Whole rounds between built-in bots, with no Python between the moves.

Numba leaves out a branch that an argument of `None` rules out. So each part that no seated bot
needs is passed as `None`, and a tournament of baselines compiles neither network nor search.
"""

import sys

from numpy.random import Generator

from longsuit_widget.belief import inference, knowledge
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.belief.records import Records
from longsuit_widget.bots import heuristics, network, style
from longsuit_widget.bots.search import flat, lookahead, tree
from longsuit_widget.compiled.cache import entry_point, register
from longsuit_widget.game import engine
from longsuit_widget.game.state import OVER, State


def deal(states: Records, first: int, rng: Generator) -> None:
    for game in range(len(states)):
        engine.deal(states[game], first, rng)


def play_rounds(
    states: Records,
    seated: Integers,
    totals: Integers,
    target: int,
    shares: Floats,
    trail: Integers,
    followed: int,
    stop: Integers,
    styles: Records,
    scratch: Records,
    knowns: Records | None,
    networks: Records | None,
    nodes: Records | None,
    tally: Floats | None,
    rng: Generator,
) -> int:
    """Play out each dealt round, add its points to `totals`, and note `shares` of the match.

    Round `followed` leaves a row in `trail` for each move: the move, how many cards it caused to
    be reshuffled, and the stock as it left it. The number of rows is returned. Another thread
    can set `stop[0]` to abandon the rounds.
    """
    steps = 0
    for game in range(len(states)):
        state = states[game]
        if knowns is not None:
            knowledge.start(state, knowns[0], totals[game], target)
        while state.phase != OVER and not stop[0]:
            bot = styles[seated[game, state.turn]]
            move, under = engine.PASS, state.under.bit_count()
            if bot.kind == style.RANDOM_CARD:
                move = heuristics.random_card(state, rng)
            elif bot.kind == style.LONG_SUIT:
                move = heuristics.long_suit(state, rng)
            if knowns is None:
                engine.apply(state, move, rng)
            else:
                if bot.kind > style.LONG_SUIT:
                    scratch[0] = state
                    inference.conceal(scratch[0])
                    move = think(bot, scratch, knowns, networks, nodes, tally, rng)
                knowledge.apply(state, knowns[0], move, rng)
            if game == followed:
                trail[steps, 0] = move
                reshuffled = not state.under and move != engine.PASS
                trail[steps, 1] = under + (move < engine.DRAW) if reshuffled else 0
                for place in range(52):
                    trail[steps, 2 + place] = state.stock[place]
                steps += 1
        for seat in range(state.players):
            totals[game, seat] += engine.points(state.hands[seat])
        for seat in range(state.players):
            shares[game, seat] = engine.share_of_match(state, totals[game], target, seat)
    return steps


def think(
    bot: style.Style,
    states: Records,
    knowns: Records,
    networks: Records | None,
    nodes: Records | None,
    tally: Floats | None,
    rng: Generator,
) -> int:
    sight: State = states[0]
    moves = heuristics.distinct_moves(sight)
    if len(moves) == 1 or heuristics.wins_at_once(sight, knowns[0].target):
        return moves[0]
    if nodes is not None:
        if bot.kind == style.MONTE_CARLO:
            chances = flat.win_chances(states, knowns[0], moves, bot.budget, rng)
            return moves[network.best_of(chances)]
        if bot.kind == style.TREE_SEARCH:
            tree.clear(nodes)
            tree.grow(nodes, states, knowns[0], bot.budget, bot.explore, rng)
            return tree.most_visited(nodes)
    if networks is not None:
        if rng.random() < bot.lapses:
            return heuristics.beginner(sight, rng)
        net = networks[bot.network]
        scored, _ = network.judge(net, sight, knowns[0], moves)
        network.discourage_drawing(scored, moves, bot.reluctance)
        if tally is not None:
            tally.fill(0)
            lookahead.weigh_moves(tally, net, states, knowns, moves, scored, bot.budget, rng)
            return moves[lookahead.verdict(tally, scored)]
        return moves[network.best_of(scored)]
    return moves[0]


register(sys.modules[__name__])
deal_compiled = entry_point(deal)
play_rounds_compiled = entry_point(play_rounds)
