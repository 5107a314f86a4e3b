"""The games on offer, and the rules that need more of the table than a tap on a card."""

from dataclasses import asdict

import pytest
from game.playouts import codes, position
from table.fake_browser import freshly_dealt, sit

from longsuit_widget import Rules

CALLS = Rules(last_card_call=True)
PAIRS = Rules(same_rank=True, last_card_call=True, draw_two="2")


def draws(view, rng):
    return view.legal_moves[-1]


def choose(browser, rules):
    return browser.say("choose", rules=rules, take_turns=False)


@pytest.mark.parametrize(("name", "players"), [("classic", 3), ("mau-mau", 4)])
def test_each_game_has_its_own_computers_and_record(name, players):
    browser = sit(seed=1, level=1)
    assert choose(browser, browser.frame["games"][name]) is None
    assert browser.do("deal").finish().table.game.players == players
    frame = sit().frame
    assert {game: each["played"] for game, each in frame["results"].items()} == {name: 1}


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"ranks": "7 8 9 10 J Q K A"}, "This deck has no twos to make the next player draw two."),
        ({"suits": "HD", "big_draw": "QS"}, "This deck has no Q♠ to make the next player draw"),
        ({"wild": "9"}, "Nines cannot both be wild and reverse the direction."),
        ({"ranks": "8", "draw_two": None, "reverse": None}, "The deck needs a card that is not"),
        ({"suits": "S"}, "Dealing 5 each to 4 players and turning one up needs 21 cards"),
    ],
)
def test_impossible_rules_are_refused_in_a_players_words_and_the_game_stays(changes, refusal):
    browser = sit(rules=Rules.action(), opponents=3, seed=1).do("deal")
    before = browser.frame
    assert choose(browser, asdict(Rules.action()) | changes).startswith(refusal)
    assert browser.frame == before


@pytest.mark.parametrize(("scoring", "totals"), [("winner", [11, 0, 0]), ("penalty", [0, 1, 10])])
def test_whoever_goes_out_leads_under_either_scoring(scoring, totals):
    browser = sit(position("7H | AC | KD", "5H", Rules.classic(scoring=scoring)))
    assert browser.round["standing"]["leaders"] == []
    standing = browser.play("7H").round["standing"]
    assert (standing["totals"], standing["leaders"]) == (totals, [0])


def test_one_tap_draws_until_there_is_a_choice_and_the_next_draws_one_more():
    browser = sit(position("3C | KD QD", "5H", Rules.classic(), stock="4C 6S 7H 9D JD"))
    assert browser.play("draw").round["moves"] == ["7H", "draw"]
    assert browser.play("draw").round["hand"] == ["6S", "7H", "3C", "4C", "9D"]
    assert (browser.round["moves"], browser.round["phase"]) == (["7H", "draw"], "drew")


def test_a_pass_that_is_forced_after_a_draw_is_shown_and_then_made():
    game = freshly_dealt("3C | KD QD", "5H", Rules(after_draw="any"), stock="4C 6S")
    shown = [frame["round"] for frame in sit(game, opponents=draws).play("draw").frames]
    assert (shown[1]["phase"], shown[1]["moves"]) == ("drew", ["pass"])
    assert codes(game.moves[:2]) == ["draw", "pass"]


def test_more_of_a_rank_may_follow_and_their_penalties_add_up():
    browser = sit(freshly_dealt("2H 2C 2D KD 9S | 4S 6S", "5H", PAIRS), opponents=draws)
    shown = browser.play("2H 2C").round
    assert (shown["phase"], shown["moves"], shown["owed"]) == ("following", ["2D", "pass"], 4)
    assert browser.play("pass").round["counts"] == [3, 6]


@pytest.mark.parametrize(
    ("hand", "rules", "offered"),
    [
        ("7H KD", CALLS, True),
        ("8C KD", CALLS, True),
        ("7H KD", Rules(), False),
        ("7C KD", CALLS, False),
        ("7H 7C KD", CALLS, False),
        ("7H 7C KD", PAIRS, True),
        ("7H 7C", PAIRS, False),
    ],
)
def test_the_call_is_offered_when_a_play_could_need_it(hand, rules, offered):
    assert sit(position(f"{hand} | 4S 6S", "5H", rules)).round["mayCall"] is offered


def test_the_call_is_offered_after_a_draw():
    browser = sit(freshly_dealt("KD | 4S 6S", "5H", CALLS, stock="7H"))
    assert (browser.round["mayCall"], browser.play("draw").round["mayCall"]) == (False, True)


@pytest.mark.parametrize(("called", "hand"), [(True, ["KD"]), (False, ["2S", "3S", "KD"])])
def test_a_person_who_does_not_call_draws_two_and_the_save_knows(called, hand):
    game = freshly_dealt("7H KD | 4S 6S", "5H", CALLS, stock="2S 3S")
    browser = sit(game, opponents=draws).do("play", move="7H", called=called)
    assert browser.round["hand"] == hand
    assert sit(opponents=draws).do("resume").round["hand"] == hand


def test_python_never_forgets_and_a_browser_cannot_send_the_forgetting():
    browser = sit(freshly_dealt("7H KD | 4S 6S", "5H", CALLS), opponents=draws)
    assert browser.say("play", move="7H uncalled") == "That cannot be done now."
    browser.table.game.play("7H")
    assert browser.round["hand"] == ["KD"]


def test_a_bot_that_forgets_has_made_an_illegal_move():
    game = freshly_dealt("7H 3C KD | 4H 6S", "5H", CALLS)
    browser = sit(game, opponents=lambda view, rng: "4H uncalled").play("7H")
    assert browser.round["fault"] == "tried to play a card when that is not a legal move"
    assert codes(game.moves) == ["7H"]


def test_a_covered_hand_does_not_tell_that_it_could_call():
    browser = sit(freshly_dealt("7H KD | 4H 6S", "5H", CALLS, stock="2S 3S"), people=2)
    assert (browser.round["mayCall"], browser.round["phase"]) == (False, None)
    browser.do("uncover").do("play", move="7H", called=True).do("uncover").play("4H")
    assert browser.round["counts"] == [1, 3]


def test_a_call_can_be_forgotten_in_a_what_if():
    game = freshly_dealt("7H KD | 4S 6S", "5H", CALLS, stock="2C 3C")
    browser = sit(game).do("show", what="inspector", on=True).do("branch", at=0, retry=False)
    assert browser.round["mayCall"]
    assert browser.play("7H").round["hand"] == ["2C", "3C", "KD"]
    assert game.moves == ()


def test_a_game_is_resumed_between_two_cards_of_a_rank():
    game = freshly_dealt("2H 2C KD | 4S 6S", "5H", PAIRS)
    before = sit(game, opponents=draws).play("2H").position()
    browser = sit(opponents=draws).do("resume")
    assert browser.position() == before
    assert browser.do("play", move="2C", called=True).round["counts"] == [1, 6]


@pytest.mark.parametrize(
    ("rules", "hand", "points"),
    [
        (Rules(), ["AS", "7S", "KS", "9D"], [1, 7, 10, 9]),
        (Rules.mau_mau(), ["7S", "KS", "AS", "9D"], [7, 10, 1, 9]),
    ],
)
def test_an_ace_is_held_after_the_king_in_a_deck_with_no_twos(rules, hand, points):
    browser = sit(position("AS 7S KS 9D | QH", "KH", rules))
    assert browser.round["hand"] == hand
    browser = sit(position("QH | AS 7S KS 9D", "KH", rules)).play("QH")
    result = browser.round["result"]
    assert (result["hands"][1], result["points"][1]) == (hand, points)
