"""The computers' reasons at a table: named, kept back, and worked out again."""

from random import Random
from threading import Event

import pytest
from table.fake_browser import sit

from longsuit_widget import Game, Rules, bots, tournament
from longsuit_widget.table.insight import jobs
from longsuit_widget.table.play import makers


@pytest.fixture(autouse=True)
def no_second_opinion(monkeypatch):
    monkeypatch.setattr(jobs, "analysing", lambda *_: iter(()))


def inspected(browser):
    browser.table.inspect = True
    return browser.analysed().state["_inspection"]


def whys(browser):
    return [made["why"] for made in inspected(browser)["log"]]


def play(browser, turns):
    rng = Random(0)
    for _ in range(turns):
        if not browser.round["result"]:
            browser.step(rng)
    return browser


def test_no_reason_is_worked_out_or_sent_until_the_inspector_opens():
    browser = play(sit(level=9, seed=3, names=["Ada", "Hal", "Kit"]).do("deal"), 12)
    made = browser.table._core.shared.turns.decisions.values()
    choices = [each.decision for each in made if len(each.candidates) > 1]
    assert choices
    assert not any(each.is_worded for each in choices)
    assert b"more of them" not in b"".join(text for text, _ in browser.transcript())
    said = whys(browser)
    for each in made:
        assert said[each.number - 1] == each.decision.why_naming(["Ada", "Hal", "Kit"])
        assert "Seat" not in said[each.number - 1] + each.why


def test_reasons_come_back_after_a_reload_from_the_level_that_made_each_move(visit):
    first = visit(seed=3).do("set", name="level", value=9).do("deal")
    play(first, 4).do("set", name="level", value=10)
    play(first, 4).do("set", name="level", value=2)
    before, table = whys(first), first.table.decisions()
    assert len(table) > 8

    again = visit(seed=3)
    assert whys(again) == before
    assert inspected(again)["subject"] == inspected(first)["subject"]
    assert again.table.decisions().equals(table)


def test_no_reason_comes_back_from_another_network_or_a_strangers_bot(visit, monkeypatch):
    def stranger(view, rng):
        return bots.Decision(bots.LongSuit()(view, rng), "Mine.")

    seated = {"opponents": [stranger, bots.LongSuit(), bots.level(9)], "seed": 3}
    log = inspected(play(visit(**seated).do("deal"), 4))["log"]
    assert {made["seat"] for made in log if made["why"]} == {1, 2, 3}
    assert whys(visit(**seated)) == [made["why"] if made["seat"] > 1 else None for made in log]
    monkeypatch.setattr(makers, "_network", lambda: "another")
    assert whys(visit(**seated)) == [made["why"] if made["seat"] == 2 else None for made in log]


def test_a_move_made_from_python_in_a_computers_seat_gets_no_reason():
    table = sit(people=0, level=9, seed=3).table
    table.step(), table.step()
    seat = table.game.turn
    table.game.play(bots.level(9)(table.game.view(), Random(0)))
    known = table._core.shared.turns.makers
    assert known.of(0, 1, 0) == bots.level(9)
    assert known.of(0, 3, seat) is None


@pytest.mark.parametrize("rules", [Rules(), Rules.action(target=30)], ids=["game", "match"])
def test_a_tournaments_game_has_the_reasons_of_its_built_in_bots(rules):
    def first(view, rng):
        return view.legal_moves[0]

    entrants = [bots.level(9), first, bots.LongSuit()]
    result = tournament(entrants, games=3, rules=rules, seed=1)
    browser = sit(result.game(1), people=0, names=result.seats(1))
    game = browser.table.match.rounds[0]
    for number, why in enumerate(whys(browser)):
        view = game.replay(number).view()
        bot = entrants[result.names.index(result.seats(1)[view.seat])]
        if bot is entrants[0]:
            assert why == bot(view, Random(0)).why_naming(result.seats(1))
        assert (why is None) == (bot is first)
    assert set(whys(sit(Game.from_json(game.to_json()), people=0))) == {None}


def test_a_searching_computer_shows_its_tree_and_both_survive_a_reload(visit):
    first = visit(seed=3).do("set", name="searching", value=True).do("deal")
    while not (inspected(first)["subject"] or {}).get("tree"):
        first.step()
    subject = inspected(first)["subject"]
    assert subject["tree"][0]["move"] == subject["candidates"][0]["move"] == subject["move"]

    again = visit(seed=3)
    assert again.table.searching
    assert inspected(again)["subject"]["tree"] == subject["tree"]


def test_a_game_with_a_search_in_it_moves_no_level_even_after_a_reload(visit):
    first = visit(seed=3).do("set", name="searching", value=True).do("deal")
    play(first, 3).do("set", name="searching", value=False)
    again = visit(seed=3).finish()
    assert (again.table.level, again.frame["results"]) == (5.5, {})


def test_the_table_goes_on_while_a_search_compiles_and_can_do_without_it(monkeypatch):
    compiled = Event()
    monkeypatch.setattr(makers, "_SEARCH", lambda view, rng: compiled.wait())
    browser = sit(searching=True, seed=3, opponents=1)
    browser.patience = 0
    browser.do("deal")
    while not browser.round["thinking"]:
        browser.step()
    browser.do("set", name="searching", value=False)
    assert not browser.round["thinking"]
    assert browser.table.last_decision.seat == 1
    assert browser.table._core.shared.turns.counts
    compiled.set()
