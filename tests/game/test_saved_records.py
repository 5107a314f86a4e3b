"""Records saved by earlier releases, which every later one must read alike.

Never edit or regenerate these fixtures. A new format version adds its own beside them.
"""

from pathlib import Path

from longsuit_widget import Game, Match, Rules

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_game_in_version_1():
    game = Game.from_json((FIXTURES / "game-v1.json").read_bytes())
    assert game.rules == Rules.long_suit()
    assert (len(game.moves), game.winners, game.points) == (96, (1,), (32, 0))
    assert [hand.code for hand in game.hands] == ["4S 5S 7S JS 6D", ""]
    assert (game.top, game.reshuffles_left, game.stock[:5].code) == ("KH", 0, "7H 3S AH KC 3C")

    earlier = game.replay(20)
    assert (earlier.turn, earlier.top, earlier.legal_moves) == (1, "5D", ("AD", "7D", "draw"))
    assert earlier.hands[0].code == "2S 7S 10S 9C 9D 10D"


def test_an_action_match_in_version_1():
    match = Match.from_json((FIXTURES / "match-v1.json").read_bytes())
    assert match.rules == Rules.action()
    assert match.scores == ((0, 30, 22), (0, 13, 62), (98, 0, 58))
    assert (match.totals, match.winners) == ((98, 43, 142), (1,))
    assert [game.first for game in match.rounds] == [2, 0, 1]
    assert [len(game.moves) for game in match.rounds] == [34, 82, 80]
    assert [game.reshuffles_left for game in match.rounds] == [5, 4, 4]
    assert match.game.hands[0].code == "8S 5H 10H JH 9C JC 4D"


def test_a_match_of_six_in_version_2():
    match = Match.from_json((FIXTURES / "match-v2.json").read_bytes())
    assert match.rules == Rules.mau_mau(
        hand_size=4, after_draw="any", big_draw="QS", same_rank=True, blocked="points",
        scoring="winner", target=150,
    )  # fmt: skip
    assert match.scores == ((0, 0, 0, 0, 91, 0), (0, 0, 0, 192, 0, 0))
    assert (match.winners, [len(game.moves) for game in match.rounds]) == ((3,), [169, 152])
    assert [game.moves.count("9D uncalled") for game in match.rounds] == [0, 1]
    assert match.game.hands[0].code == "KS 8H 9H 8C 7D QD KD"
