"""Play-outs agree with real play, in Python and compiled."""

import subprocess
import sys
from random import Random

import pytest
from game.playouts import everything, position

from longsuit_widget import (
    Game,
    Match,
    Rules,
    bots,
    play_out,
    sample_game,
    sample_games,
    tournament,
)

WAYS = [{}, {"times": 3}, {"bots": bots.LongSuit()}, {"bots": [bots.RandomCard()] * 3, "times": 2}]


@pytest.mark.parametrize("way", WAYS)
def test_a_blocked_round_is_shared(way):
    game = position("2C | 3C | 4C 6C", "5H", stock="", reshuffles_left=0)
    assert play_out(game, Random(0), **way) == (0.5, 0.5, 0)


@pytest.mark.parametrize("way", WAYS)
def test_the_move_is_made_first_and_the_game_is_left_alone(way):
    game = position("8S 3C | 4D | 6D 7D", "5H", stock="", reshuffles_left=0)
    before = everything(game)
    assert play_out(game, Random(0), after="8S>C", **way) == (1, 0, 0)
    assert play_out(game, Random(0), after="8S>D", **way) == (0, 1, 0)
    assert everything(game) == before


@pytest.mark.parametrize("way", WAYS)
def test_a_list_of_games_gives_their_mean(way):
    games = [
        position(f"8S 3C | {card} | 6D 7D", "5H", stock="", reshuffles_left=0)
        for card in ("4D", "4C", "9C", "JC")
    ]
    assert play_out(games, Random(0), after="8S>C", **way) == (0.25, 0.75, 0)
    with pytest.raises(ValueError, match="Legal moves"):
        play_out([*games, position("2S | 3S | 4S", "5H")], Random(0), after="8S>C", **way)
    for unfit in ([], [*games, Game()]):
        with pytest.raises(ValueError, match="one game or more, all with as many players"):
            play_out(unfit, Random(0), **way)


def test_every_way_gives_the_same_chances_and_a_seed_repeats_them():
    game, rng = Game(Rules.action(), 3, seed=5), Random(0)
    compiled = play_out(game, Random(0), times=150_000)
    assert sum(compiled) == pytest.approx(1)
    assert 0.1 < max(compiled) < 0.9
    plain = [play_out(game, rng) for _ in range(1500)]
    assert [sum(seat) / 1500 for seat in zip(*plain, strict=True)] == pytest.approx(
        compiled, abs=0.05
    )
    assert play_out(game, rng, bots=bots.LongSuit(), times=100) == pytest.approx(compiled, abs=0.15)
    assert play_out(game, Random(1), times=99) == play_out(game, Random(1), times=99)


def test_monte_carlo_loses_with_few_samples_and_wins_with_many():
    def win_rate(count, games):
        def bot(view, rng):
            if len(view.legal_moves) == 1:
                return view.legal_moves[0]
            samples = sample_games(view, rng, count)
            return max(view.legal_moves, key=lambda m: play_out(samples, rng, after=m)[view.seat])

        result = tournament([bot, bots.LongSuit()], games=games, seed=1, workers=1, progress=False)
        return result.to_frame().win_rate.iloc[0]

    assert win_rate(2, 100) < 0.5 < win_rate(200, 200)


def test_only_the_batches_import_numba():
    code = (
        "import sys, random;"
        "from longsuit_widget import Game, check, env, features, play_out, sample_game;"
        "view, rng = Game().view(), random.Random(); play_out(sample_game(view, rng), rng);"
        "features(view); print({'numba', 'gymnasium', 'pettingzoo', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_bad_arguments_are_named():
    game, rng = position("7H 2S | 3C", "5H"), Random(0)
    for subject in (game, sample_game(game.view(), rng), sample_games(game.view(), rng, 2)):
        with pytest.raises(ValueError, match=r"2S is not legal.*Legal moves: 7H, draw"):
            play_out(subject, rng, after="2S")
    with pytest.raises(ValueError, match="not seat 1's turn"):
        play_out(sample_games(game.view(1), rng, 2), rng, after="draw")
    for subject in (game.view(), Match(), [game, Match()]):
        with pytest.raises(TypeError, match="must be a Game"):
            play_out(subject, rng)
    with pytest.raises(ValueError, match="a list of 2"):
        play_out(game, rng, bots=[bots.LongSuit()])
    with pytest.raises(ValueError, match="times must be"):
        play_out(game, rng, times=0)
    with pytest.raises(ValueError, match="<lambda> was to move"):
        play_out(game, rng, bots=lambda view, rng: None)


def test_a_person_may_forget_to_call_before_a_play_out_but_its_bots_may_not():
    game = Game.from_position(Rules.mau_mau(), hands=["9H 10H", "QS KS"], top="QH", seed=0)
    assert sum(play_out(game, Random(0), after="9H uncalled")) == 1
    with pytest.raises(ValueError, match="only a person can forget"):
        play_out(game, Random(0), bots=lambda view, rng: "9H uncalled")
