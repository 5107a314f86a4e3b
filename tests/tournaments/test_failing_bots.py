"""A bot that fails is reported with what it takes to make it fail again."""

import gc
import pickle
import sys
import threading

import pytest
from joblib.externals.loky import get_reusable_executor

from longsuit_widget import BotError, Rules, tournament
from longsuit_widget.bots import LongSuit

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True, scope="module")
def _no_idle_workers():
    yield
    get_reusable_executor().shutdown()


def failure(bot, workers):
    with pytest.raises(BotError) as caught:
        tournament({"sound": LongSuit(), "mine": bot}, Rules.action(), 400, seed=1, workers=workers)
    gc.collect()  # joblib warns when a generator that it still feeds is collected
    return caught.value


def seldom(fail):
    """A bot that fails by chance, so that only the right `rng` repeats the failure."""

    def bot(view, rng):
        return fail(luck) if (luck := rng.random()) < 0.002 else view.legal_moves[0]

    return bot


@pytest.mark.parametrize(
    ("fail", "cause"),
    [
        (lambda luck: {}[luck], "KeyError"),
        (lambda luck: sys.exit(luck), "SystemExit"),
        (lambda luck: next(iter(())), "StopIteration"),
    ],
)
def test_a_bot_that_raises_is_reported_with_a_call_that_raises_again(fail, cause):
    bot = seldom(fail)
    error = failure(bot, workers=1)
    with pytest.raises((KeyError, SystemExit, StopIteration)) as again:
        bot(error.view, error.rng)
    assert again.exconly() in error.cause
    assert str(error).startswith(f"mine failed in game {error.number}, at <View of seat")
    assert cause in str(error)
    assert "test_failing_bots.py" in str(error)
    assert error.number > 0


@pytest.mark.parametrize("answer", ["8S", None, "nonsense"])
def test_an_illegal_answer_is_reported_with_the_legal_moves(answer):
    bot = seldom(lambda luck: answer)
    error = failure(bot, workers=1)
    assert bot(error.view, error.rng) == answer
    assert f"Legal moves: {error.game.legal_moves[0].code}" in str(error)


def test_a_worker_reports_the_same_failure_even_if_its_error_cannot_be_pickled():
    def fail(luck):
        raise RuntimeError(luck, threading.Lock())

    bot = seldom(fail)
    here, there = failure(bot, workers=1), failure(bot, workers=2)
    assert (there.name, there.number, there.view) == ("mine", here.number, here.view)
    assert there.game.to_json() == here.game.to_json()
    with pytest.raises(RuntimeError) as again:
        bot(there.view, there.rng)
    assert str(again.value.args[0]) in there.cause


def test_an_error_is_unchanged_by_what_is_done_with_its_game_and_rng():
    error = failure(seldom(lambda luck: 1 / 0), workers=None)
    before = str(error), error.game.to_json(), error.rng.random()
    error.game.play(error.game.legal_moves[0])
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert (str(each), each.game.to_json(), each.rng.random()) == before
