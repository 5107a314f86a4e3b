"""Which files of a teacher's folder enter the league, and under what names."""

import pytest

from longsuit_widget.study.league import LeagueError
from longsuit_widget.study.league.entries import MOST_BOTS, find_entries

BOT = "def bot(view, rng):\n    return view.legal_moves[0]\n"
NOTEBOOK = '{"cells": [{"cell_type": "code", "source": ["%pip install x\\n", "bot = max"]}]}'


def found_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    entries, passed_over = find_entries(folder, ["LongSuit"])
    assert entries[0].name == "LongSuit"
    return {entry.name: entry.file for entry in entries[1:]}, passed_over


def test_a_bot_is_named_after_its_file(tmp_path):
    files = {"Zoe\u0308 O'Hara.py": BOT, "2nd.try.v1.PY": BOT, "李雷.IPYNB": NOTEBOOK}
    assert set(found_in(tmp_path, files)[0]) == {"Zoë O'Hara", "2nd.try.v1", "李雷"}


def test_namesakes_go_by_their_files(tmp_path):
    files = {"ada.py": BOT, "ada.ipynb": NOTEBOOK, "ada/a.py": BOT, "longsuit.py": BOT}
    assert set(found_in(tmp_path, files)[0]) == {"ada.py", "ada.ipynb", "ada/a.py", "longsuit.py"}


def test_clutter_is_ignored_and_other_files_are_mentioned(tmp_path):
    clutter = [".ada.py", "._ada.py", "__MACOSX/ada.py", ".ipynb_checkpoints/ada-checkpoint.py"]
    files = dict.fromkeys([*clutter, "env/pyvenv.cfg", "env/lib/x.py", "ada.py"], BOT)
    files |= {"ben.zip": "", "cy/essay.pdf": ""}
    assert found_in(tmp_path, files) == ({"ada": "ada.py"}, ["ben.zip", "cy"])


def test_a_subfolder_is_a_student_and_only_its_bots_enter(tmp_path):
    moodle = "Ada Lovelace_4711_assignsubmission_file_"
    files = {
        f"{moodle}/src/player.py": BOT,
        f"{moodle}/src/train.py": "print('training')",
        f"{moodle}/src/evaluate.py": "from player import bot",
        "ben/one.py": BOT,
        "ben/two.ipynb": NOTEBOOK,
        "cy/misnamed.py": "def my_bot(view, rng): ...",
        "di/broken.py": "def bot(view, rng)\n",
        "di/cards.py": "",
    }
    assert found_in(tmp_path, files)[0] == {
        "Ada Lovelace": f"{moodle}/src/player.py",
        "ben/one": "ben/one.py",
        "ben/two": "ben/two.ipynb",
        "cy": "cy/misnamed.py",
        "di": "di/broken.py",
    }


def test_a_module_that_a_bot_imports_is_no_entry(tmp_path):
    files = {
        "ada.py": f"import random, scoring\nfrom tools.cards import *\n{BOT}",
        "scoring.py": "",
        "tools/cards.py": "",
        "random.py": "",
    }
    entries, passed_over = found_in(tmp_path, files)
    assert (set(entries), passed_over) == ({"ada", "random"}, ["scoring.py", "tools"])


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"metadata": ' + "[" * 100_000], ids=["cut short", "a list", "too deep"]
)
def test_a_damaged_notebook_is_entered_so_that_its_failure_is_reported(tmp_path, text):
    assert found_in(tmp_path, {"ada.ipynb": text}) == ({"ada": "ada.ipynb"}, [])


def test_an_unusable_folder_is_refused(tmp_path):
    with pytest.raises(LeagueError, match="cannot read the folder"):
        find_entries(tmp_path / "missing", [])
    with pytest.raises(LeagueError, match="a zip file has to be unpacked"):
        found_in(tmp_path, {"all.zip": ""})
    with pytest.raises(LeagueError, match=f"the most is {MOST_BOTS}"):
        found_in(tmp_path, {f"{number}.py": BOT for number in range(MOST_BOTS + 1)})
