"""The set-up scripts' decisions. Nothing is installed here."""

import importlib
from pathlib import Path

import pytest


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    return importlib.import_module


def test_a_step_runs_until_it_succeeds_and_again_when_its_input_changes(load, tmp_path):
    unless_done = load("environment").unless_done
    stamp, lock = tmp_path / "stamp", tmp_path / "lock"

    def needed():
        with unless_done(stamp, [lock]) as answer:
            return answer

    lock.write_text("one")
    with pytest.raises(SystemExit), unless_done(stamp, [lock]):
        raise SystemExit("the install failed")
    assert [needed(), needed()] == [True, False]
    lock.write_text("two")
    assert [needed(), needed()] == [True, False]


@pytest.mark.parametrize(
    ("on_path", "root", "apt_works", "expected"),
    [
        (True, True, True, []),
        (False, True, True, ["apt"]),
        (False, True, False, ["apt", "playwright"]),
        (False, False, True, ["playwright"]),
    ],
)
def test_where_the_browser_comes_from(load, monkeypatch, on_path, root, apt_works, expected):
    check = load("check")
    tried = []
    monkeypatch.setenv("DEBIAN_FRONTEND", "")
    monkeypatch.setattr(check, "chromium_on_path", lambda: on_path or (apt_works and bool(tried)))
    monkeypatch.setattr(check, "is_root_on_debian", lambda: root)
    monkeypatch.setattr(
        check.subprocess, "call", lambda line: "install" in line and tried.append("apt")
    )
    monkeypatch.setattr(check, "run", lambda line: tried.append(line[2]))
    check.install_browser(Path("python"))
    assert tried == expected
