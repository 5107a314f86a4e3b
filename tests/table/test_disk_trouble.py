"""Whatever the disk does, play goes on, the player is told, and no file is overwritten."""

import sqlite3
from contextlib import closing, contextmanager

import msgspec
import pytest
from table.fake_browser import sit, sql, swatch

from longsuit_widget.table.saves import database, store

pytestmark = pytest.mark.usefixtures("impatient")


def garbage(saves):
    saves.write_bytes(b"not a database " * 500)


def cut_short(saves):
    sit().do("deal")
    saves.write_bytes(saves.read_bytes()[:5000])


def foreign(saves):
    sql(saves, "CREATE TABLE recipes (name)")


def without_a_table(saves):
    sit()
    sql(saves, "DROP TABLE results")


@pytest.mark.parametrize("ruin", [garbage, cut_short, foreign, without_a_table])
def test_an_unreadable_database_is_set_aside_whole(saves, ruin):
    ruin(saves)
    ruined = saves.read_bytes()
    browser = sit().do("deal")
    (aside,) = saves.parent.glob("longsuit-unreadable-*.sqlite3")
    assert aside.read_bytes() == ruined
    assert aside.name in browser.frames[0]["notice"]
    assert sit().do("resume").position() == browser.position()


def test_a_database_ruined_twice_in_mid_game_loses_nothing(saves, visit):
    browser = visit(seed=1).do("deal")
    for _ in range(2):
        garbage(saves)
        assert "set aside" in browser.step().notice
    assert len(list(saves.parent.glob("*unreadable*"))) == 2
    assert visit(seed=1).position() == browser.position()


def test_a_deleted_database_is_started_again(saves, visit):
    browser = visit(seed=1).do("deal")
    saves.unlink()
    assert browser.step().position() == visit(seed=1).position()


NONSENSE = ["x'00ff'", "7", "CAST(x'ff' AS TEXT)"]
DAMAGE = [
    *(f"UPDATE sittings SET sitting = {each}" for each in NONSENSE),
    *(f"UPDATE moves SET entry = {each} WHERE number = {n}" for each in NONSENSE for n in (0, 1)),
    "UPDATE sittings SET sitting = substr(sitting, 1, 200)",
    """UPDATE sittings SET sitting = CAST(replace(sitting, '"deals":1', '"deals":-1') AS BLOB)""",
    """UPDATE sittings
        SET sitting = CAST(replace(sitting, '"seated":["person"', '"seated":["empty"') AS BLOB)""",
    "UPDATE moves SET entry = substr(entry, 1, 400)",
    """UPDATE moves SET entry = CAST(replace(entry, 'shuffles":1', 'shuffles":99') AS BLOB)""",
    "UPDATE moves SET entry = CAST(replace(entry, 'AS', 'KS') AS BLOB)",
    "UPDATE moves SET entry = CAST(replace(entry, 'draw', 'pass') AS BLOB)",
    "DELETE FROM moves",
    "DELETE FROM moves WHERE number = 0",
    "DELETE FROM moves WHERE number = 1",
    "DELETE FROM moves WHERE number = (SELECT max(number) FROM moves)",
]
STORED = """SELECT hex(sittings.sitting), hex(entry)
    FROM sittings LEFT JOIN moves ON moves.sitting = id WHERE kind LIKE ? ORDER BY number"""


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_set_aside_and_the_page_starts_afresh(saves, visit, damage):
    visit(seed=1).do("deal").play("draw").step()
    sql(saves, damage)
    damaged = sql(saves, STORED, "%")
    browser = visit(seed=1)
    assert (browser.round, browser.notice) == (
        None,
        "A saved game could not be read, and was set aside.",
    )
    assert browser.do("deal").position() == visit(seed=1).position()
    assert sql(saves, STORED, "unreadable") == damaged


def test_a_damaged_save_does_not_hide_the_one_before(saves):
    sound = sit().do("deal")
    sit().do("deal")
    sql(saves, "UPDATE sittings SET sitting = '' WHERE rowid = 2")
    browser = sit()
    assert "set aside" in browser.notice
    assert browser.do("resume").position() == sound.position()


def test_a_move_from_a_cell_is_saved_past_a_damaged_save(saves):
    browser = sit(seed=1, people=2).do("deal")
    sql(saves, "UPDATE sittings SET sitting = '', stamp = 'other'")
    browser.table.game.play("draw")
    assert sit(seed=1, people=2).do("resume").table.game.moves == ("draw",)


def test_damaged_settings_and_results_are_passed_over(saves, tmp_path):
    sit().do("set", name="sound", value=True)
    (tmp_path / "private.png").write_bytes(swatch())
    for name, value in {
        "speed": b"\xc1",
        "names/0": b"\xa1\xff",
        "card_face": msgspec.msgpack.encode([1]),
        "background": msgspec.msgpack.encode(str(tmp_path / "private.png")),
        "_esm": msgspec.msgpack.encode(""),
    }.items():
        sql(saves, "INSERT INTO settings VALUES ('notebook', ?, ?)", name, value)
    sql(saves, "INSERT INTO results VALUES ('notebook', 'action', x'ff', 1)")
    browser = sit()
    usual = sit(remember=False).state | {"sound": True, "layout": browser.state["layout"]}
    assert browser.state == usual


def test_a_newer_database_is_left_alone(saves):
    sit().do("deal")
    sql(saves, f"PRAGMA user_version = {database.VERSION + 1}")
    before = saves.read_bytes()
    browser = sit(seed=1).do("set", name="sound", value=True).do("deal").finish()
    assert all("newer release" in frame["notice"] for frame in browser.frames)
    assert [file.read_bytes() for file in saves.parent.iterdir()] == [before]


@contextmanager
def locked(saves):
    with closing(sqlite3.connect(saves)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield "database is locked"


@contextmanager
def connecting(connect):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        yield


@contextmanager
def read_only(saves, connect=sqlite3.connect):
    # Permissions do not stop root, so SQLite itself is asked to refuse.
    with connecting(
        lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
    ):
        yield "readonly database"


@contextmanager
def full(saves, connect=sqlite3.connect):
    def cramped(path, **options):
        connection = connect(path, **options)
        # Every write needs a new page, and SQLite is allowed none.
        connection.execute("PRAGMA max_page_count = 1")
        for table in ("sittings", "settings"):
            connection.execute(
                f"""CREATE TEMP TRIGGER pad_{table} BEFORE INSERT ON main.{table}
                BEGIN INSERT INTO results VALUES ('', zeroblob(999999), 0, 0); END"""
            )
        return connection

    with connecting(cramped):
        yield "disk is full"


@contextmanager
def unplugged(saves):
    folder = saves.parent
    away = folder.rename(folder.with_name("away"))
    folder.touch()
    yield "data folder cannot be used"
    folder.unlink()
    away.rename(folder)


@pytest.fixture(params=[locked, read_only, full, unplugged])
def trouble(request, saves):
    return lambda: request.param(saves)


@pytest.mark.parametrize(
    "then", [lambda browser: browser.step(), lambda browser: browser.do("ping")]
)
def test_play_goes_on_and_saving_resumes(visit, trouble, then):
    browser = visit(seed=1).do("deal")
    with trouble() as cause:
        before = browser.position()
        assert browser.step().position() != before
        assert browser.notice.startswith("This game is not being saved")
        assert cause in browser.notice
        revision = browser.frame["revision"]
        assert browser.do("ping").frame["revision"] == revision
    assert then(browser).notice is None
    assert visit(seed=1).position() == browser.position()


def test_a_setting_that_cannot_be_saved_says_so_and_is_saved_later(trouble):
    browser = sit()
    with trouble() as cause:
        assert cause in browser.do("set", name="speed", value="fast").notice
        assert browser.state["speed"] == "fast"
    assert browser.do("ping").notice is None
    assert sit().state["speed"] == "fast"


def test_a_saved_setting_does_not_hide_that_the_game_is_unsaved(trouble):
    browser = sit(seed=1).do("deal")
    with trouble():
        browser.step()
    browser.table.sound = True
    assert browser.notice


def test_games_finished_meanwhile_are_counted_later(trouble):
    browser = sit(seed=1, opponents=1)
    with trouble():
        browser.do("deal").finish().do("deal").finish()
    assert browser.do("ping").do("ping").frame["results"]["long-suit"]["played"] == 2


@pytest.mark.parametrize("trouble", [locked, unplugged], indirect=True)
def test_a_page_that_opens_in_trouble_finds_its_game_afterwards(visit, trouble):
    before = visit().do("deal")
    with trouble() as cause:
        browser = visit()
        assert cause in browser.notice
    assert (browser.do("ping").position(), browser.notice) == (before.position(), None)


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.parametrize("finished", [False, True])
def test_an_old_save_never_replaces_a_game_dealt_in_trouble(visit, saves, seed, moves, finished):
    old = visit(seed=seed).do("deal")
    old = (old.finish() if finished else old.step()).position()
    with locked(saves):
        browser = visit(seed=seed).do("deal")
        live = (browser.step() if moves else browser).position()
    assert (browser.do("ping").position(), browser.notice) == (live, None)
    browser = visit(seed=seed)
    assert (browser.position(), browser.frame["offer"]) == (live, None)
    assert bool(browser.finish().frame["offer"]) != finished
    if not finished:
        assert browser.do("resume").position() == visit(seed=seed).position() == old


def test_the_first_tap_after_the_trouble_is_played(visit, trouble):
    visit(seed=1).do("deal").finish()
    with trouble():
        browser = visit(seed=1).do("deal")
        match = browser.table.match
    browser.play("draw")
    assert (browser.table.match, browser.notice) == (match, None)
    assert visit(seed=1).table.match.to_json() == match.to_json()


def test_games_finished_on_a_page_that_opened_in_trouble_are_counted(visit, saves):
    old = visit(seed=1).do("deal").finish().do("deal").position()
    with locked(saves):
        browser = visit(seed=1).do("deal").finish().do("leave")
    assert browser.do("ping").frame["results"]["long-suit"]["played"] == 2
    assert browser.do("resume").position() == old


def test_another_tabs_move_does_not_undo_what_was_played_in_trouble(visit, trouble):
    one = visit(seed=1).do("deal")
    two = visit(seed=1)
    with trouble():
        mine = one.step().step().position()
    theirs = two.play("draw").position()
    assert (one.do("ping").position(), two.do("ping").position()) == (mine, theirs)
    assert visit(seed=1).position() == mine
    assert one.do("leave").do("resume").position() == theirs


def test_a_tab_that_only_looked_during_the_trouble_catches_up(visit, saves):
    one = visit(seed=1).do("deal").finish()
    two = visit(seed=1)
    one.do("deal")
    with locked(saves):
        two.do("show", what="review", on=True)
    assert two.do("ping").position() == one.position()


@pytest.mark.parametrize(
    "ruin", [garbage, lambda saves: sql(saves, "UPDATE sittings SET sitting = ''")]
)
def test_a_tab_that_starts_afresh_after_damage_does_not_replace_a_live_game(visit, saves, ruin):
    playing = visit().do("deal")
    live = playing.position()
    ruin(saves)
    visit().do("deal")
    assert playing.do("ping").position() == live
    assert playing.step().position() == visit().position()


def test_settings_that_were_out_of_reach_join_those_chosen_meanwhile(visit, saves):
    before = visit(seed=1).table
    before.names, before.speed, before.sound, before.level = ["Ann", "Hal"], "fast", True, 8
    with locked(saves):
        browser = visit(seed=1).do("set", name="names", value="Bo", chair=1)
        browser.do("set", name="speed", value="instant").do("deal").finish()
    for table in (browser.do("ping").table, visit(seed=1).table):
        assert (table.names, table.speed) == (["Ann", "Bo"], "instant")
        assert (table.sound, table.level) == (True, 8)


def test_a_notebook_that_opens_in_trouble_makes_its_offer_afterwards(saves):
    before = sit().do("set", name="sound", value=True).do("deal")
    with locked(saves):
        browser, watched = sit(), sit(people=0)
    assert browser.do("ping").do("resume").position() == before.position()
    assert (browser.state["sound"], watched.do("ping").notice) == (True, None)


def test_a_read_that_fails_halfway_does_not_fork_the_game(visit, monkeypatch):
    def fail(_):
        raise database.UnavailableError("disk I/O error")

    one = visit(seed=1).do("deal")
    two = visit(seed=1)
    ahead = one.step().step().position()
    with monkeypatch.context() as patch:
        patch.setattr(store.Store, "results", fail)
        two.play("draw")
    assert visit(seed=1).position() == two.do("ping").position() == ahead


def test_a_lasting_lock_is_waited_for_once(saves, monkeypatch):
    waits, connect = [], sqlite3.connect

    def counting(path, timeout):
        waits.append(timeout)
        return connect(path, timeout=0)

    browser = sit(seed=1).do("deal")
    monkeypatch.setattr(database, "PATIENCE", 2)
    with locked(saves), connecting(counting):
        browser.step().step()
    assert waits[0] == 2
    assert max(waits[1:]) <= 0.1
