"""Finishing a round to see who wins, and leaving the game as it was."""

import reprlib
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from longsuit_widget import compiled
from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.records import Records, copy_of, packed
from longsuit_widget.bots import Bot
from longsuit_widget.bots.baselines import LONG_SUIT
from longsuit_widget.bots.contract import check_bot, name_of
from longsuit_widget.bots.policy import NO_MOVE, WHOLE_ROUND, roll_out
from longsuit_widget.course.toolkit.samples import Samples
from longsuit_widget.game import Card, Game, Move, engine, scoring
from longsuit_widget.game.arguments import check_rng, whole_number
from longsuit_widget.game.moves import HasMove
from longsuit_widget.game.state import State

MOST_TIMES = 100_000_000
_PORTION = 100_000  # play-outs in a call: Python cannot be interrupted until one returns
Shares = tuple[float, ...]


def play_out(
    game: Game | Sequence[Game],
    rng: Random,
    *,
    after: Move | Card | str | HasMove | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    times: int = 1,
) -> Shares:
    """Each seat's share of the round's win, if the move `after` is made and `bots` play the rest.

    `bots` is one bot for every seat, or a list by seat; by default it is `LongSuit`. Their luck
    and the reshuffles come from `rng`. For several games, or several `times`, the result is the
    mean, and the default bots run compiled.

    >>> game = Game.from_position(hands=["8S 3C", "4D"], top="5H")
    >>> play_out(game, Random(0), after="8S>D")
    (0.0, 1.0)
    """
    games = _games_in(game)
    check_rng(rng)
    times = whole_number("times", times, 1, MOST_TIMES)
    move = None if after is None else _legal_move(games, after)

    if bots is not None:
        seated = _seated(bots, games[0].players)
        results = [_by_bots(each, move, seated, rng) for each in games for _ in range(times)]
        return tuple(map(fmean, zip(*results, strict=True)))
    number = NO_MOVE if move is None else move.number
    if isinstance(game, Game) and times == 1:
        return _shares(_finished(game.state.copy(), number, rng))

    states = games.states if isinstance(games, Samples) else packed(each.state for each in games)
    shares, total = np.zeros(states["players"][0]), len(states) * times
    for start in range(0, total, _PORTION):
        stop = min(start + _PORTION, total)
        compiled.run(_add_shares, shares, states, number, start, stop, rng.getrandbits(32))
    return tuple((shares / total).tolist())


def _games_in(game: Game | Sequence[Game]) -> Sequence[Game]:
    if isinstance(game, Samples):
        return game
    games: list[Any] = list(game) if isinstance(game, list | tuple) else [game]
    for each in games:
        if not isinstance(each, Game):
            raise TypeError(
                "game must be a Game, such as sample_game(view, rng) or match.game, a list of "
                f"them, or the result of sample_games, not a {type(each).__name__}."
            )
    if len({each.players for each in games}) != 1:
        raise ValueError("The list must hold one game or more, all with as many players.")
    return games


def _finished(state: State, move: int, rng: engine.Chance) -> State:
    """`LongSuit` plays on the bare state, since it needs neither views nor history."""
    if move != NO_MOVE:
        engine.apply(state, move, rng)
    roll_out(state, None, LONG_SUIT, WHOLE_ROUND, rng)
    return state


def _add_shares(
    shares: Floats, states: Records, move: int, start: int, stop: int, seed: int
) -> None:
    rng: Any = np.random  # compiled, this is Numba's own generator, which is quick to seed
    rng.seed(seed)
    for index in range(start, stop):
        state = _finished(copy_of(states[index % len(states)]), move, rng)
        for seat in range(len(shares)):
            shares[seat] += scoring.share_of_win(state, seat)


def _by_bots(game: Game, move: Move | None, seated: Sequence[Bot], rng: Random) -> Shares:
    game = game.reseeded(rng.getrandbits(64))
    if move is not None:
        game.play(move)
    while not game.over:
        bot, view = seated[game.turn], game.view()
        try:
            game.play(bot(view, rng), by_bot=True)
        except Exception as error:
            error.add_note(f"{name_of(bot)} was to move in a play-out, at {view}")
            raise
    return _shares(game.state)


def _shares(state: State) -> Shares:
    return tuple([scoring.share_of_win(state, seat) for seat in range(state.players)])


def _legal_move(games: Sequence[Game], after: Move | Card | str | HasMove) -> Move:
    if not isinstance(games, Samples):
        (move,) = {game.checked(after) for game in games}
        return move
    if not games.view.legal_moves:
        raise ValueError(
            f"It is not seat {games.view.seat}'s turn, so no one move is legal in all its samples."
        )
    move = Move(after)
    return move if move in games.view.legal_moves else games[0].checked(move)


def _seated(bots: Bot | Sequence[Bot], players: int) -> list[Bot]:
    if callable(bots):
        return [check_bot(bots)] * players
    if not isinstance(bots, list | tuple) or len(bots) != players:
        raise ValueError(
            f"bots must be one bot, or a list of {players} by seat, not {reprlib.repr(bots)}"
        )
    return [check_bot(bot) for bot in bots]
