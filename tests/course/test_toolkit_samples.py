"""Sampled games fit their view, follow the beliefs, and play on like any other."""

import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from game.playouts import ACTION, everything, finish, play, position, positions, random_game

from longsuit_widget import Game, Match, Rules, Table, beliefs, bots, sample_game
from longsuit_widget.course.toolkit import sample_games
from longsuit_widget.game.cards import DECK
from longsuit_widget.game.state import DREW_TWO, OVER, values_of


def some_positions(games, share):
    rng = Random(0)
    for _ in range(games):
        for game in positions(random_game(rng), rng):
            if game._state.phase in (DREW_TWO, OVER) or rng.random() < share:
                yield game


def turn_of(game):
    state = game._state
    return state.turn, state.phase, state.penalty, state.draws, state.passes


def midway():
    game, rng = Game(Rules(), seed=3), Random(0)
    while len(game.view(0).drawn_on[1]) < 2 or game.turn != 0:
        game.play(bots.LongSuit()(game.view(), rng))
    return game


@pytest.mark.parametrize("uniform", [False, True])
def test_every_seats_view_of_its_sample_is_the_view_that_was_sampled(uniform):
    rng, phases = Random(1), set()
    for game in some_positions(30, 0.06):
        phases.add(game._state.phase)
        for seat in range(game.players):
            view = game.view(seat)
            sample = sample_game(view, rng, uniform=uniform)
            assert sample.view(seat) == view
            cards = [*sum(sample.hands, ()), *sample.stock, *sample.played]
            assert len(cards) == len(set(cards)) == len(game.rules.deck)
            assert tuple(map(len, sample.hands)) == view.counts
            # After anything else, whether the turn goes on depends on hidden cards.
            ends_turn = ("pass",) if game.rules.same_rank else ("pass", "play")
            told = view.history and view.history[-1].kind in ends_turn and not game.over
            if view.legal_moves or told:
                assert turn_of(sample) == turn_of(game)
    assert phases == set(range(OVER + 1))


@pytest.mark.parametrize("uniform", [False, True])
def test_the_champion_plays_every_seat_of_a_sample_and_its_beliefs_stay_true(uniform):
    rng, champion = Random(2), bots.Champion()
    for game in some_positions(8, 0.03):
        sample = sample_game(game.view(rng.randrange(game.players)), rng, uniform=uniform)
        for _ in range(6):
            if not sample.over:
                sample.play(champion(sample.view(), rng))
        believed = beliefs(sample.view())
        assert all(believed[n][card] > 0 for n, hand in enumerate(sample.hands) for card in hand)
        assert finish(sample, rng).winners


@pytest.mark.parametrize(
    "many",
    [lambda view, rng, count, **options: [sample_game(view, rng, **options) for _ in range(count)],
     sample_games],
    ids=["one by one", "at once"],
)  # fmt: skip
def test_cards_turn_up_as_often_as_believed_or_else_evenly(many):
    view, count = midway().view(), 3000
    believed = beliefs(view)[1]
    hidden = [card for card in believed if card not in (*view.hand, *view.played)]
    even = view.counts[1] / len(hidden)
    assert max(abs(believed[card] - even) for card in hidden) > 0.07

    for uniform in (False, True):
        samples = many(view, Random(0), count, uniform=uniform)
        held = Counter(card for sample in samples for card in sample.hands[1])
        for card in hidden:
            assert held[card] / count == pytest.approx(
                even if uniform else believed[card], abs=0.03
            )


def test_a_sample_depends_only_on_the_view_and_the_generator():
    view = midway().view()
    first = sample_game(view, Random(5))
    assert sample_game(view, Random(6)).hands != first.hands
    assert everything(sample_game(replace(view), Random(5))) == everything(first)


def test_many_samples_fit_the_view_on_and_off_turn():
    for game in some_positions(6, 0.1):
        for seat in range(game.players):
            view = game.view(seat)
            samples = sample_games(view, Random(0), 3)
            assert [each.view(seat) for each in samples] == [view] * 3
            assert everything(samples[-1]) == everything(samples[1:][1])


def test_forced_passes_already_made_count_towards_a_block():
    game = play(position("2C | 3C | 4C 6C", "5H", stock="", reshuffles_left=0), "pass pass")
    assert play(sample_game(game.view(), Random(0)), "pass").winners == (0, 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_drawn_two_passes_on_the_whole_penalty(seat):
    game = play(position("2H 5C | 9S KS", "5H", ACTION, stock="2D 4C 6C 7C JC QC KC"), "2H draw")
    sample = sample_game(game.view(seat), Random(0))
    two, keep = sample.legal_moves[0], sample.legal_moves[-1]
    assert (sample.turn, two.card.rank, keep) == (1, "2", "pass")
    sample.play(two)
    assert sample.owed == 4


def test_a_round_that_ended_with_a_reshuffle_due_is_sampled_as_it_ended():
    rest = [card for card in DECK if card not in ("7H", "5H")]
    game = play(Game.from_position(hands=["7H", rest], top="5H", stock=""), "7H")
    assert (game.over, game.stock, game.reshuffles_left) == (True, (), 1)
    assert sample_game(game.view(0), Random(0)).view(0) == game.view(0)


def test_a_sample_carries_its_match_on():
    match = Match(Rules.action(target=1000), 3, seed=0)
    finish(match.game, Random(0), greed=0)
    game = match.next_round()
    game.play(game.legal_moves[0])
    carried_on = Match.from_game(sample_game(game.view(), Random(0)))
    assert carried_on.totals == match.totals != (0, 0, 0)
    finish(carried_on.game, Random(0), greed=0)
    assert carried_on.next_round().first == (game.first + 1) % 3


def test_a_sample_is_copied_replayed_and_pickled_from_where_it_was_sampled():
    sample = sample_game(play(Game(seed=1), "draw").view(), Random(0))
    seen = [everything(each) for each in positions(sample, Random(0), greed=0.8)]
    assert sample.reshuffles_left == 0
    for game in (sample, sample.copy(), pickle.loads(pickle.dumps(sample))):
        assert [everything(game.replay(n)) for n in range(len(seen))] == seen
        with pytest.raises(ValueError, match="sampled game has no record"):
            game.to_json()


def test_a_sample_is_played_at_a_table(caplog):
    sample = sample_game(midway().view(), Random(0))
    table = Table(sample, seed=0)
    while not sample.over:
        sample.play(sample.legal_moves[0])
    assert table.game is sample
    assert table.error is None
    assert not caplog.records
    table.close()


def test_a_move_leaves_the_other_samples_alone():
    view = midway().view()
    samples = sample_games(view, Random(0), 1)
    finish(samples[0], Random(0))
    finish(sample_game(view, Random(0)), Random(0))
    assert values_of(samples[0]._state) == values_of(sample_games(view, Random(0), 1)[0]._state)
    assert sample_game(view, Random(0)).view() == view


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda view: view.covered(), "does not show its seat's hand"),
        (lambda view: replace(view, stock_size=1), "No game fits"),
        (lambda view: replace(view, legal_moves=view.legal_moves[:-1] * 2 or ("7H",)), "No game"),
        (lambda view: Game(), "must be a View"),
    ],
)
def test_a_view_that_no_game_fits_is_refused(spoil, message):
    with pytest.raises((TypeError, ValueError), match=message):
        sample_game(spoil(midway().view()), Random(0))
