"""Fixtures for every test."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, sync_playwright


@pytest.fixture(autouse=True)
def longsuit_home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Keep every test away from the user's saved data."""
    home = tmp_path / "home"
    monkeypatch.setenv("LONGSUIT_HOME", str(home))
    monkeypatch.setenv("LONGSUIT_COMPILE_AHEAD", "0")  # for tests that call the command's `main`
    return home


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    """The Chromium on PATH, or else Playwright's. With neither, the test fails."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=["--disable-background-networking"],
        )
        yield chromium
        chromium.close()
