"""Whole leagues, played by the command on folders such as teachers get."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil
import pytest

BOT = "def bot(view, rng):\n    return view.legal_moves[0]\n"
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def doing(*lines):
    return "def bot(view, rng):\n" + "".join(f"    {line}\n" for line in lines)


def notebook(*cells):
    stored = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My *bot*"}, *stored]})


def command(tmp_path, files, *options):
    for name, content in files.items():
        path = tmp_path / "class" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    reports = ["--csv", tmp_path / "league.csv", "--html", tmp_path / "league.html"]
    start = [sys.executable, "-m", "longsuit_widget", "league", tmp_path / "class"]
    return [*start, "--seed=918273645", "--workers=2", *reports, *options]


class Played(NamedTuple):
    status: int
    printed: str
    rows: dict[str, dict[str, str]]


def rows_in(tmp_path):
    with (tmp_path / "league.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["bot"]: row for row in csv.DictReader(file)}


def play(tmp_path, files, *options):
    environment = os.environ | {"LONGSUIT_HOME": str(tmp_path / "home"), "PYTHONUTF8": "1"}
    run = subprocess.run(
        command(tmp_path, files, *options), capture_output=True, encoding="utf-8", env=environment
    )
    assert "Traceback" not in run.stderr
    return Played(run.returncode, run.stdout + run.stderr, rows_in(tmp_path))


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


# Bots that are in order

SPY = """\
import gc, os, sys
from longsuit_widget import Game
from longsuit_widget.game.state import State
deals = []
def bot(view, rng):
    if not any(event.seat == view.seat for event in view.history):
        deals.append((view.seat, view.played[0]))
        assert not any(isinstance(each, Game | State) for each in gc.get_objects())
        assert "9182" + "73645" not in repr([sys.orig_argv, os.environ])
        with open("deals.txt", "a") as file:
            print(view.seat, view.played[0].code, file=file)
    assert all(e.card is None for e in view.history if e.seat != view.seat and e.kind != "play")
    return view.legal_moves[0]
"""
IN_ORDER = {
    "Zoë Ünal.PY": b"\xef\xbb\xbf" + f"# é\n{BOT}".replace("\n", "\r\n").encode(),
    "latin.py": f"# coding: latin-1\nassert 'é' == '\\xe9'\n{BOT}".encode("latin-1"),
    "random.py": "import random, statistics\nbot = lambda v, _: random.choice(v.legal_moves)",
    "statistics.py": f"import statistics\nstatistics.mean([1])\n{BOT}",
    "object.py": """\
from __future__ import annotations
from dataclasses import dataclass
from longsuit_widget import Decision, tournament
@dataclass
class Talker:
    place: Undefined = 0
    def __call__(self, view, rng):
        print("thinking ♥", view)
        return Decision(view.legal_moves[self.place])
bot = Talker()
result = tournament([bot, bot], games=10**7)
print(result)
if __name__ == "__main__":
    input()
""",
    "beside/player.py": "import choice\nbot = lambda v, _: v.legal_moves[choice.place()]",
    "beside/choice.py": "def place():\n    return int(open('weights.txt').read())",
    "beside/weights.txt": "0",
    "spy/spy.py": SPY,
    "messy.ipynb": notebook(
        "%matplotlib inline\n!echo ran > shell.txt\nfrom longsuit_widget import Table, tournament",
        "%%bash\necho ran > shell.txt",
        "pip install numpy",
        doing("return 'first draft'"),
        "Table(opponents=[bot], speed='fast').deal()",
        "\n\n%%time\n1 / 0\n" + doing("return view.legal_moves[place]"),
        "result = tournament([bot, bot], games=10**7)\ndisplay(result.plot())",
        "%time place = 0\nbot?",
    ),
    "tuned.ipynb": notebook(
        "from longsuit_widget import bots, tournament\n" + doing("return view.legal_moves[0]"),
        "draft = bot\nplace = tournament([draft, bots.LongSuit()], games=2).games - 2",
        doing("return view.legal_moves[place]"),
    ),
}


def test_what_students_really_hand_in_is_ranked(tmp_path):
    status, printed, rows = play(tmp_path, IN_ORDER, "--games=22")
    students = "latin random statistics object beside spy messy tuned"
    expected = dict.fromkeys(["Zoë Ünal", *students.split()], "ranked")
    expected |= dict.fromkeys(["RandomCard", "LongSuit"], "baseline")
    assert {name: row["status"] for name, row in rows.items()} == expected, printed
    assert {row["games"] for row in rows.values()} == {"40"}
    assert status == 0
    assert "messy: messy.ipynb, cell 7, line 4 raised ZeroDivisionError" in printed
    assert "Zoë Ünal" in (tmp_path / "league.html").read_text(encoding="utf-8")

    folder = tmp_path / "class"
    made = {path for path in folder.rglob("*") if path.is_file()} - {folder / n for n in IN_ORDER}
    assert made == {folder / "spy/deals.txt"}
    assert not (tmp_path / "home").exists()

    seats, tops = zip(*map(str.split, made.pop().read_text().splitlines()), strict=True)
    assert seats.count("0") == seats.count("1") == 20
    assert sum(one == other for one, other in zip(tops[::2], tops[1::2], strict=True)) < 5


# Bots that fail

HONEST = {
    "rng.py": doing("return rng.choice(view.legal_moves[:2])"),
    "global.py": "import random\n" + doing("return random.choice(list(set(view.legal_moves)))"),
    "array.py": doing("import numpy as np", "return view.legal_moves[-np.random.randint(2)]"),
}
SPAWNS = """\
import subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
open("child.pid", "w").write(str(child.pid))
"""
SLOW = "took more than 1 s over a move"
FAILING = {
    "syntax.py": ("\ndef bot(view, rng)\n", "SyntaxError: expected ':'", "line 2"),
    "imports.py": (f"{BOT}import no_such_module", "No module named 'no_such_module'", "line 3"),
    "asks.py": ("input('Name?')", "nobody is at the keyboard", "line 1"),
    "nameless.py": ("def my_bot(view, rng): ...", "defines nothing named `bot`", ""),
    "class.py": ("class bot: ...", "`bot` is a class", ""),
    "damaged.ipynb": ('{"cells": [', "cannot be read as a notebook", ""),
    "draft.ipynb": (notebook(BOT, "def bot(view):\nreturn"), "Indentation", "cell 3, line 2"),
    "raises.py": (doing("raise KeyError('\\x1b[2J' * 10**6)"), "raised KeyError", "line 2"),
    "illegal.py": (doing("return view.top"), "made an illegal move", ""),
    "none.py": (doing("pass"), "returned None, which is not a move", ""),
    "exits.py": (doing("raise SystemExit(3)"), "called exit(3)", "line 2"),
    "vanishes.py": (doing("import os", "os._exit(0)"), "exit status 0", ""),
    "hangs.py": (SPAWNS + doing("while True: pass"), SLOW, "line 5"),
    "sleeps.py": (doing("import time", "time.sleep(600)"), SLOW, "line 3"),
    "floods.py": (doing("while True: print('x' * 99)"), "printed without end", "line 2"),
    "eats.py": ("import time\nx = b'x' * 400_000_000\ntime.sleep(600)", "more than 300 MB", None),
    "late.py": (
        "calls = iter(range(150))\n" + doing("next(calls)", "return view.legal_moves[0]"),
        "raised StopIteration",
        "line 3",
    ),
}
if sys.platform != "win32":
    FAILING["crashes.py"] = (doing("import os", "os.kill(os.getpid(), 11)"), "Segmentation", "")


def test_bots_that_fail_are_named_and_change_nothing_for_the_rest(tmp_path):
    options = ["--games=60", "--time-limit=1", "--memory-limit=300"]
    alone = play(tmp_path / "alone", HONEST, *options, "--workers=1")
    files = HONEST | {name: code for name, (code, *_) in FAILING.items()}
    status, printed, rows = play(tmp_path, files, *options)

    assert status == 0
    assert {name: row for name, row in rows.items() if row["status"] != "out"} == alone.rows
    assert len(alone.rows) == 5
    for name, (_, cause, where) in FAILING.items():
        row = rows[name.partition(".")[0]]
        assert cause in row["cause"], name
        assert row["cause"] in printed
        if where:
            assert row["where"] == f"{name}, {where}"
    assert "legal moves" in rows["illegal"]["position"]
    assert "\x1b" not in printed
    child = int((tmp_path / "class/child.pid").read_text())
    eventually(lambda: is_gone(child))


def test_loading_has_its_own_limit_which_covers_a_late_import(tmp_path):
    files = {
        "stuck.py": "import time\ntime.sleep(600)",
        "late/late.py": doing("import heavy", "return view.legal_moves[0]"),
        "late/heavy.py": "import time\ntime.sleep(1.5)",
        "long.ipynb": notebook(BOT, "while True: pass"),
    }
    _, printed, rows = play(tmp_path, files, "--games=2", "--time-limit=1", "--load-limit=5")
    assert rows["stuck"]["cause"] == "took more than 5 s to load"
    assert rows["stuck"]["where"] == "stuck.py, line 2"
    assert rows["late"]["status"] == rows["long"]["status"] == "ranked"
    assert "long.ipynb, cell 3, line 1 was cut short" in printed


def test_with_no_bot_left_the_status_is_1(tmp_path):
    status, printed, rows = play(tmp_path, {"ada.py": ""})
    assert (status, list(rows)) == (1, ["ada"])
    assert "no bot is left to rank" in printed


def test_when_time_is_up_every_pair_still_meets(tmp_path):
    files = {"ada.py": doing("assert view.rules.target == 30", "return view.legal_moves[0]")}
    options = ["--minutes=0", "--rules=action,target=30", "--champion"]
    status, printed, rows = play(tmp_path, files, *options)
    assert status == 0
    assert "4 bots played 12 two-player matches" in printed
    assert "Stopped early" in printed
    assert rows["Champion"]["games"] == "6"


# Stopping


@POSIX
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_process_outlives_a_league_that_is_stopped(tmp_path, name, status):
    files = {"ada.py": SPAWNS + doing("open('asked', 'w')", "while True: pass")}
    with subprocess.Popen(
        command(tmp_path, files, "--time-limit=600"),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as league:
        try:
            eventually((tmp_path / "class/asked").exists)
            started = psutil.Process(league.pid).children(recursive=True)
        finally:
            league.send_signal(getattr(signal, name))
        assert b"Traceback" not in league.communicate()[1]
    assert league.returncode == status
    assert len(started) == 4
    eventually(lambda: all(is_gone(process.pid) for process in started))
    assert not (tmp_path / "league.csv").exists()
