"""A copy is its original in every way, and shares nothing that a move changes."""

from random import Random

from game.playouts import everything, finish, positions, random_game


def test_a_copy_plays_on_as_a_replay_does_and_leaves_its_original_alone():
    rng = Random(0)
    for _ in range(25):
        for game in positions(random_game(rng), rng):
            if rng.random() < 0.05:
                before = everything(game), game.to_json()
                copy = finish(game.copy(), Random(1))
                replay = finish(game.replay(len(game.moves)), Random(1))
                assert everything(copy) == everything(replay)
                assert copy.to_json() == replay.to_json()
                assert (everything(game), game.to_json()) == before
