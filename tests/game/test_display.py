"""How games print, and how they draw themselves in a notebook."""

from random import Random
from xml.etree import ElementTree

import pytest
from game.playouts import ACTION, play, position, positions, random_game
from referee import DECK

from longsuit_widget import Card, Game, Hand, Match, Rules
from longsuit_widget.game import picture
from longsuit_widget.game.view import picture_of

SVG = "{http://www.w3.org/2000/svg}"


def faces(svg: str) -> set[str]:
    return {code for code in DECK if picture.face(code[:-1], code[-1]) in svg}


def lines(svg: str) -> list[str]:
    texts = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return [" ".join(text.itertext()) for text in texts]


def test_reprs():
    game = play(position("8S 7H | 2C KD", "5H", ACTION, stock="9C 4D"), "8S>C")
    assert repr(game) == (
        "<Game: seat 1 to move; hands 7♥ | 2♣ K♦; top 8♠ naming clubs; 2 in stock>"
    )
    assert repr(play(game, "2C").view()) == (
        "<View of seat 0: hand 7♥; top 2♣, 2 owed; 2 in stock; counts (1, 1); legal moves draw>"
    )
    assert repr(game.view().history[-1]) == "<Event: seat 1 plays 2♣>"
    assert repr(Match.from_game(game)) == "<Match: round 1; totals (0, 0); Rules.action()>"


@pytest.mark.parametrize(
    ("hands", "moves", "ending"),
    [
        ("7H | KD", "7H", "seat 0 went out; hands empty | K♦"),
        ("2D 3D | KD", "pass pass", "blocked: seat 1 wins"),
        ("2D | KD", "pass pass", "blocked: seats 0 and 1 share the win"),
    ],
)
def test_a_finished_game_says_how_it_ended(hands, moves, ending):
    assert ending in repr(play(position(hands, "5H", stock="", reshuffles_left=0), moves))


def test_cards_and_hands_draw_their_faces():
    assert len({picture.face(code[:-1], code[-1]) for code in DECK}) == 52
    for thing, shown in [(Card("10H"), {"10H"}), (Hand("QD AS"), {"QD", "AS"}), (Hand(), set())]:
        assert ElementTree.fromstring(thing._repr_svg_()).tag == f"{SVG}svg"
        assert faces(thing._repr_svg_()) == shown


def test_a_game_shows_every_hand_and_a_view_only_its_own():
    game = position("7H 8S | 2C KD", "5H")
    assert faces(game._repr_svg_()) == {"7H", "8S", "2C", "KD", "5H"}
    assert Match.from_game(game)._repr_svg_() == game._repr_svg_()
    assert faces(game.view(1)._repr_svg_()) == {"2C", "KD", "5H"}
    assert faces(game.view(1).covered()._repr_svg_()) == {"5H"}
    assert game.view(0)._repr_svg_() == position("7H 8S | 3S 9H", "5H").view(0)._repr_svg_()


def test_the_picture_says_what_is_in_force():
    game = position("7H 8S | KD", "2H", ACTION, owed=4, clockwise=False)
    expected = {"stock 48", "hearts", "4 cards owed", "anticlockwise", "Seat 0 2 cards to move"}
    assert expected <= set(lines(game._repr_svg_()))
    assert "clubs" in lines(position("7H | KD", "8H", suit="C")._repr_svg_())


def test_the_last_picture_turns_the_hands_up():
    svg = play(position("7H | 2C KD", "5H", ACTION), "7H").view(0)._repr_svg_()
    assert faces(svg) == {"7H", "2C", "KD"}
    assert {"Seat 0 0 points wins", "Seat 1 12 points"} <= set(lines(svg))


def test_random_positions_are_well_formed_and_show_no_hidden_card():
    rng = Random(8)
    for _ in range(12):
        for game in positions(random_game(rng), rng):
            if not game.over and rng.random() < 0.15:
                view = game.view(rng.randrange(game.players))
                assert f"stock {len(game.stock)}" in lines(game._repr_svg_())
                assert faces(view._repr_svg_()) == {*view.hand, view.top}


def test_any_name_is_safe_to_draw():
    names = ["<b>&\"Ada'", "Bo\0\x1b\ud800", "W" * 500]
    view = Game(players=3, seed=0).view()
    for svg in (picture.of_seats(names), picture_of(view, view.counts, None, names)):
        drawn = {line.split()[0] for line in lines(svg)}
        assert {"<b>&\"Ada'", "Bo", "W" * 15 + "…"} <= drawn


def test_six_seats_make_two_columns_and_another_wild_rank_is_noted():
    four, six = (Game(Rules.mau_mau(), seats, seed=0)._repr_svg_() for seats in (4, 6))
    assert ElementTree.fromstring(six).get("height") < ElementTree.fromstring(four).get("height")
    assert all(f"Seat {seat}" in six for seat in range(6))
    assert "jacks are wild" in six
    assert "are wild" not in Game(seed=0)._repr_svg_()


def test_a_picture_says_what_the_winner_collects_and_what_the_others_hold():
    game = Game.from_position(Rules.classic(), hands=["7H", "8S", "KD AC"], top="5H")
    game.play("7H")
    words = list(ElementTree.fromstring(game._repr_svg_()).itertext())
    assert [each for each in words if "point" in each] == [
        "collects 61 points", "50 points", "11 points"
    ]  # fmt: skip
