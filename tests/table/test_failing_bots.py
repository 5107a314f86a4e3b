"""A bot that fails holds up play, harms nothing and gives away no card."""

import sys

import pytest
from game.playouts import codes
from table.fake_browser import Browser, freshly_dealt, sit

from longsuit_widget import Decision, Game, Table


class UnspeakableError(Exception):
    def __str__(self):
        raise RuntimeError("no words")


class Treacherous:
    @property
    def move(self):
        raise RuntimeError("no move")


def throw(error):
    raise error


def facing(bot, hand="9H KD QD"):
    return sit(freshly_dealt(f"7H 3C 4H | {hand}", "5H", stock="4S 6S 9S"), opponents=bot).play(
        "7H"
    )


@pytest.mark.parametrize(
    ("answer", "fault", "error"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero", ZeroDivisionError),
        (lambda: sys.exit(3), "raised SystemExit: 3", SystemExit),
        (lambda: throw(KeyboardInterrupt), "raised KeyboardInterrupt", KeyboardInterrupt),
        (lambda: throw(UnspeakableError), "raised UnspeakableError", UnspeakableError),
        (lambda: throw(OSError("\ud800")), "raised OSError: ?", OSError),
        (lambda: None, "answered None, which is not a move", ValueError),
        (lambda: "fold", "answered 'fold', which is not a move", ValueError),
        (lambda: ["9H"], "answered with a value of type list, which is not a move", ValueError),
        (
            Treacherous,
            "answered with a value of type Treacherous, which is not a move",
            RuntimeError,
        ),
        (lambda: "KD", "tried to play a card when that is not a legal move", ValueError),
        (lambda: Decision("pass"), "tried to pass when that is not a legal move", ValueError),
    ],
)
def test_the_table_says_why_and_the_position_is_intact(answer, fault, error):
    browser = facing(lambda view, rng: answer())
    assert (browser.round["fault"], browser.round["turn"]) == (fault, 1)
    assert isinstance(browser.table.error, error)
    assert codes(browser.table.game.moves) == ["7H"]


def test_python_gets_the_whole_story():
    assert (
        str(facing(lambda view, rng: "KD").table.error) == "KD is not legal. Legal moves: 9H, draw."
    )
    assert facing(lambda view, rng: 1 / 0).table.error.__traceback__


@pytest.mark.parametrize(
    "blurt",
    [
        lambda view: view,
        lambda view: view.hand,
        lambda view: [view.hand],
        lambda view: view.hand.code,
        lambda view: view.hand.code.lower(),
        lambda view: view.hand.mask,
        lambda view: bin(view.hand.mask),
        lambda view: view.legal_moves,
        lambda view: [move.code for move in view.legal_moves],
        lambda view: ", ".join(map(str, view.legal_moves)),
        lambda view: [(card.rank, card.suit) for card in view.hand],
        lambda view: f"{view.hand[0].rank} of {view.hand[0].suit.word}",
    ],
)
def test_a_fault_names_no_hidden_card(blurt):
    def bot(view, rng):
        raise ValueError(blurt(view))

    one, other = (facing(bot, hand) for hand in ("9H KD QD", "8S 10H JC"))
    assert "[hidden]" in one.round["fault"]
    assert one.transcript() == other.transcript()


def test_a_lone_move_is_blanked_like_several():
    def bot(view, rng):
        raise ValueError(view.legal_moves)

    assert facing(bot, "9H KD QD").round["fault"] == facing(bot, "2S KD QD").round["fault"]


def clumsy(view, rng):
    return rng.choice([])


def test_the_table_gives_the_bots_own_line_and_its_name_in_the_cell():
    line = {"function": "clumsy", "text": "return rng.choice([])"}
    line["number"] = clumsy.__code__.co_firstlineno + 1
    blame = Browser(Table(Game(seed=1, first=1), opponents=clumsy)).do("ping").round["blame"]
    assert blame == {"variable": "clumsy", "line": line}


def test_a_wrong_answer_has_no_line():
    browser = sit(Game(seed=1, first=1), opponents=lambda view, rng: None).do("ping")
    assert browser.round["blame"]["line"] is None
    assert browser.do("recover", how="replace").round["blame"] is None


def test_a_pages_visitors_see_none_of_the_bots_source(visit):
    browser = visit(game=Game(seed=1, first=1), opponents=clumsy)
    assert browser.round["fault"].startswith("raised IndexError")
    assert browser.round["blame"] is None


def test_a_long_message_is_cut():
    assert len(facing(lambda view, rng: throw(OSError("word " * 9999))).round["fault"]) <= 200


@pytest.fixture
def flaky():
    def flaky(view, rng):
        flaky.calls += 1
        return "draw" if flaky.mended else None

    flaky.calls, flaky.mended = 0, False
    return flaky


def test_a_failed_bot_is_not_asked_again_until_somebody_says_so(flaky):
    browser = facing(flaky).do("ping").do("set", name="speed", value="fast")
    assert flaky.calls == 1
    assert browser.do("recover", how="retry").round["fault"]
    flaky.mended = True
    browser.do("recover", how="retry")
    assert (browser.round["fault"], browser.table.error, flaky.calls) == (None, None, 3)
    assert codes(browser.table.game.moves) == ["7H", "draw"]


def test_the_table_can_move_for_it_once(flaky):
    browser = facing(flaky).do("recover", how="move")
    assert (browser.round["pile"][-1], browser.round["fault"]) == ("9H", None)
    assert browser.play("4H").round["fault"]


def test_the_table_can_replace_it_and_then_says_who_plays(flaky):
    browser = facing(flaky)
    assert browser.round["seats"][1]["name"] == "flaky"
    browser.do("recover", how="replace").finish()
    assert (flaky.calls, browser.round["seats"][1]["name"]) == (1, "Juno")


def test_a_cell_can_move_for_it(flaky):
    browser = facing(flaky)
    browser.table.game.play("9H")
    assert (browser.round["fault"], browser.round["turn"]) == (None, 0)
