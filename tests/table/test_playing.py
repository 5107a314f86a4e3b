"""Games and matches, played by messages alone."""

from dataclasses import asdict
from random import Random

import pytest
from game.playouts import ACTION, codes, position, random_rules
from table.fake_browser import sit

from longsuit_widget import Match, Rules
from longsuit_widget.table.play.arrangement import most_players


def occupants(browser):
    return [chair["occupant"] for chair in browser.frame["chairs"] if chair["occupant"] != "empty"]


@pytest.mark.parametrize("seed", range(17))
def test_a_whole_match_under_random_rules(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    rules = rules.replace(target=rules.target and min(rules.target, 50))
    most = most_players(rules)
    people = rng.randint(1, most)
    opponents = rng.randint(people == 1, most - people)
    browser = sit(rules=rules, people=people, opponents=opponents, seed=seed, remember=False)
    browser.do("deal").finish(rng)

    match = Match.from_json(browser.table.match.to_json())
    assert browser.round["standing"]["winners"] == list(match.winners)
    assert browser.round["standing"]["totals"] == list(match.totals)
    turned_up = map(sorted, browser.round["result"]["hands"])
    assert list(turned_up) == [sorted(codes(hand)) for hand in match.game.hands]
    assert [frame["revision"] for frame in browser.frames] == [*range(1, len(browser.frames) + 1)]
    animated = {}
    for shown in (frame["round"] for frame in browser.frames[1:]):
        assert sum(shown["counts"]) + shown["stock"] + len(shown["pile"]) == len(rules.deck)
        animated[shown["deal"]] = animated.get(shown["deal"], 0) + len(shown["events"])
        assert animated[shown["deal"]] == shown["eventCount"]
    assert len(animated) == len(match.rounds)


def test_each_game_brings_its_usual_computers_until_somebody_chooses():
    browser = sit()
    assert occupants(browser) == ["person", "computer", "computer"]
    browser.do("choose", rules=asdict(ACTION), take_turns=False)
    assert occupants(browser).count("computer") == 3
    browser.do("seat", chair=2, occupant="empty")
    browser.do("choose", rules=asdict(Rules()), take_turns=False).do("deal")
    assert [seat["chair"] for seat in browser.round["seats"]] == [0, 1, 3]


def test_you_and_one_other_always_stay_seated():
    browser = sit(opponents=1)
    assert "at least one other" in browser.say("seat", chair=1, occupant="empty")
    assert "needs you" in browser.say("seat", chair=0, occupant="computer")
    assert "from 1 to 5" in browser.say("computers", count=6)
    assert occupants(browser) == ["person", "computer"]


def test_house_rules_outlast_a_try_of_a_preset():
    house = asdict(Rules(draw_limit=3))
    browser = sit().do("choose", rules=house, take_turns=False)
    browser.do("choose", rules=asdict(ACTION), take_turns=False)
    assert (browser.frame["game"], browser.frame["games"]["house"]) == ("action", house)


def test_only_other_rules_need_a_new_deal():
    browser = sit(seed=1).do("deal")
    game = browser.table.game
    assert browser.do("choose", rules=asdict(Rules()), take_turns=True).table.game is game
    assert browser.do("choose", rules=asdict(ACTION), take_turns=True).table.game.rules == ACTION


@pytest.mark.parametrize(("take_turns", "firsts"), [(False, [0, 0, 0, 0]), (True, [0, 1, 2, 0])])
def test_who_starts(take_turns, firsts):
    table = sit(take_turns=take_turns, seed=1, remember=False).table
    assert [table.deal() or table.game.first for _ in firsts] == firsts


def test_a_seed_fixes_every_game_and_no_two_are_alike():
    def records():
        browser = sit(seed=5, remember=False)
        return [browser.do("deal").finish().table.game.to_json() for _ in range(2)]

    first, second = records()
    assert [first, second] == records()
    assert first != second


def test_one_tap_draws_on_until_a_card_plays():
    browser = sit(position("3C | KD QD", "5H", ACTION, stock="4C 6S 7H 9D")).play("draw")
    assert [event["card"] for event in browser.round["events"]] == ["4C", "6S", "7H"]
    assert browser.round["moves"] == ["7H"]


def test_a_pending_two_lifts_only_twos():
    browser = sit(position("2D 8S 3C | KD", "2C", ACTION, owed=4))
    assert (browser.round["owed"], browser.round["moves"]) == (4, ["2D", "draw"])


def test_a_forced_pass_is_made_and_announced():
    browser = sit(position("3C | KD QD", "5H", stock="", reshuffles_left=0))
    assert [each["round"]["lastEvent"]["kind"] for each in browser.frames[1:]] == ["pass", "pass"]
    assert browser.round["result"]["blocked"]
    assert browser.round["result"]["winners"] == [0]


def test_the_gold_ring_counts_no_eights():
    assert sit(position("8S 8H 3S 4D 5D | KD", "5H")).round["longestSuit"] == "D"


def test_the_result_lays_out_each_cards_points():
    browser = sit(position("7H | 8S AC KD", "5H", ACTION)).play("7H")
    assert browser.round["result"]["points"] == [[], [50, 1, 10]]
    assert browser.round["standing"]["scores"] == [[0, 61]]
