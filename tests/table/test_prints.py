"""What a bot prints is shown at the table, within bounds, and gives away no card."""

import sys
from threading import Event

import pytest
from game.playouts import position
from table.fake_browser import Browser, sit
from table.test_failing_bots import facing
from table.test_hidden_cards import all_that_is_seen

from longsuit_widget import Game
from longsuit_widget.bots.runner.printing import CUT
from longsuit_widget.table.play.guest_output import MOST_LETTERS_SHOWN


def printed(browser):
    return [each["text"] for each in browser.round["prints"]]


def saying(*words, **options):
    def bot(view, rng):
        print(*words, **options)
        return view.legal_moves[0]

    return bot


def candid(view, rng):
    print("holding", view.hand.code)
    return view.legal_moves[-1]


def test_both_streams_reach_the_table_and_nothing_else(capsys):
    def bot(view, rng):
        print("score", 1 / 3)
        print("\x1b[31m<b>odd</b>\x1b[0m \ud800", file=sys.stderr)
        return "9H"

    text = "score 0.3333333333333333\n<b>odd</b> ?"
    assert facing(bot).round["prints"] == [{"seat": 1, "text": text}]
    assert capsys.readouterr() == ("", "")


def test_a_quiet_bot_takes_no_room():
    assert facing(saying()).round["prints"] is None


def test_cards_show_only_in_the_inspector_or_once_the_round_is_over():
    browser = facing(candid)
    assert printed(browser) == ["holding [hidden]"]
    assert browser.transcript() == facing(candid, "2S 3D JD").transcript()
    assert printed(browser.do("show", what="inspector", on=True)) == ["holding 9H QD KD"]
    assert printed(browser.do("show", what="inspector", on=False)) == ["holding [hidden]"]
    assert printed(browser.finish())[0] == "holding 9H QD KD"


@pytest.mark.parametrize("between", [" ", " of ", ", "])
def test_a_card_is_hidden_when_its_rank_and_suit_are_printed_apart(between):
    def spelling_out(view, rng):
        for card in view.hand:
            print(card.rank, card.suit, sep=between)
        print("took 2 s")
        return view.legal_moves[0]

    browser = sit(Game(seed=1, first=1), opponents=spelling_out)
    assert printed(browser)[0] == "[hidden]\ntook 2 s"


def test_printing_does_not_tell_that_a_drawn_card_was_kept():
    kept, unplayable = (
        all_that_is_seen(
            position(f"7H 4H 4C | KD {held}", "5H", stock=f"{drawn} JS"), "7H", opponents=candid
        )
        for held, drawn in (("9S", "9H"), ("9H", "9S"))
    )
    assert kept == unplayable
    assert b"holding" in kept[0][-1][0]


@pytest.mark.parametrize("flood", ["word " * 100_000, "line\n" * 100_000], ids=["wide", "long"])
def test_a_flood_is_cut(flood):
    texts = printed(sit(Game(seed=1), opponents=saying(flood), seed=1).finish())
    assert texts[-1].endswith(CUT.strip())
    assert sum(map(len, texts)) <= MOST_LETTERS_SHOWN


def test_an_earlier_position_has_the_prints_up_to_it():
    browser = sit(Game(seed=1), people=0, opponents=[saying("one"), saying("two")])
    assert printed(browser.do("step").do("step")) == ["one", "two"]
    assert printed(browser.do("seek", round=0, at=1)) == ["one"]
    assert printed(browser.do("seek", round=0, at=0)) == []


def test_a_bot_that_fails_keeps_its_last_words():
    assert printed(facing(lambda view, rng: print("so far, so good"))) == ["so far, so good"]


def test_a_cell_prints_as_usual_while_a_bot_is_stuck(capsys, monkeypatch):
    started, released = Event(), Event()

    def stuck(view, rng):
        print("looping")
        started.set()
        released.wait(60)

    monkeypatch.setattr(Browser, "patience", 0)
    browser = facing(stuck)
    assert started.wait(60)
    print("from a cell")
    assert printed(browser.do("recover", how="replace")) == ["looping"]
    released.set()
    assert capsys.readouterr().out == "from a cell\n"
