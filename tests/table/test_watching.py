"""Tables of bots, the timeline, and what-ifs."""

import pytest
from game.playouts import codes
from table.fake_browser import freshly_dealt, sit

from longsuit_widget import Game, Rules, Table, bots, tournament


def watch(*game, **options):
    return sit(*game, people=0, **{"inspect": False, "seed": 1} | options)


def timeline(browser):
    return browser.frame["study"]["timeline"]


def to_the_end(table):
    while table.step():
        pass
    return table


@pytest.mark.parametrize("opponents", [2, [bots.LongSuit(), bots.RandomCard()]])
def test_a_table_of_bots_waits_and_makes_one_move_a_step(opponents):
    browser = watch(opponents=opponents)
    assert (browser.table.game.moves, browser.round["moves"]) == ((), [])
    assert browser.say("play", move=browser.table.game.legal_moves[0].code)
    for number in range(1, 6):
        assert timeline(browser.do("step"))["at"] == len(browser.table.game.moves) == number


def test_watching_opens_the_inspector_and_turns_the_hands_up():
    table = Table(people=0)
    assert table.inspect
    assert table.frame["round"]["hands"] == [codes(hand) for hand in table.game.hands]


def test_stepping_goes_through_every_round_of_a_match_and_stops():
    browser = watch(rules=Rules.action(target=40), opponents=[bots.LongSuit()] * 3)
    match = to_the_end(browser.table).match
    assert match.over
    assert timeline(browser)["rounds"] == len(match.rounds) > 1
    assert not timeline(browser)["canStep"]
    assert len(browser.table.decisions()) == sum(len(game.moves) for game in match.rounds)

    browser.do("seek", round=0, at=1)
    assert browser.round["standing"]["scores"] == browser.round["standing"]["winners"] == []
    browser.do("seek", round=0, at=9999)
    assert browser.round["standing"]["totals"] == list(match.scores[0])
    assert (timeline(browser.do("step"))["round"], timeline(browser)["at"]) == (1, 0)


def test_an_earlier_position_is_shown_and_the_game_is_untouched():
    browser = watch(opponents=[bots.LongSuit()] * 2)
    game = to_the_end(browser.table).game
    record = game.to_json()
    browser.do("seek", round=0, at=3)
    assert (browser.round["pile"], browser.round["events"]) == (codes(game.replay(3).played), [])
    assert (browser.round["result"], timeline(browser)["present"]) == (None, False)
    assert browser.do("step").round["events"]
    browser.table.seek(len(game.moves))
    assert timeline(browser)["present"]
    assert game.to_json() == record


@pytest.mark.parametrize("rules", [Rules(), Rules.action(target=30)])
def test_a_game_of_a_tournament_opens_at_its_start(rules):
    result = tournament([lambda view, rng: view.legal_moves[0]] * 2, rules, 2, seed=1, workers=1)
    played = result.game(1)
    record = played.to_json()
    browser = watch(played, names=result.seats(1))
    assert (timeline(browser)["round"], timeline(browser)["at"]) == (0, 0)
    assert to_the_end(browser.table).frame["round"]["result"]
    assert played.to_json() == record


def test_a_what_if_is_played_in_the_seat_to_move_and_leaves_the_game_alone():
    game = freshly_dealt("7H 3C 4H | 9H 7D QD", "5H", stock="JS 6S 9S")
    for move in ("7H", "9H", "4H"):
        game.play(move)
    browser = watch(game).do("seek", round=0, at=2).do("branch", at=1, retry=False)
    assert browser.frame["study"]["whatIf"] == {"seat": 1, "at": 1, "retry": False}
    assert (browser.round["viewer"], browser.round["hand"]) == (1, ["9H", "7D", "QD"])

    browser.play("7D")
    assert codes(browser.table.what_if.moves[:2]) == ["7H", "7D"]
    assert len(browser.table.what_if.moves) > 2
    assert browser.do("branch", at=1, retry=False).round["pile"] == ["5H", "7H"]
    assert timeline(browser.finish().do("back"))["at"] == 2
    assert (codes(game.moves), browser.table.what_if) == (["7H", "9H", "4H"], None)
    assert browser.table.last_move is None


def test_a_game_in_play_has_no_timeline_until_the_inspector_is_open():
    browser = sit(seed=1).do("deal").step()
    assert timeline(browser) is None
    assert browser.say("seek", round=0, at=0)
    assert browser.say("branch", at=0, retry=False)
    assert browser.say("step")
    assert browser.say("show", what="review", on=True)

    browser.do("show", what="inspector", on=True).do("seek", round=0, at=0)
    assert browser.say("play", move=browser.table.game.legal_moves[0].code)
    assert browser.do("show", what="inspector", on=False).round["moves"]


def test_watching_from_the_lobby_leaves_no_mark_on_the_next_game(visit):
    browser = visit().do("deal", watch=True).do("step")
    assert [seat["person"] for seat in browser.round["seats"]] == [False, False]
    assert visit().frame["study"]["watching"]
    assert to_the_end(browser.table).frame["results"] == {}
    study = browser.do("deal").frame["study"]
    assert not any(study[name] for name in ("inspector", "unrated", "watching"))


def test_bad_requests_from_python_name_their_cause():
    with pytest.raises(ValueError, match="no game"):
        Table().seek(0)
    with pytest.raises(ValueError, match="moves must be a whole number from 0 to 0"):
        Table(people=0).seek(5)
    with pytest.raises(ValueError, match="opponents must be a whole number from 2 to 6"):
        Table(people=0, opponents=[bots.LongSuit()])
    with pytest.raises(ValueError, match="inspect must be True or False"):
        Table(Game(), inspect="yes")
