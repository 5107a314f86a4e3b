"""Features mean what their names say, and favour no suit."""

from random import Random

import numpy as np
import pytest
from game.playouts import ACTION, play, position, positions, random_game

from longsuit_widget import Game, Rules, features


def named(game, move):
    return dict(zip(features.names, features(game.view(), move), strict=True))


def test_the_features_of_a_small_position():
    game = play(position("5C 9C KC 5S 8S | 2D 3D", "5H", turn=1, seed=1), "draw")
    assert game.turn == 0
    assert {name: value for name, value in named(game, "5C").items() if value} == pytest.approx({
        "changes_suit": 1,
        "suit_left": 2 / 3,
        "rank_left": 1,
        "suits_left": 2 / 4,
        "answers": 4 * 13 / 46,  # ten clubs, 5D and two more eights
    })  # fmt: skip
    assert named(game, "8S>H")["next_lacks"] == named(game, "8S>H")["eight"] == 1
    assert [named(game, f"8S>{suit}")["names_short"] for suit in "CSH"] == [0, 1, 1.5]
    assert named(game, "8S>C")["wastes_eight"] == 1
    assert named(game, "draw")["draw"] == 1


def test_action_cards_and_points_count_only_where_the_rules_have_them():
    plain, action = (
        named(position("2H 3C | 4D KD", "5H", rules), "2H") for rules in (None, ACTION)
    )
    assert (plain["attacks"], plain["points"]) == (0, 0)
    assert (action["attacks"], action["points"]) == (1 / 2, 2 / 50)


def test_an_eight_is_whatever_is_wild_and_a_big_draw_attacks():
    game = position("JS 8H QH QS | 9D KD", "QD", Rules.mau_mau(big_draw="QS"))
    assert [named(game, move)["eight"] for move in ("JS>H", "QH")] == [1, 0]
    assert [named(game, move)["attacks"] for move in ("QS", "QH")] == [1 / 2, 0]
    assert named(game, "QH")["answers"] == 4 * 9 / 27  # five hearts, QC and three jacks


def test_renaming_the_suits_changes_nothing():
    rng, renaming = Random(0), str.maketrans("SHCD", "HDSC")

    def renamed(thing):
        return thing.code.translate(renaming)

    for _ in range(20):
        game = random_game(rng)
        rules, big = game.rules, game.rules.big_draw
        rules = rules.replace(
            suits=rules.suits.translate(renaming), big_draw=big and big.translate(renaming)
        )
        twin = Game.from_position(
            rules, hands=list(map(renamed, game.hands)), top=renamed(game.top),
            stock=renamed(game.stock), turn=game.turn,
        )  # fmt: skip
        for _ in positions(game, rng):
            if game.over or game.reshuffles_left < game.rules.reshuffles:
                break
            if game.moves:
                twin.play(renamed(game.moves[-1]))
            rows = [features(twin.view(), renamed(move)) for move in game.legal_moves]
            assert np.array_equal(features(game.view()), rows)


def test_features_show_with_their_names():
    view = position("7H 2S | 3C", "5H").view()
    assert features.to_frame(view)["draw"]["draw"] == 1
    assert (features.to_frame(view).to_numpy() == features(view)).all()
    assert [line.split()[0] for line in repr(features).splitlines()] == list(features.names)


def test_only_a_legal_move_has_features():
    game = position("7H 2S | 3C", "5H")
    with pytest.raises(ValueError, match="2S is not legal"):
        features(game.view(), "2S")
    with pytest.raises(ValueError, match="Seat 1 has no move"):
        features(game.view(1))
