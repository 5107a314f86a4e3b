"""`against=`: the analysis plays on with the opponents who are really there."""

from random import Random

import pytest
from numba import typeof

from longsuit_widget import Game, Rules, analyze, beliefs, bots, review
from longsuit_widget.analysis.company import Company

LONG_SUIT = bots.LongSuit()
TRAP = {"hands": ["10S KS 8C 4D", "5S 6S 6D 8D"], "top": "5D", "stock": "", "reshuffles_left": 0}


def test_the_stated_chance_is_the_share_won_against_that_opponent():
    """Nobody has moved, so every way for the four hidden cards to lie is as likely."""
    rules, hidden = Rules(reshuffles=0), ["8D", "3C", "3S", "KC"]
    rng, won = Random(0), []
    for _ in range(300):
        rng.shuffle(hidden)
        game = Game.from_position(
            rules, hands=["7H 7C 2S", hidden[:3]], top="5H", stock=hidden[3:], seed=0
        )
        view = game.view()
        game.play("7H")
        while not game.over:
            game.play((bots.RandomCard() if game.turn else bots.Champion())(game.view(), rng))
        won.append((0 in game.winners) / len(game.winners))
    found = analyze(view, 0, against=bots.RandomCard(), margin=0.02)
    assert found["7H"].win_chance == pytest.approx(sum(won) / len(won), abs=0.1)
    assert found.assumes == "The figures assume the Champion for Seat 0, and RandomCard for Seat 1."
    assert all(found.assumes in shown for shown in (repr(found), found._repr_html_()))


def test_the_weaker_the_opponent_the_better_the_chance():
    view = Game(seed=7).view()
    champion, beginner = (
        analyze(view, 0, against=bot, margin=0.08).best.win_chance for bot in (None, bots.level(1))
    )
    assert beginner > champion + 0.1


def test_by_default_the_others_are_champions_in_their_past_play_too():
    game = Game(seed=7, first=1)
    game.play("draw")
    while game.turn == 1:
        game.play("pass")
    usual, told, unnamed = (
        analyze(game.view(), 0, against=bot, margin=0.1).best.win_chance
        for bot in (None, bots.Champion(), [None, None])
    )
    assert usual == told != unnamed


def test_a_first_look_says_that_it_assumes_champions_and_widens_its_margins():
    view = Game(seed=7).view()
    usual, other = (analyze(view, 0, against=bot, quick=True) for bot in (None, bots.level(1)))
    assert other.assumes == usual.assumes == "The figures assume the Champion in every seat."
    assert other.best.margin > 2 * usual.best.margin


@pytest.mark.parametrize("target", [None, 60])
def test_a_python_bot_is_called_with_its_own_view_and_agrees_with_its_compiled_twin(target):
    seats = set()

    def twin(view, rng):
        seats.add(view.seat)
        return LONG_SUIT(view, rng)

    rules = Rules(target=target, hand_size=2, free_draw=False, reshuffles=0)
    view = Game.from_position(rules, hands=["7H 5C", "2C KD", "3S"], top="5H", seed=0).view()
    slow, quick = (
        analyze(view, 0, against=[None, bot, LONG_SUIT], margin=margin)["7H"]
        for bot, margin in [(twin, 0.15), (LONG_SUIT, 0.05)]
    )
    assert seats == {1}
    assert slow.win_chance == pytest.approx(quick.win_chance, abs=slow.margin + quick.margin)


def test_a_failing_python_bot_is_named():
    def stubborn(view, rng):
        return "pass"

    with pytest.raises(ValueError, match=r"(?s)Legal moves.*asked stubborn for its move"):
        analyze(Game(seed=7).view(), 0, against=stubborn)


def test_every_level_and_baseline_shares_one_compiled_type():
    rivals = [None, bots.level(1), bots.level(5.5), LONG_SUIT, bots.RandomCard()]
    assert len({typeof(Company.of(bot, 6).facing(2).policy(0)) for bot in rivals}) == 1


def test_against_one_who_may_slip_a_lost_move_has_hope_and_a_won_one_stays_certain():
    game = Game.from_position(**TRAP)
    exact, hopeful = (analyze(game.view(), 0, against=bot) for bot in (None, bots.RandomCard()))
    assert exact.assumes == "The figures assume best play."
    for option in exact:
        same = hopeful[option.move]
        assert (same.by_force, same.line) == (option.by_force, option.line)
        assert option.win_chance <= same.win_chance < 1
    assert hopeful["8C>S"].win_chance > exact["8C>S"].win_chance == 0
    assert hopeful["8C>S"].reasons == ("Loses by force. Its chance rests on a slip.",)

    game.play("8C>S")
    won = analyze(game.view(), 0, against=bots.RandomCard()).best
    assert (won.by_force, won.win_chance, won.margin) == ("wins", 1, 0)


def test_a_review_grades_against_them_and_keeps_one_yardstick_for_luck():
    game = Game.from_position(**TRAP)
    game.play("8C>S")
    usual, told = (
        review(game, 0, against=bot, progress=False) for bot in (None, bots.RandomCard())
    )
    assert told.moves[0].win_chance > usual.moves[0].win_chance
    assert (told.split, told.truth) == (usual.split, usual.truth)
    assert "RandomCard in every seat" in told.assumes in repr(told)


def test_a_champion_against_a_level_gives_up_nothing_in_play():
    game = Game(players=3, seed=1)
    game.play(bots.Champion()(game.view(), Random(0)))
    told = review(game, 0, against=bots.level(3), progress=False)
    assert [each.play for each in told.split] == [0, 0, 0]


@pytest.mark.parametrize(
    ("against", "error", "words"),
    [
        ("level 5", TypeError, "against takes bots, such as"),
        (5, TypeError, "against takes bots, such as"),
        (bots.Champion, TypeError, "Champion is a class"),
        ([LONG_SUIT], ValueError, "an entry for each of the 2 seats, not for 1"),
        ([None, "Champion"], TypeError, "not 'Champion'"),
    ],
)
def test_a_bad_opponent_is_refused_with_the_cause(against, error, words):
    game = Game(seed=1)
    for ask, subject in [(analyze, game.view()), (beliefs, game.view()), (review, game)]:
        with pytest.raises(error, match=words):
            ask(subject, against=against)
