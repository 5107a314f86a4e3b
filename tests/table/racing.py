"""One of two players who race on one save. A spawned process has to import it from here."""

import comm
from table.fake_browser import RecordingComm, sit

from longsuit_widget.table.saves import database


def race(browser, choice, start):
    """Play to the end, and give every position that this table showed."""
    shown = []
    browser.table.observe(lambda _: shown.append(browser.table.game.moves), "frame")
    start.wait(60)
    while not browser.over:
        browser.play(browser.round["moves"][choice])
    assert browser.notice is None
    return [[move.code for move in moves] for moves in shown]


def race_in_a_process(start, report):
    comm.create_comm, database.PATIENCE = RecordingComm, 60
    report.put(race(sit(seed=1).do("resume"), -1, start))
