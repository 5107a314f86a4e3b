"""Nothing takes a game away: resuming, owners, tables that share a save, and settings."""

import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from threading import Barrier

import pytest
from game.playouts import ACTION
from table.fake_browser import OTHER_TOKEN, TOKEN, sit, sql, swatch
from table.racing import race, race_in_a_process

from longsuit_widget import Rules, Table, bots
from longsuit_widget.table.saves import store
from longsuit_widget.table.saves.snapshot import Snapshot

# In a notebook


def saved_match(saves):
    ((sitting,),) = sql(saves, "SELECT sitting FROM sittings")
    entries = [entry for (entry,) in sql(saves, "SELECT entry FROM moves ORDER BY number")]
    return Snapshot.decode(sitting, entries).match


def test_every_move_is_saved_before_it_is_shown(saves):
    browser, same = sit(seed=1).do("deal"), []
    table = browser.table
    table.observe(
        lambda _: same.append(saved_match(saves).to_json() == table.match.to_json()), "frame"
    )
    browser.finish()
    assert len(same) > 10
    assert all(same)


def test_a_notebook_offers_to_resume():
    before = sit().do("choose", rules=asdict(ACTION), take_turns=False).do("deal")
    after = sit()
    assert after.round is None
    assert after.frame["offer"] == {"game": "action", "players": 4, "round": 1}
    assert after.do("resume").position() == before.position()
    assert (after.frame["offer"], after.table.rules) == (None, ACTION)


def test_an_offer_resumes_the_game_as_it_now_stands():
    first = sit(seed=1).do("deal")
    second = sit(seed=1)
    assert first.step().position() == second.do("resume").position()


@pytest.mark.parametrize(
    "end", [lambda browser: browser.finish(), lambda browser: browser.do("leave")]
)
def test_a_game_that_was_ended_is_not_offered(end):
    browser = end(sit(seed=1).do("deal"))
    assert browser.frame["offer"] is sit(seed=1).frame["offer"] is None


def test_a_new_deal_does_not_lose_the_game_on_offer():
    old = sit(seed=1).do("deal").step()
    new = sit(seed=1).do("deal").finish().do("deal").do("leave")
    assert sit(seed=1).frame["offer"]
    assert new.do("resume").position() == old.position()


def test_older_games_come_up_once_the_later_ones_are_ended():
    oldest, older, _ = (sit().do("deal") for _ in range(3))
    assert sit().do("discard").frame["offer"] is None
    browser = sit().do("resume")
    assert browser.position() == older.position()
    assert browser.do("leave").do("resume").position() == oldest.position()


def test_discarding_spares_a_game_that_is_still_being_played():
    playing = sit(seed=1).do("deal")
    other = sit(seed=1)
    playing.step()
    other.do("discard")
    assert sit(seed=1).do("resume").position() == playing.position()


def test_the_bound_on_saves_never_drops_an_unfinished_game(saves, monkeypatch):
    monkeypatch.setattr(store, "MOST_FINISHED", 3)
    dear = sit(rules=ACTION, seed=1).do("deal")
    for _ in range(6):
        sit().do("deal")
        sit().do("computers", count=1)
    assert sql(saves, "SELECT unfinished, count(*) FROM sittings GROUP BY 1") == [(0, 3), (1, 7)]
    assert sql(saves, "SELECT count(DISTINCT sitting) FROM moves") == [(7,)]
    assert sit(rules=ACTION, seed=1).do("resume").position() == dear.position()


@pytest.mark.parametrize(
    "options",
    [
        {"rules": ACTION},
        {"rules": Rules()},
        {"opponents": 2},
        {"opponents": [bots.RandomCard()] * 2},
        {"people": 2},
        {"seed": 1},
        {"take_turns": True},
    ],
    ids=str,
)
def test_a_table_takes_up_only_a_game_made_with_its_own_arguments(visit, options):
    sit().do("deal")
    assert sit(**options).frame["offer"] is None
    visit().do("deal")
    assert visit(**options).round is None


def test_a_resumed_game_seats_the_bot_as_it_is_now_written():
    before = sit(opponents=lambda view, rng: None, seed=1).do("deal")
    while not before.round["fault"]:
        before.step()
    after = sit(opponents=lambda view, rng: view.legal_moves[0], seed=1).do("resume")
    assert (after.round["fault"], after.round["turn"]) == (None, 0)


def test_remember_false_touches_no_disk(longsuit_home, visit):
    for browser in (sit(remember=False, seed=1), visit(remember=False, seed=1)):
        assert not browser.frames[0]["awaitsToken"]
        browser.do("set", name="sound", value=True).do("deal").finish().do("leave").do("ping")
    assert not longsuit_home.exists()


def test_remember_false_recalls_nothing():
    sit().do("set", name="sound", value=True).do("deal")
    browser = sit(remember=False)
    assert (browser.state["sound"], browser.frame["offer"]) == (False, None)


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_saves_are_private_to_their_user(longsuit_home):
    Table()
    assert (longsuit_home / "longsuit.sqlite3").stat().st_mode & 0o077 == 0


# On a page


def test_a_page_comes_straight_back_at_every_point_of_a_match(visit):
    options = {"rules": Rules.action(target=40, hand_size=2), "opponents": 1, "seed": 8}
    browser = visit(**options).do("deal")
    while not browser.over:
        position = browser.step().position()
        browser = visit(**options)
        assert browser.position() == position
    assert len(browser.table.match.rounds) > 1
    assert browser.frame["results"]["house"]["played"] == 1


def test_a_page_remembers_the_chairs_and_the_rules(visit):
    before = visit().do("seat", chair=3, occupant="person")
    before.do("choose", rules=asdict(Rules(skip="Q")), take_turns=True)
    assert visit().frame | {"revision": 0} == before.frame | {"revision": 0}


def test_a_page_touches_no_disk_before_it_knows_its_browser(new_page, longsuit_home):
    new_page()
    browser = sit()
    assert browser.do("ping").frame["awaitsToken"]
    assert not longsuit_home.exists()
    assert not browser.do("hello", token=TOKEN).frame["awaitsToken"]


def test_each_browser_and_the_notebooks_keep_to_their_own(visit, saves):
    sit(seed=1).do("set", name="speed", value="fast").do("deal").finish().do("deal")
    own = visit(seed=1).do("set", name="names", value="Ann", chair=0).do("deal").finish()
    stranger = visit(OTHER_TOKEN, seed=1).do("hello", token=TOKEN).do("ping")
    assert (stranger.round, stranger.frame["offer"], stranger.frame["results"]) == (None, None, {})
    assert (stranger.state["names"], stranger.state["speed"]) == ([], "normal")
    stranger.do("deal").do("leave")
    assert visit(seed=1).position() == own.position()
    assert TOKEN.encode() not in saves.read_bytes()


def test_a_token_means_nothing_to_a_notebook():
    before = sit().do("hello", token=TOKEN).do("deal")
    assert sit().do("resume").position() == before.position()


def test_two_like_tables_on_one_page_each_have_their_game(new_page):
    def load():
        new_page()
        return [sit().do("hello", token=TOKEN) for _ in range(2)]

    before = [browser.do("deal").position() for browser in load()]
    assert [browser.position() for browser in load()] == before


def test_a_cell_that_deals_does_not_replace_the_saved_game(visit, new_page):
    before = visit().do("deal")
    new_page()
    after = sit()
    after.table.deal()
    assert after.do("hello", token=TOKEN).position() == before.position()


def test_a_late_hello_does_not_replace_a_game_that_is_being_played(visit, new_page):
    old = visit(seed=1).do("deal").play("draw").position()
    new_page()
    browser = sit(seed=1).do("deal").step()
    live = browser.position()
    assert browser.do("hello", token=TOKEN).position() == visit(seed=1).position() == live
    assert browser.do("leave").do("resume").position() == old


# Two tables on one save


def test_a_tab_that_is_behind_catches_up_instead_of_moving(visit):
    one = visit(seed=1).do("deal")
    two = visit(seed=1)
    one.play("draw")
    assert two.step().position() == one.position()
    two.step()
    assert one.do("ping").position() == two.position()


def test_opening_a_second_tab_costs_the_first_no_tap(visit):
    one = visit(seed=1).do("deal")
    visit(seed=1).do("ping")
    assert one.play("draw").table.game.moves


def test_a_tab_in_the_lobby_cannot_deal_over_the_other_tabs_game(visit):
    one, two = visit(), visit()
    assert one.do("deal").position() == two.do("deal").position()


def test_a_cell_that_is_behind_loses_its_move_and_not_the_game(saves):
    one = sit(seed=1).do("deal")
    two = sit(seed=1).do("resume")
    one.step().step()
    two.table.game.play("draw")
    assert two.table.match.to_json() == one.table.match.to_json() == saved_match(saves).to_json()


def test_a_cell_that_is_behind_can_still_change_the_rules():
    one = sit(seed=1).do("deal")
    two = sit(seed=1).do("resume")
    one.step()
    two.table.rules = ACTION
    assert (two.table.rules, two.position()) == (ACTION, one.position())


def assert_one_game(saves, *racers):
    moves = [move.code for move in saved_match(saves).game.moves]
    for shown in racers:
        assert shown[-1] == moves
        assert all(each == moves[: len(each)] for each in shown)
    assert sql(saves, "SELECT played FROM results") == [(1,)]


def test_tables_racing_in_threads_never_fork(saves, patient):
    sit(seed=1).do("deal")
    browsers, start = [sit(seed=1).do("resume") for _ in range(2)], Barrier(2, timeout=60)
    with ThreadPoolExecutor() as pool:
        racers = [pool.submit(race, browsers[choice], choice, start) for choice in (0, -1)]
    assert_one_game(saves, *(racer.result() for racer in racers))


def test_tables_racing_in_processes_never_fork(saves, patient):
    sit(seed=1).do("deal")
    spawn = multiprocessing.get_context("spawn")
    start, report = spawn.Barrier(2), spawn.Queue()
    rival = spawn.Process(target=race_in_a_process, args=(start, report), daemon=True)
    rival.start()
    assert_one_game(saves, race(sit(seed=1).do("resume"), 0, start), report.get(timeout=60))
    rival.join()


def test_tables_can_race_to_create_the_database(saves, patient):
    start = Barrier(4, timeout=60)

    def first_use(_):
        start.wait()
        return sit().do("deal").notice

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first_use, range(4))) == [None] * 4
    assert sql(saves, "SELECT count(*) FROM sittings") == [(4,)]


# Results and settings


def test_results_count_each_game_once(visit):
    one, wins = visit(seed=1), 0
    two = visit(seed=1)
    for _ in range(3):
        wins += 0 in one.do("deal").finish().table.match.winners
        two.do("ping").do("computers", count=2)
        one.do("ping")
    for browser in (one, two, visit(seed=1)):
        assert browser.frame["results"] == {"long-suit": {"played": 3, "won": wins}}


@pytest.mark.parametrize("options", [{"people": 2}, {"opponents": bots.RandomCard()}], ids=str)
def test_only_games_alone_against_the_tables_computers_count(options):
    assert sit(seed=1, **options).do("deal").finish().frame["results"] == {}


def test_every_setting_is_remembered():
    chosen = {
        "names": ["Ann", "", "Cy"],
        "avatars": ["owl", swatch(), "owl", "bear"],
        "speed": "instant",
        "sound": True,
        "card_face": "four-colour",
        "card_back": swatch("blue"),
        "background": "walnut",
    }
    before = sit()
    for name, value in chosen.items():
        setattr(before.table, name, value)
    after = sit()
    assert [after.state[name] for name in chosen] == [before.state[name] for name in chosen]


def test_an_argument_wins_and_holds_for_that_table_only(visit):
    visit().do("set", name="speed", value="fast").do("set", name="names", value="Ann", chair=0)
    given = visit(speed="normal", names=["Guest", "Host"])
    assert (given.state["speed"], given.state["names"]) == ("normal", ["Guest", "Host"])
    given.do("set", name="names", value="Bo", chair=1)
    assert (visit().state["speed"], visit().state["names"]) == ("fast", ["Ann", "Bo"])


def test_what_a_pages_cell_sets_wins(visit, new_page):
    visit().do("set", name="speed", value="fast")
    new_page()
    browser = sit()
    browser.table.speed = "relaxed"
    assert browser.do("hello", token=TOKEN).state["speed"] == "relaxed"


def test_a_guest_bot_neither_takes_nor_erases_a_computers_name():
    Table().names = ["Ann", "Hal"]
    table = Table(opponents=bots.RandomCard())
    assert table.names == ["Ann"]
    table.names = ["Annie", "Dice"]
    assert Table().names == ["Annie", "Hal"]
