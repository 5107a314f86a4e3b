"""Ctrl-C leaves a move either made or not made."""

from functools import partial
from itertools import count

from interrupts import interrupted

from longsuit_widget import Game, Rules


def everything(game):
    return game.to_json(), game.state, [game.view(seat) for seat in range(game.players)]


def test_a_move_is_whole_or_not_made_wherever_it_is_interrupted():
    before = Game.from_position(
        Rules.action(), hands=["2H 8S 4C", "9C KD"], top="5H", stock="9D", seed=1
    )
    for move in ("2H", "draw", "8S>C"):
        after = before.copy()
        after.play(move)
        for line in count():
            game = before.copy()
            if not interrupted(partial(game.play, move), line):
                break
            if game.moves == before.moves:
                assert everything(game) == everything(before)
                game.play(move)
            assert everything(game) == everything(after)
        assert line > 20
        before = after
    assert "reshuffle" in [event.kind for event in after.view().history]
