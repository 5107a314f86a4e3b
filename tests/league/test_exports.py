"""Which files of a teacher's export enter the league, under what names, and with what beside."""

import sys

import pytest
from leagues import BOT, notebook, write, zipped

from longsuit_widget.tournaments.league import LeagueError, files
from longsuit_widget.tournaments.league.entries import MOST_BOTS, find_entries

NOTEBOOK = notebook("%pip install x\nbot = max")
NO_BOT, NO_CODE = "defines nothing named `bot`", "has no .py file or notebook"


@pytest.fixture
def entries(tmp_path):
    def find(handed_in, export="."):
        write(tmp_path / "class", handed_in)
        baseline, *rest = find_entries(tmp_path / "class" / export, tmp_path, ["LongSuit"])
        assert baseline.name == "LongSuit"
        return {entry.name: entry for entry in rest}

    return find


@pytest.fixture
def rows(entries):
    """By name, the file that is run or else the reason for running none."""
    return lambda *given: {name: e.problem or e.file for name, e in entries(*given).items()}


def private_copy(entry, tmp_path):
    """The files by their path from the bot's own, with their text."""
    place = files.copy(entry.copied, tmp_path / "copy" / entry.name, entry.code)
    assert place.read_bytes() == entry.code.source.read_bytes()
    beside = (path for path in place.parent.rglob("*") if path.is_file() and path != place)
    return {path.relative_to(place.parent).as_posix(): path.read_bytes() for path in beside}


def test_a_bot_is_named_after_its_file(rows):
    names = ["Zoe\u0308 O'Hara.py", "2nd.try.v1.PY", "cy.py.txt"]
    found = rows(dict.fromkeys(names, BOT) | {"李雷.IPYNB": NOTEBOOK, "di.ipynb.json": NOTEBOOK})
    assert set(found) == {"Zoë O'Hara", "2nd.try.v1", "cy", "李雷", "di"}
    assert found["cy"] == "cy.py.txt"


def test_namesakes_go_by_their_files(rows):
    bots = {"ada.py": BOT, "ada.ipynb": NOTEBOOK, "ada/a.py": BOT, "longsuit.py": BOT}
    found = rows(bots | {"ben.py": BOT, "ben.pdf": ""})
    assert set(found) == {*bots, "ben", "ben.pdf"}


def test_a_file_is_not_replaced_by_its_namesake_in_the_copy(entries, tmp_path):
    found = entries({"ada/bot.py": BOT, "ada/bot.py.txt": BOT + "# another", "ben.py": BOT})
    assert private_copy(found["ada/bot.py"], tmp_path) == {}


def test_clutter_is_ignored(rows):
    clutter = [".ada.py", "._ada.py", "__MACOSX/ada.py", ".ipynb_checkpoints/ada-checkpoint.py"]
    handed_in = dict.fromkeys([*clutter, "env/pyvenv.cfg", "env/lib/x.py", "ada.py"], BOT)
    assert rows(handed_in) == {"ada": "ada.py"}


CLASS = {
    "ada.py": BOT,
    "ben.zip": zipped({"hw\\bot.py": BOT, "__MACOSX/hw/._bot.py": b"\0\5"}),
    "cy.py.txt": BOT,
    "di.py": "def my_bot(view, rng): ...",
    "ed/essay.pdf": "",
    "flo.zip": "cut sho",
    "gus.ipynb": '{"metadata": ' + "[" * 100_000,
    "hal.rar": "",
}


@pytest.mark.parametrize("wrapper", ["", "export/", "export/Assignment 1/"])
@pytest.mark.parametrize("export", ["folder", "zip", "zip in a folder"])
def test_everyone_has_a_row_however_the_export_is_wrapped(rows, wrapper, export):
    wrapped = {wrapper + name: content for name, content in CLASS.items()}
    if export != "folder":
        wrapped = {"all.zip": zipped(wrapped)}
    found = rows(wrapped, "all.zip" if export == "zip" else ".")
    prefix = "all.zip/" * (export == "zip in a folder") + wrapper
    assert found.pop("gus").startswith("cannot be read")
    assert found == {
        "ada": f"{prefix}ada.py",
        "ben": f"{prefix}ben.zip/hw/bot.py",
        "cy": f"{prefix}cy.py.txt",
        "di": NO_BOT,
        "ed": NO_CODE,
        "flo": "cannot be read: File is not a zip file",
        "hal": NO_CODE,
    }


def test_a_wrapper_hides_nobody_even_if_it_holds_one_bot(rows):
    found = rows({"grades.csv": "", "all/ada.py": BOT, "all/ben.pdf": ""})
    assert found == {"ada": "all/ada.py", "ben": NO_CODE, "grades": NO_CODE}


def test_a_lone_student_is_no_wrapper(rows):
    found = rows({"Ada/bot.py": f"open('weights.txt')\n{BOT}", "Ada/weights.txt": "", "Cy/a": ""})
    assert found == {"Ada": "Ada/bot.py", "Cy": NO_CODE}


def test_a_subfolder_is_a_student_and_only_its_bots_enter(entries):
    handed_in = {
        "ada/src/player.py": BOT,
        "ada/src/train.py": "print('training')",
        "ada/src/evaluate.py": "from player import bot",
        "ada/Training.ipynb": notebook("from src.player import bot"),
        "ben/one.py": BOT,
        "ben/two.ipynb": NOTEBOOK,
        "ben/cy.py": "def my_bot(view, rng): ...",
        "di/broken.py": "def bot(view, rng)\n",
        "di/cards.py": "",
        "ed/run.ipynb": notebook("%run theirs.pyw"),
    }
    found = entries(handed_in)
    assert {name: entry.problem or entry.file for name, entry in found.items()} == {
        "ada": "ada/src/player.py",
        "ben/one": "ben/one.py",
        "ben/two": "ben/two.ipynb",
        "ben/cy": NO_BOT,
        "di": "di/broken.py",
        "ed": "ed/run.ipynb",
    }
    assert found["ada"].notes == ("Training.ipynb was not run, since another file defines `bot`",)


@pytest.mark.parametrize("final", ["from agent import best as bot", "if True:\n    bot = max"])
def test_a_draft_is_not_ranked_in_silence_when_another_script_sets_bot(entries, final):
    found = entries({"ada/draft.py": BOT, "ada/final.py": final, "ben.py": BOT})
    assert found["ada"].notes == ("final.py was not run, since another file defines `bot`",)


PLATFORMS = {
    "Canvas": ("lovelaceada_LATE_4711_90210_", "li_wei_4712_90300_", "cy_4713_text.html"),
    "Moodle": (
        "Ada Lovelace_4711_assignsubmission_file_",
        "li_wei_4712_assignsubmission_file_",
        "cy_4713_assignsubmission_onlinetext_onlinetext.html",
    ),
    "Moodle in folders": (
        "Ada Lovelace_4711_assignsubmission_file_/",
        "li_wei_4712_assignsubmission_file/",
        "cy_4713_assignsubmission_onlinetext/onlinetext.html",
    ),
    "Blackboard": (
        "Assignment 1_alovelace_attempt_2026-01-31-12-00-00_",
        "Assignment 1_li_wei_poging_2026-01-30-09-10-11_",
        "Assignment 1_cy_attempt_2026-01-31-12-00-00.txt",
    ),
}


@pytest.mark.parametrize(("ada", "wei", "cy"), PLATFORMS.values(), ids=PLATFORMS)
def test_a_platforms_files_are_grouped_by_student_and_get_their_names_back(
    entries, tmp_path, ada, wei, cy
):
    export = {
        f"{ada}my_bot.py": BOT,
        f"{ada}weights.txt": "ada's",
        f"{ada}train.py.txt": "",
        f"{wei}hw.zip": zipped({"bot.ipynb": NOTEBOOK, "weights.txt": "wei's"}),
        cy: "",
    }
    found = entries({"submissions.zip": zipped(export)}, "submissions.zip")
    assert found.pop("cy").problem == NO_CODE
    assert private_copy(found.pop("li_wei"), tmp_path) == {"weights.txt": b"wei's"}
    [(name, entry)] = found.items()
    assert name in ("lovelaceada", "Ada Lovelace", "alovelace")
    assert entry.file == f"{ada}my_bot.py"
    assert private_copy(entry, tmp_path) == {"weights.txt": b"ada's", "train.py": b""}


def test_what_was_uploaded_again_counts(entries, tmp_path):
    handed_in = {
        "ada_1_100_bot-2.py": BOT,
        "ada_1_101_weights-1.txt": "new",
        "HW_ben_attempt_2026-01-09-12-00-00_bot.py": BOT + "# old",
        "HW_ben_attempt_2026-01-10-08-00-00_bot.py": BOT,
    }
    found = entries(handed_in)
    assert set(found) == {"ada", "ben"}
    assert private_copy(found["ada"], tmp_path)["weights.txt"] == b"new"
    assert "01-10" in found["ben"].file


def test_two_students_of_one_name_are_two(rows):
    handed_in = {"liwei_1_100_bot.py": BOT, "liwei_2_200_bot.py": BOT}
    assert rows(handed_in) == {name: name for name in handed_in}


def test_in_a_flat_folder_a_copy_has_all_that_a_bot_could_use(entries, tmp_path):
    usable = {"ben.py": BOT, "tools/__init__.py": "", "model_64_128_best.npy": "", ".env": ""}
    usable |= {"lib.zip": zipped({"lib.py": ""})}
    others = {"pandas.py": BOT, "cy.ipynb": NOTEBOOK, "di/bot.py": BOT}
    found = entries({"ada.py": BOT} | usable | others)
    assert set(private_copy(found["ada"], tmp_path)) == set(usable)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_links_and_read_only_files_are_copied_as_plain_files(entries, tmp_path):
    write(tmp_path, {"elsewhere.txt": "kept", "class/ada/bot.py": BOT})
    (tmp_path / "elsewhere.txt").chmod(0o444)
    (tmp_path / "class/ada/w.txt").symlink_to(tmp_path / "elsewhere.txt")
    (tmp_path / "class/ada/up").symlink_to(tmp_path / "class")
    (tmp_path / "class/ada/gone").symlink_to(tmp_path / "nothing")
    assert private_copy(entries({"ben.py": BOT})["ada"], tmp_path) == {"w.txt": b"kept"}
    copied = tmp_path / "copy/ada/ada/w.txt"
    assert not copied.is_symlink()
    assert copied.stat().st_mode & 0o200


def test_a_zip_stays_within_its_folder_and_the_limit(entries, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_GIGABYTES", 0.001)
    big = zipped({"bot.py": BOT, "data": bytes(2_000_000)})
    found = entries({"ada.zip": zipped({"../../bot.py": BOT}), "ben.zip": big})
    assert found["ada"].code.source.parent.parent == tmp_path
    assert found["ben"].problem.startswith("cannot be read: over 0.001 GB")


def test_last_times_reports_are_no_hand_ins(tmp_path):
    write(tmp_path, {"ada.py": BOT, "league.csv": ""})
    found = find_entries(tmp_path, tmp_path, [], [tmp_path / "league.csv"])
    assert [entry.name for entry in found] == ["ada"]


def test_an_unusable_folder_is_refused(rows, monkeypatch):
    with pytest.raises(LeagueError, match="cannot read the folder"):
        rows({}, "missing")
    with pytest.raises(LeagueError, match="File is not a zip file"):
        rows({"all.zip": ""}, "all.zip")
    with pytest.raises(LeagueError, match=f"the most is {MOST_BOTS}"):
        rows({f"{number}.py": BOT for number in range(MOST_BOTS + 1)})
    monkeypatch.setattr(files, "MOST_FILES", 10)
    with pytest.raises(LeagueError, match="over 10 files"):
        rows({})
