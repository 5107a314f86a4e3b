"""The checker passes sound bots, and explains the mistakes that beginners make."""

import hashlib
import random
import sys
import threading
from itertools import count, islice

import numpy as np
import pytest
from game.playouts import random_players, random_rules

from longsuit_widget import Decision, Move, Rules, Table, bots, check
from longsuit_widget.course.checker.positions import positions_for
from longsuit_widget.game.state import FOLLOWING, OVER

LIMITS = {"positions": 200, "seconds": 60}


def forgets_to_draw(view, rng):  # noqa: RET503
    for move in view.legal_moves:
        if move.card:
            return move


def returns_cards(view, rng):
    cards = [move.card for move in view.legal_moves if move.card]
    return cards[0] if cards else view.legal_moves[0]


def always_names_a_suit(view, rng):
    move = view.legal_moves[0]
    return f"{move.card.code}>H" if move.card and move.card.rank == "8" else move


def never_passes(view, rng):
    return view.legal_moves[0] if view.legal_moves[0].card else "draw"


def ignores_the_penalty(view, rng):
    plain = [card for card in view.hand if card.suit == view.suit and card.rank != "8"]
    return plain[0] if plain else view.legal_moves[0]


def chooses_from_nothing(view, rng):
    return rng.choice([move for move in view.legal_moves if move.card])


def asks_a_draw_for_its_suit(view, rng):
    return max(view.legal_moves, key=lambda move: move.card.suit)


def shared_random(view, rng):
    moves = list(view.legal_moves)
    random.shuffle(moves)
    return moves[0]


def shared_numpy(view, rng):
    return view.legal_moves[np.random.randint(len(view.legal_moves))]


def remembers(view, rng, calls=count()):  # noqa: B008
    return view.legal_moves[next(calls) % len(view.legal_moves)]


def changes_the_view(view, rng):
    view.hand = ()


def chatters(view, rng):
    print("<thinking>" * 10_000)
    print("and more", file=sys.stderr)
    return "<b>"


@pytest.mark.parametrize(
    ("bot", "says", "line"),
    [
        (forgets_to_draw, "without a return", None),
        (returns_cards, "a wild card must name a suit", "return cards[0]"),
        (always_names_a_suit, "As the last card, an eight is just '8S'", 'return f"{move'),
        (never_passes, "the stock is empty", 'else "draw"'),
        (ignores_the_penalty, "2 cards are owed", "return plain[0]"),
        (chooses_from_nothing, "No card plays here", "rng.choice"),
        (asks_a_draw_for_its_suit, "move.card is None", "move.card.suit"),
        (shared_random, "from the random module", "random.shuffle(moves)"),
        (shared_numpy, "from the numpy.random module", "np.random.randint"),
        (remembers, "keeps nothing from call to call", None),
        (changes_the_view, "cannot be changed", "view.hand = ()"),
        (lambda view, rng: view.hands, "cannot see hidden cards", "view.hands"),
        (lambda view, rng: view.legalmoves, "Did you mean legal_moves", "view.legalmoves"),
        (lambda rng, view: view.legal_moves[0], "The view comes first", "view.legal_moves"),
        (lambda view, rng: view.hand.sort(), "Work on a copy", "sort()"),
        (lambda view, rng: view.legal_moves, "Return one move", "view.legal_moves"),
        (lambda view, rng: 0, "place in the list", "rng: 0"),
        (lambda view, rng: "AD", "not in its hand", "AD"),
        (lambda view, rng: Decision("nonsense"), "is not a move", "nonsense"),
        (lambda view, rng: compile("1 +", "mine.py", "exec"), "raised SyntaxError", "compile"),
        (lambda view, rng: sys.exit(), "not with exit", "sys.exit"),
    ],
)
def test_a_mistake_is_explained_with_its_line_and_position(bot, says, line):
    report = check(bot, **LIMITS)
    assert not report
    assert says in str(report)
    assert line is None or line in report.fault.line.text
    assert ", ".join(move.code for move in report.game.legal_moves) in str(report)
    assert report.game.turn != 0


@pytest.mark.parametrize(
    ("bot", "says"),
    [
        (bots.LongSuit, "check(LongSuit())"),
        (lambda view: None, "It takes (view)"),
        (None, "cannot be called"),
        (Decision("draw"), "without calling it"),
    ],
)
def test_what_is_no_bot_is_told_so(bot, says):
    report = check(bot)
    assert (bool(report), report.game) == (False, None)
    assert says in str(report)
    assert "✗" in report._repr_html_()


@pytest.mark.parametrize("bot", [bots.RandomCard(), bots.Champion()])
def test_a_sound_bot_passes(bot):
    report = check(bot, **LIMITS)
    assert report
    assert "legal move in 200 positions" in report._repr_html_()


def test_a_bot_may_be_excused_from_repeating_itself():
    assert check(remembers, repeatable=False, **LIMITS)


def test_a_bot_that_never_returns_is_stopped():
    threads = []

    def spins(view, rng):
        threads.append(threading.current_thread())
        while True:
            pass

    report = check(spins, seconds=0.5)
    assert "had not answered after 0.5 s" in str(report)
    assert report.fault.line.function == "spins"
    threads[0].join(60)
    assert not threads[0].is_alive()


def test_a_slow_bot_still_meets_every_kind_of_rare_position(monkeypatch):
    monkeypatch.setattr("longsuit_widget.course.checker.PATIENCE", -1)
    assert not check(ignores_the_penalty, seconds=60)
    assert "spared the rest" in str(check(bots.LongSuit(), seconds=60))


def test_what_a_bot_prints_is_kept_short_and_shown_as_text(capsys):
    html = check(chatters, **LIMITS)._repr_html_()
    assert tuple(capsys.readouterr()) == ("", "")
    assert 0 < html.count("&lt;thinking&gt;") < 1000
    assert "<thinking>" not in html
    assert "<svg" in html


def test_the_failure_happens_again_by_hand_and_at_the_table():
    report = check(chooses_from_nothing, **LIMITS)
    before = str(report), report.game.to_json()
    with pytest.raises(IndexError):
        chooses_from_nothing(report.view, report.rng)
    table = Table(report.game, opponents=[chooses_from_nothing])
    assert type(table.error) is type(report.error) is IndexError
    table.close()
    Table(report.game, opponents=[bots.LongSuit()]).close()
    assert (str(report), report.game.to_json()) == before


class Picky:
    def __call__(self, view, rng):
        return view.legal_moves[0 if len(view.history) < 9 else 99]


@pytest.mark.parametrize("options", [{}, {"rules": Rules.action(), "players": 3, "seed": 4}])
def test_the_suggested_line_opens_that_position_with_that_bot(options):
    mine = Picky()
    report = check(mine, **LIMITS, **options)
    line = str(report).split("At the table: ")[1]
    table = eval(line, {"Table": Table, "check": check, "Rules": Rules, "mine": mine})
    assert type(table.error) is IndexError
    assert table.game.view() == report.view
    table.close()


def is_wild(card):
    return card.rank == 8


@pytest.mark.parametrize(
    ("bot", "note"),
    [
        (lambda view, rng: is_wild(view.top), "A rank never equals 8, so write '8' in: card.rank"),
        (lambda view, rng: view.suit in ("S", "hearts"), "'hearts', so write 'H'"),
        (lambda view, rng: view.top != "10h", "A card never equals '10h', so write '10H'"),
        (lambda move, rng: move == "Draw", "'Draw', so write 'draw'"),
        (lambda view, rng: view.top.rank in (8, "8") or view.suit == "H" or view.seat == 2, ""),
    ],
)
def test_a_comparison_that_is_never_true_is_pointed_out(bot, note):
    report = check(bot, **LIMITS)
    assert note in str(report)
    assert ("Note:" in str(report)) == bool(note)


def test_the_usual_positions_cover_the_game():
    views, phases = [], set()
    for position in islice(positions_for(None, None, random.Random(0)), 1500):
        views.append(position.game.view())
        phases.add(position.game._state.phase)
    assert phases == set(range(OVER)) - {FOLLOWING}
    assert len({(view.rules, len(view.counts)) for view in views}) == 9
    assert any(any(view.totals) for view in views)
    assert any(event.kind == "reshuffle" for view in views for event in view.history)
    assert all(view.seat != 0 and view.legal_moves for view in views)


def test_the_usual_positions_are_those_that_they_always_were():
    games = (each.game for each in islice(positions_for(None, None, random.Random(0)), 400))
    assert hashlib.sha256(repr([*map(repr, games)]).encode()).hexdigest()[:12] == "0eab3b9fd9d3"


def test_the_positions_keep_to_the_rules_and_players_asked_for_and_are_what_they_say():
    rng, kinds = random.Random(0), set()
    for _ in range(60):
        rules = random_rules(rng)
        players = random_players(rules, rng)
        for game, about, _ in islice(positions_for(rules, players, rng), 25):
            assert (game.rules, game.players, game.turn != 0) == (rules, players, True)
            ranks = {move.card.rank for move in game.legal_moves if move.card}
            if about.startswith(("only", "it holds nothing", "its last card is")):
                assert ranks == {rules.wild}
            elif about.startswith("no card") or about.endswith(("not play", "not answer", "swers")):
                assert not ranks
            elif about:
                assert ranks
            assert not about or ("more of that rank" in about) == (game.state.phase == FOLLOWING)
            kinds.add(about)
    assert {"it owes cards that nothing answers", "its last card is a jack"} < kinds


@pytest.mark.parametrize(
    ("bot", "rules", "says"),
    [
        (returns_cards, Rules.mau_mau(), "has the jack once for each suit, such as 'JC>H'"),
        (always_names_a_suit, Rules.mau_mau(), "Here jacks are wild"),
        (ignores_the_penalty, Rules(wild="K", hand_size=1), "the king once"),
        (lambda view, rng: view.suit, Rules(wild="A", suits="CD"), "An ace and its suit"),
        (lambda view, rng: "what", Rules.tiny(), "'7H', '8S>H'"),
        (
            lambda view, rng: Move(view.legal_moves[0].code.replace(">S", ">D")),
            Rules.tiny(),
            "Name a suit of the deck",
        ),
    ],
)
def test_the_advice_follows_the_rules(bot, rules, says):
    assert says in str(check(bot, rules=rules, **LIMITS))


def test_a_bot_may_not_forget_to_call():
    def forgetful(view, rng):
        move = view.legal_moves[0]
        return move.uncalled if move.card and len(view.hand) == 2 else move

    report = str(check(forgetful, rules=Rules.mau_mau(), **LIMITS))
    assert "only a person can forget" in report
    assert "is called for it" in report


@pytest.mark.parametrize(
    "options", [{"rules": Rules.tiny()}, {"rules": Rules.classic(same_rank=True), "players": 6}]
)
def test_a_sound_bot_passes_under_other_rules(options):
    assert check(bots.LongSuit(), **options, **LIMITS).positions == 200
    with pytest.raises(ValueError, match="needs 10 cards, but this deck has 8"):
        check(bots.LongSuit(), rules=Rules.tiny(), players=3)


@pytest.mark.parametrize(
    "options", [{"seconds": 0}, {"players": 7}, {"positions": 0}, {"rules": Rules}, {"seed": "a"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises((TypeError, ValueError), match=f"{next(iter(options))} must be"):
        check(bots.LongSuit(), **options)
