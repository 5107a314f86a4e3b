"""Every table in these tests talks to a comm that records."""

import comm
import pytest
from ipywidgets import Widget
from table.fake_browser import TOKEN, RecordingComm, sit

from longsuit_widget.table.play.options import _tables_on_page
from longsuit_widget.table.saves import database


@pytest.fixture(autouse=True)
def comms(monkeypatch):
    """Every comm that the test has opened."""
    opened = []

    def create_comm(**options):
        opened.append(RecordingComm(**options))
        return opened[-1]

    monkeypatch.setattr(comm, "create_comm", create_comm)
    monkeypatch.delenv("VOILA_BASE_URL", raising=False)
    yield opened
    Widget.close_all()


@pytest.fixture(autouse=True)
def nothing_went_wrong(caplog):
    """The table logs what it swallows. A test that expects more than a bot's fault clears it."""
    yield
    logged = [record.getMessage() for record in caplog.get_records("call")]
    assert [message for message in logged if not message.startswith("The bot ")] == []


@pytest.fixture
def saves(longsuit_home):
    longsuit_home.mkdir()
    return longsuit_home / "longsuit.sqlite3"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0)


@pytest.fixture
def patient(monkeypatch):
    """So that a race ends the same way on a slow machine."""
    monkeypatch.setattr(database, "PATIENCE", 60)


@pytest.fixture
def new_page(monkeypatch):
    """Call it to start what Voilà starts for each visit: a kernel with no table yet."""

    def start():
        monkeypatch.setenv("VOILA_BASE_URL", "/")
        _tables_on_page.clear()

    return start


@pytest.fixture
def visit(new_page):
    def load(token=TOKEN, **options):
        new_page()
        browser = sit(**options)
        browser.say("hello", token=token)
        return browser

    return load
