"""Compiled code is kept for just as long as the rules stay the same."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.core import event
from numba.core.caching import IndexDataCacheFile
from numba.core.codegen import CPUCodegen

import longsuit_widget
from longsuit_widget.belief import knowledge
from longsuit_widget.bots import ladder
from longsuit_widget.compiled.cache import NOTICE, entry_point
from longsuit_widget.compiled.sources import fingerprint, sources_of
from longsuit_widget.game import engine, scoring
from longsuit_widget.tournaments import arena

SCRIPT = """
import sys
from pathlib import Path
from longsuit_widget.game import scoring

if "edit" in sys.argv:  # after the import, as in a notebook that stays open
    rules = Path(scoring.__file__)
    rules.write_text(rules.read_text().replace("total += 50 if", "total += 500 if"))
from longsuit_widget import compiled

def points(hand):
    return scoring.points(hand, hand)

print(compiled.run(points, 1 << 7))
"""


@pytest.fixture
def install(tmp_path):
    """A copy of the package, and a script with an entry point that compiles quickly."""
    shutil.copytree(
        Path(longsuit_widget.__file__).parent,
        tmp_path / "longsuit_widget",
        ignore=shutil.ignore_patterns("__pycache__", "table", "hosts", "course"),
    )
    (tmp_path / "script.py").write_text(SCRIPT)
    return tmp_path


def run(install, *arguments, **variables):
    """The points for an eight, and what else was said."""
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    done = subprocess.run(
        [sys.executable, install / "script.py", *arguments],
        env=inherited | variables,
        capture_output=True,
        text=True,
    )
    return done.stdout.strip(), done.stderr.strip()


def test_an_edit_to_the_rules_compiles_afresh_and_replaces_the_old_files(install):
    assert run(install) == ("50", NOTICE)
    old = set(install.glob("__pycache__/*.nb?"))
    assert run(install, "edit") == ("50", "")
    assert run(install) == ("500", NOTICE)
    new = set(install.glob("__pycache__/*.nb?"))
    assert len(new) == len(old) == 2
    assert not new & old


def test_it_works_with_nowhere_to_write(install):
    # Permissions do not stop root, but a file in a folder's place stops anyone.
    blocked = install / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(blocked))
    assert run(install, **homes) == ("50", NOTICE)


def points(hand):
    return scoring.points(hand, hand)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Calls `points` as a new process would. `has_code` must foretell what Numba does."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def call():
        entry = entry_point(points)
        promised = entry._cache.has_code()
        with event.install_recorder("numba:compile") as compiling:
            assert entry(1 << 7) == 50
        assert promised == (not compiling.buffer)
        return "loaded" if promised else "compiled"

    assert call() == "compiled"
    return call


@pytest.mark.parametrize("kept", [0, 0.5])
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_file_that_was_cut_short_is_made_again(start, tmp_path, suffix, kept):
    (file,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(file, int(kept * file.stat().st_size))
    assert [start(), start()] == ["compiled", "loaded"]


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [(numba, "__version__", "0.1"), (CPUCodegen, "magic_tuple", lambda _: ("another", "", ""))],
)
def test_another_numba_or_processor_finds_nothing_cached(start, monkeypatch, owner, name, value):
    monkeypatch.setattr(owner, name, value)
    assert [start(), start()] == ["compiled", "loaded"]


def test_with_a_full_disk_it_goes_on_and_never_takes_up_older_code(start, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(numba, "__version__", "0.1")
    monkeypatch.setattr(IndexDataCacheFile, "_save_data", full)
    assert [start(), start()] == ["compiled", "compiled"]


def digest(*roots):
    return fingerprint(sources_of(*roots))


def test_the_fingerprint_covers_a_constant_that_is_many_calls_away(monkeypatch):
    dealing, playing = digest(engine.deal), digest(arena.play_round)
    monkeypatch.setattr(knowledge, "DOUBT_FLOOR", 0.5)
    assert digest(arena.play_round) != playing
    assert digest(engine.deal) == dealing


def test_an_edit_to_a_policy_renames_only_the_code_that_was_given_it(monkeypatch):
    def names():
        return [entry_point(points, given).__qualname__ for given in [(), (ladder.LapsingPolicy,)]]

    without, with_it = names()
    monkeypatch.setattr(ladder, "FORGETS_TO_CHOOSE", 0.5)
    assert names()[0] == without
    assert names()[1] != with_it


def test_the_fingerprint_is_the_same_in_another_process():
    script = (
        "from longsuit_widget.tournaments import arena;"
        "from longsuit_widget.compiled.sources import fingerprint, sources_of;"
        "print(fingerprint(sources_of(arena.play_round)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == digest(arena.play_round)
