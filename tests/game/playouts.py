"""Positions and seeded random play, shared by the tests of the game and the bots."""

from collections.abc import Iterator
from random import Random

from longsuit_widget import Game, Match, Move, Rules

ACTION = Rules.action()
ACTION_RANKS = ["A", "2", "3", "4", "5", "6", "7", "9", "10", "J", "Q", "K"]


def position(hands: str, top: str, rules: Rules | None = None, **options) -> Game:
    """A game whose hands are written "7H 8S | 2C KD"."""
    return Game.from_position(rules, hands=hands.split("|"), top=top, **{"seed": 0} | options)


def play(game: Game, moves: str) -> Game:
    for move in moves.split():
        game.play(move)
    return game


def codes(things) -> list[str]:
    return [thing.code for thing in things]


def legal(game: Game) -> set[str]:
    return set(codes(game.legal_moves))


def everything(game: Game) -> tuple:
    """All that can be read from a game, to compare two of them."""
    views = [game.view(seat) for seat in range(game.players)]
    return game.hands, game.stock, game.turn, game.moves, views


def random_rules(rng: Random) -> Rules:
    draw_two, reverse, skip = (
        rank if rng.random() < 0.65 else None for rank in rng.sample(ACTION_RANKS, 3)
    )
    return Rules(
        hand_size=rng.choice([None, *range(1, 11)]),
        draw_limit=rng.choice([1, 2, 3, None]),
        free_draw=rng.random() < 0.5,
        may_keep=rng.random() < 0.5,
        reshuffles=rng.choice([0, 1, 2, rng.randint(3, 9)]),
        draw_two=draw_two,
        drawn_two_plays=rng.random() < 0.6,
        reverse=reverse,
        skip=skip,
        target=rng.choice([None, 1, 50, 100]),
    )


def random_game(rng: Random) -> Game:
    players = rng.randint(2, 4)
    return Game(random_rules(rng), players, rng.getrandbits(64), rng.randrange(players))


def random_move(game: Game, rng: Random, greed: float = 0.4) -> Move:
    """`greed` is the wish to draw or keep. Without it, few rounds would empty the stock."""
    moves = game.legal_moves
    holding_back = [move for move in moves if not move.card]
    return rng.choice(holding_back if holding_back and rng.random() < greed else moves)


def positions(game: Game, rng: Random, greed: float = 0.4) -> Iterator[Game]:
    """The game itself, before each random move and after the last."""
    yield game
    while not game.over:
        game.play(random_move(game, rng, greed))
        yield game


def finish(game: Game, rng: Random, greed: float = 0.4) -> Game:
    *_, last = positions(game, rng, greed)
    return last


def finish_match(match: Match, rng: Random) -> Match:
    finish(match.game, rng, greed=0)
    while not match.over:
        finish(match.next_round(), rng, greed=0)
    return match
