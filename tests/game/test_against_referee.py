"""The engine agrees with the naive referee, move for move, under random rules."""

import json
from collections import Counter
from dataclasses import asdict
from itertools import chain
from random import Random

import referee
from game.playouts import codes, random_game, random_move, random_players, random_rules

from longsuit_widget import Game, Match
from longsuit_widget.game.moves import can_forget

RARE_PATHS = [
    "blocked",
    "shared win",
    "reshuffle after a draw",
    "reshuffle after a play",
    "reshuffle inside a penalty",
    "forgiven penalty",
    "stacked twos",
    "plain two",
    "drawn two played",
    "drawn two kept",
    "drawn card kept",
    "out on a wild card",
    "out on a two",
    "reverse",
    "skip",
    "older card after a draw",
    "followed",
    "stopped early",
    "two skips as one",
    "big draws added up",
    "forfeit",
    "blocked, and not the fewest cards",
]


def assert_same(game: Game, naive: referee.Round) -> None:
    engine_says = (
        sorted(codes(game.legal_moves)),
        [sorted(codes(hand)) for hand in game.hands],
        (codes(game.stock), codes(game.played), game.suit, game.reshuffles_left),
        (game.turn, game.owed, game.clockwise),
        (game.over, list(game.winners)),
    )
    referee_says = (
        sorted(naive.legal_moves()),
        [sorted(hand) for hand in naive.hands],
        (naive.stock, naive.pile, naive.suit, naive.reshuffles_left),
        # The referee remembers a paid penalty while a drawn two may pass it on.
        (naive.turn, 0 if naive.paid else naive.owed, naive.clockwise),
        (naive.over, naive.winners),
    )
    assert engine_says == referee_says, game.to_json()


def play_both(game: Game, rng: Random, greed: float) -> referee.Round:
    def new_stock(_cards: list[str]) -> list[str]:
        return json.loads(game.to_json())["rounds"][0]["reshuffled"][-1].split()

    options = referee.Options(**asdict(game.rules))
    hands = [codes(hand) for hand in game.hands]
    assert {len(hand) for hand in hands} == {options.cards_dealt(game.players)}
    naive = referee.Round(options, hands, game.top.code, codes(game.stock), game.turn, new_stock)
    assert sorted([*chain(*hands), *naive.pile, *naive.stock]) == sorted(options.deck())
    assert not naive.is_wild(game.top.code)
    assert_same(game, naive)
    while not game.over:
        assert len(game.moves) < 5000, "every round ends"
        for each in game.legal_moves:
            assert can_forget(game.state, each) == naive.needs_a_call(each.code)
        move = random_move(game, rng, greed)
        game.play(move)
        naive.move(move.code)
        assert_same(game, naive)
    assert (list(game.points), list(game.scores)) == (naive.points(), naive.scores())
    return naive


def test_rounds_agree_on_every_path():
    rng, reached = Random(2), Counter()
    for _ in range(800):
        reached += play_both(random_game(rng), rng, rng.choice([0, 0.5, 0.9, 1])).reached
    assert [path for path in RARE_PATHS if reached[path] < 3] == [], reached


def test_matches_agree():
    rng, lengths = Random(3), Counter()
    for _ in range(80):
        rules = random_rules(rng)
        match = Match(rules, random_players(rules, rng), rng.getrandbits(64))
        options = referee.Options(**asdict(match.rules))
        sheet = referee.Scoresheet(options, match.players, match.dealer)
        while not sheet.winners:
            game = match.next_round() if match.game.over else match.game
            assert (match.dealer, game.turn) == (sheet.dealer, sheet.starter)
            sheet.add(play_both(game, rng, rng.choice([0, 0, 0.5])))
            assert (match.over, list(match.winners)) == (bool(sheet.winners), sheet.winners)
            if options.target:
                assert list(match.totals) == sheet.totals
        lengths[min(len(match.rounds), 3)] += 1
    assert set(lengths) == {1, 2, 3}
