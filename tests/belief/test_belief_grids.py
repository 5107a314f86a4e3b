"""Beliefs draw themselves."""

import re

from longsuit_widget import Game, Rules, beliefs


def rows(chances):
    cells = re.findall(r">([^<]*)</(?:b|span)>", chances._repr_html_())
    return [cells[start : start + 15] for start in range(0, len(cells), 15)]


def test_a_grid_has_each_card_in_its_place():
    game = Game.from_position(hands=["7H 2S", "2C KD"], top="5H", stock="9C 4H")
    ranks, *suits = rows(beliefs(game.view(0))[1])
    shown = {
        (rank, suit[0]): figure
        for suit in suits
        for rank, figure in zip(ranks[1:-1], suit[1:-1], strict=True)
        if figure != "·"
    }
    assert shown == dict.fromkeys([("2", "♣"), ("9", "♣"), ("K", "♦"), ("4", "♥")], "50")
    assert [suit[-1] for suit in suits] == ["0.0", "0.5", "1.0", "0.5"]


def test_only_the_cards_of_a_short_deck_are_shown():
    game = Game.from_position(Rules.tiny(), hands=["7H 5S", "6S 8H"], top="5H", stock="7S 8S")
    believed = beliefs(game.view(0))
    cells = " ".join(re.findall(r">([^<]+)</(?:b|span)>", believed._repr_html_()))
    assert cells == "5 6 7 8 expect ♠ · 50 50 50 1.5 ♥ · · · 50 0.5"
    assert repr(believed[1]) == "<Chances: expect 1.5 spades, 0.5 hearts>"
    assert list(believed.to_frame().index) == list(game.rules.deck)
    assert believed[1]["KD"] == 0


def test_beliefs_show_the_other_seats_and_an_empty_stock_can_be_shown():
    game = Game.from_position(hands=["7H", "2C", "KD"], top="5H", stock="", reshuffles_left=0)
    believed = beliefs(game.view(1))
    assert re.findall(r"seat (\d)", believed._repr_html_()) == ["0", "2"]
    assert believed.stock._repr_html_().count("·") == 52
