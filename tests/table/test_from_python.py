"""Driving a table from a cell: its live game, observers, threads and links."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from threading import Barrier, Event

import ipywidgets
import pytest
from game.playouts import ACTION, codes, position
from table.fake_browser import sit, swatch
from traitlets import TraitError

from longsuit_widget import Game, Match, Rules, Table


@pytest.fixture
def game():
    return position("7H 3C 4H | 9H KD QD", "5H", stock="4S 6S 9S")


def test_a_move_from_a_cell_is_shown_and_answered(game):
    browser = sit(game)
    assert browser.table.game is game
    game.play("7H")
    assert browser.round["pile"][-2:] == ["7H", "9H"]
    browser.play("4H")
    assert codes(game.moves)[:3] == ["7H", "9H", "4H"]


def test_an_illegal_move_from_a_cell_raises_and_sends_nothing(game):
    browser = sit(game)
    with pytest.raises(ValueError, match="Legal moves: 4H, 7H, draw"):
        game.play("3C")
    assert len(browser.frames) == 1


def test_a_match_is_live_from_round_to_round():
    match = Match.from_game(position("7H | KD", "5H", ACTION))
    browser = sit(match)
    match.play("7H")
    assert match.next_round() is browser.table.game
    assert browser.round["hand"] == codes(match.game.hands[0])
    assert browser.round["turn"] == 0


def test_there_is_no_game_before_the_deal():
    table = Table()
    assert (table.game, table.match, table.error, table.last_move) == (None,) * 4


def test_a_game_that_has_left_the_table_is_a_plain_game(game):
    browser = sit(game)
    browser.table.deal()
    game.play("7H")
    assert (game.turn, len(browser.frames)) == (1, 2)


def test_a_closed_table_no_longer_answers(game):
    Table(game).close()
    game.play("7H")
    assert game.turn == 1


def test_a_copy_of_a_live_game_is_not_live(game):
    Table(game)
    for copy in (game.copy(), pickle.loads(pickle.dumps(game))):
        copy.play("7H")
        assert (copy.turn, game.moves) == (1, ())


def test_a_second_table_takes_the_game_and_the_first_goes_on_with_a_copy(game):
    first, second = sit(game), sit(game)
    first.play("4H")
    second.play("7H")
    assert codes(game.moves) == ["7H", "9H"]
    assert codes(first.table.game.moves) == ["4H", "9H"]


def test_a_move_that_waited_while_its_game_changed_tables_is_made_at_the_new_one(game, monkeypatch):
    first, waiting = sit(game), Event()
    core = first.table._core
    change_game = core.change_game
    monkeypatch.setattr(core, "change_game", lambda *move: waiting.set() or change_game(*move))
    with ThreadPoolExecutor() as pool, core.lock:
        move = pool.submit(game.play, "7H")
        assert waiting.wait(60)
        second = sit(game)
    move.result()
    assert second.round["pile"][-2:] == ["7H", "9H"]
    assert first.table.game.moves == ()


def test_two_threads_can_play_a_match_while_a_third_moves_it_from_table_to_table():
    match = Match(Rules(target=10_000, hand_size=2), seed=1)
    tables, done = [Table(match, people=2, remember=False)], Event()

    def play():
        while not done.is_set():
            with suppress(ValueError):  # the other thread was first
                moves = match.game.legal_moves
                match.play(moves[0]) if moves else match.next_round()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor() as pool:
        players = [pool.submit(play), pool.submit(play)]
        try:
            while len(match.rounds) < 20 and not any(each.done() for each in players):
                tables.append(Table(match, people=2, remember=False))
        finally:
            done.set()
            sys.setswitchinterval(interval)
    assert [each.result() for each in players] == [None, None]
    for table in tables:
        assert Match.from_json(table.match.to_json()).view() == table.match.view()
    assert tables[-1].frame["round"]["counts"] == match.view().counts


def test_taps_and_a_thread_can_race_for_every_move():
    game = Game(Rules(reshuffles=3), players=3, seed=2)
    browser, start, seen = sit(game, remember=False), Barrier(2), []
    browser.table.observe(lambda change: seen.append(change.new.move), "last_move")

    def cell():
        start.wait()
        while moves := game.view(0).legal_moves or (() if game.over else ["draw"]):
            try:
                game.play(moves[-1])
            except ValueError:
                continue

    def taps():
        start.wait()
        while not (frame := browser.frame)["round"]["result"]:
            move = (frame["round"]["moves"] or ["draw"])[-1]
            browser.say("play", move=move, revision=frame["revision"])

    with ThreadPoolExecutor() as pool:
        for running in [pool.submit(cell), pool.submit(taps)]:
            running.result()
    assert tuple(seen) == game.moves
    assert Game.from_json(game.to_json()).result == game.result
    assert [frame["revision"] for frame in browser.frames] == [*range(1, len(browser.frames) + 1)]


def test_every_move_is_observed_in_order(game):
    browser, seen = sit(game), []
    browser.table.observe(lambda change: seen.append(change.new), "last_move")
    browser.play("7H")
    assert [(made.seat, made.move, made.number) for made in seen] == [(0, "7H", 1), (1, "9H", 2)]


def test_a_move_that_equals_the_last_of_the_game_before_is_observed():
    table, seen = Table(people=2, seed=1), []
    table.observe(seen.append, "last_move")
    for _ in range(2):
        table.deal()
        table.game.play("draw")
    assert len(seen) == 2


def test_an_observer_can_play_a_whole_match():
    browser = sit(rules=Rules.action(target=200), seed=4, remember=False)
    table, seen = browser.table, []

    def play_for_me(_):
        if table.game.over and not table.match.over:
            table.match.next_round()
        if moves := table.game.view(0).legal_moves:
            table.game.play(moves[0])

    table.observe(lambda change: seen.append(change.new.move), "last_move")
    table.observe(play_for_me, "frame")
    table.deal()
    assert browser.over
    assert len(table.match.rounds) > 1
    assert seen == [move for game in table.match.rounds for move in game.moves]


def test_what_an_observer_does_after_the_last_move_is_shown():
    browser = sit(position("7H | KD", "5H"))
    browser.table.observe(lambda _: browser.table.deal(), "last_move")
    browser.play("7H")
    assert browser.round["hand"] == codes(browser.table.game.hands[0])
    assert browser.round["counts"] == [7, 7]


@pytest.mark.parametrize("trait", ["last_move", "frame", "speed"])
@pytest.mark.parametrize("error", [ValueError, TraitError])
def test_an_observer_that_raises_is_logged_and_play_goes_on(game, caplog, trait, error):
    def fail(_):
        raise error("it holds KD")

    browser = sit(game)
    browser.table.observe(fail, trait)
    browser.do("set", name="speed", value="fast").play("7H")
    assert (browser.round["turn"], browser.state["speed"]) == (0, "fast")
    assert "it holds KD" in caplog.text
    caplog.clear()


def test_an_observer_of_a_cells_own_change_raises_in_that_cell():
    table = Table()
    table.observe(lambda _: 1 / 0, "speed")
    with pytest.raises(ZeroDivisionError):
        table.speed = "fast"


def test_play_that_was_interrupted_goes_on_at_the_next_ping(game):
    def interrupt(_):
        browser.table.unobserve(interrupt, "last_move")
        raise KeyboardInterrupt

    browser = sit(game)
    browser.table.observe(interrupt, "last_move")
    with pytest.raises(KeyboardInterrupt):
        game.play("7H")
    assert browser.do("ping").round["pile"][-1] == "9H"


def test_a_setting_links_both_ways():
    browser, menu = sit(), ipywidgets.Dropdown(options=["normal", "fast", "instant"])
    ipywidgets.link((browser.table, "speed"), (menu, "value"))
    menu.value = "fast"
    assert browser.state["speed"] == "fast"
    browser.do("set", name="speed", value="instant")
    assert menu.value == "instant"


def test_the_next_deal_links_both_ways():
    browser, slider = sit(), ipywidgets.IntSlider(2, min=1, max=3)
    menu = ipywidgets.Dropdown(options=[("Long Suit", Rules()), ("Action", ACTION)])
    ipywidgets.link((slider, "value"), (browser.table, "opponents"))
    ipywidgets.link((menu, "value"), (browser.table, "rules"))
    menu.value = ACTION
    assert (browser.frame["game"], slider.value) == ("action", 3)
    slider.value = 1
    assert len(browser.do("deal").round["seats"]) == 2
    browser.do("leave").do("computers", count=2)
    browser.do("choose", rules=asdict(Rules()), take_turns=True)
    assert (menu.value, slider.value, browser.table.take_turns) == (Rules(), 2, True)


def test_a_link_that_cannot_hold_a_picture_does_not_refuse_it(caplog):
    browser, menu = sit(), ipywidgets.Dropdown(options=["green", "blue"])
    ipywidgets.link((browser.table, "background"), (menu, "value"))
    assert browser.do("set", [swatch()], name="background").state["background"][8:12] == b"WEBP"
    caplog.clear()


def test_rules_and_computers_wait_for_the_next_deal(game):
    table = Table(game)
    table.rules, table.opponents = ACTION, 3
    with pytest.raises(TraitError, match="from 1 to 5"):
        table.opponents = 6
    assert table.game is game
    table.deal()
    assert (table.game.rules, table.game.players) == (ACTION, 4)
