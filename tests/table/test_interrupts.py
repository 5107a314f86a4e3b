"""Ctrl-C in a loop that drives a table reaches the loop, blames no bot, and loses no card."""

from functools import partial
from itertools import count

from interrupts import interrupted
from table.fake_browser import freshly_dealt, sit


def test_ctrl_c_anywhere_in_a_move_and_its_answer_leaves_the_table_whole():
    for line in count(0, 97):
        browser = sit(freshly_dealt("7H 3C 4H | 9H KD QD", "5H"), level=1, seed=1, remember=False)
        table, game = browser.table, browser.table.game
        if not interrupted(partial(game.play, "7H"), line):
            break
        assert table.error is None
        cards = [card for cards in (*game.hands, game.stock, game.played) for card in cards]
        assert len(cards) == len(set(cards)) == 52
        browser.send({"type": "ping", "id": "1", "revision": 0})
        shown = table.frame["round"]
        assert (shown["turn"], shown["pile"][-1]) == (0, game.top.code)
        table.close()
    assert line > 1000
