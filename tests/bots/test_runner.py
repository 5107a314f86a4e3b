"""The runner turns whatever a bot does into a decision or a fault, and lets Ctrl-C through."""

import sys
import threading
from functools import partial
from importlib import import_module
from itertools import count
from random import Random

import pytest
from interrupts import interrupted

from longsuit_widget import Decision, Game, bots, tournament
from longsuit_widget.bots.runner import ask
from longsuit_widget.bots.runner.printing import Printout
from longsuit_widget.bots.runner.threads import in_background, within

VIEW = Game.from_position(hands=["7H 8S 2C", "KD"], top="5H", seed=0).view()


def inline(bot):
    return ask(bot, VIEW, Random(0))


def on_a_thread(bot, seconds=60):
    return within(seconds, partial(inline, bot), Printout())


def throw(error):
    raise error


@pytest.mark.parametrize("run", [inline, on_a_thread])
def test_any_way_to_name_a_legal_move_gives_a_decision(run):
    assert run(lambda view, rng: "7h") == Decision("7H")
    assert run(lambda view, rng: Decision("7H", why="Hearts.")).why == "Hearts."


@pytest.mark.parametrize("run", [inline, on_a_thread])
@pytest.mark.parametrize(
    ("bot", "kind", "problem", "line"),
    [
        (lambda view, rng: rng.choice([]), "raised", "raised IndexError: Cannot", "rng.choice"),
        (lambda view, rng: sys.exit(3), "raised", "called exit(3)", "sys.exit"),
        (lambda view, rng: throw(GeneratorExit), "raised", "raised GeneratorExit", "raise error"),
        (lambda view, rng: [7], "no move", "returned [7], which is not a move", None),
        (lambda view, rng: "8S", "illegal", "a wild card must name a suit", None),
    ],
)
def test_anything_else_gives_a_fault_with_its_authors_line(run, bot, kind, problem, line):
    fault = run(bot)
    assert fault.kind == kind
    assert problem in fault.problem
    assert line in fault.line.text if line else fault.line is None


def test_a_module_that_was_installed_is_not_blamed(tmp_path, monkeypatch):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "brittle_library.py").write_text("def use():\n    1 / 0\n")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    assert "use()" in inline(lambda view, rng: import_module("brittle_library").use()).line.text


def test_ctrl_c_gets_through_wherever_it_comes():
    call = partial(inline, bots.LongSuit())
    assert next(line for line in count() if not interrupted(call, line)) > 20


def test_ctrl_c_ends_a_tournament_and_blames_no_bot():
    with pytest.raises(KeyboardInterrupt):
        tournament([lambda view, rng: throw(KeyboardInterrupt), bots.LongSuit()], games=2)


def test_on_a_thread_only_the_bot_can_have_raised_it():
    fault = on_a_thread(lambda view, rng: throw(KeyboardInterrupt))
    assert fault.problem == "raised KeyboardInterrupt"


class Stubborn:
    """It loops, and catches the first few attempts to stop it."""

    def __init__(self):
        self.asked, self.caught = threading.Event(), 0

    def __call__(self, view, rng):
        self.thread = threading.current_thread()
        self.asked.set()
        while self.caught < 8:
            try:
                self.spin()
            except SystemExit:
                self.caught += 1
        self.spin()

    def spin(self):
        while True:
            pass

    def ends(self):
        self.thread.join(60)
        return not self.thread.is_alive()


def test_a_bot_that_runs_out_of_time_is_found_and_stopped():
    fault = on_a_thread(bot := Stubborn(), seconds=0.5)
    assert (fault.kind, fault.line.function) == ("stuck", "spin")
    assert bot.ends()


def test_work_in_the_background_is_either_reported_or_stopped():
    reported = threading.Event()
    stop = in_background(partial(inline, bot := Stubborn()), reported.set)
    assert bot.asked.wait(60)
    stop()
    assert bot.ends()
    assert not reported.is_set()
    in_background(partial(inline, bots.LongSuit()), reported.set)
    assert reported.wait(60)


def test_a_fault_in_a_comprehension_is_named_after_its_function():
    def picky(view, rng):
        return next(move for move in view.legal_moves if move.colour)

    assert ask(picky, Game(seed=1).view(), Random(0)).line.function == "picky"
