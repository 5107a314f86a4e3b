"""When a table is unloaded, in an IPython shell that is told which cell it is running."""

import gc
import weakref
from threading import Event

import comm
import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Layout, Output, VBox, Widget
from table.fake_browser import RecordingComm

from longsuit_widget import Game, Table
from longsuit_widget.hosts.notebook import cells, front_end, threads
from longsuit_widget.hosts.notebook.lifetime import SPARED

VIEW = "application/vnd.jupyter.widget-view+json"


class Kernel:
    def __init__(self):
        self.events = InteractiveShell().events
        self.kernel, self.parent_header, self.outputs = self, {}, []

    def run(self, cell):
        self.parent_header = {"metadata": {"cellId": cell}}
        self.events.trigger("pre_run_cell", type("Info", (), {"cell_id": cell}))

    def show(self, table=None):
        table = table or Table(seed=3, remember=False)
        table._ipython_display_()
        return table

    def rerun(self, cell):
        """Often enough that its first table is not among those spared."""
        for _ in range(SPARED + 2):
            self.run(cell)
            self.show()


@pytest.fixture
def kernel(monkeypatch):
    kernel = Kernel()
    monkeypatch.setattr(comm, "create_comm", RecordingComm)
    monkeypatch.setattr(cells, "get_ipython", lambda: kernel)
    monkeypatch.setattr(cells, "publish", lambda data, **_: kernel.outputs.append(data))
    kernel.run("a")
    yield kernel
    Widget.close_all()


def say(table, content):
    data = {"method": "custom", "content": content}
    table.comm.handle_msg({"content": {"data": data}, "buffers": []})


def test_a_table_that_nobody_holds_is_freed_and_its_game_is_offered_again(kernel):
    table = kernel.show(Table(seed=3))
    table.deal()
    table, layout = weakref.ref(table), weakref.ref(table.layout)
    kernel.rerun("a")
    for _ in range(2):
        gc.collect()
    assert (table(), layout()) == (None, None)
    assert Table(seed=3).frame["offer"]


def test_an_unloaded_table_plays_on_and_comes_back_as_it_then_stands(kernel):
    table = kernel.show()
    table.deal()
    first_id = kernel.outputs[0][VIEW]["model_id"]
    kernel.rerun("a")
    assert table.comm is None
    table.game.play(table.game.legal_moves[0])
    table.layout.width = "50%"

    kernel.show(table)
    assert kernel.outputs[-2][VIEW]["model_id"] == first_id
    assert table.comm.state["frame"]["revision"] == table.frame["revision"]
    assert table.comm.state["_script"] == front_end.SCRIPT
    assert table.layout.comm.state["width"] == "50%"


def test_an_output_in_another_cell_keeps_it_loaded_with_no_view(kernel):
    table = kernel.show()
    kernel.run("scrolled out of sight")
    kernel.show(table)
    kernel.rerun("a")
    assert table.comm
    kernel.rerun("scrolled out of sight")
    assert table.comm is None


def test_a_view_keeps_it_loaded(kernel):
    table = kernel.show()
    say(table, {"type": "view", "name": "copy", "open": True})
    for nonsense in [None, {"type": "view"}, {"type": "view", "name": ["copy"], "open": False}]:
        say(table, nonsense)
    kernel.rerun("a")
    assert table.comm
    say(table, {"type": "view", "name": "copy", "open": False})
    kernel.rerun("a")
    assert table.comm is None


@pytest.mark.parametrize("way", ["box", "output widget", "page load", "no cell"])
def test_a_table_that_cannot_be_traced_stays_loaded(kernel, way):
    table = kernel.show()
    if way == "box":
        VBox([table])
    elif way == "page load":
        Widget.get_manager_state()
    else:
        Output(msg_id="capturing") if way == "output widget" else kernel.run(None)
        kernel.show(table)
    kernel.rerun("a")
    assert table.comm


def test_a_box_brings_it_back(kernel):
    table = kernel.show()
    kernel.rerun("a")
    assert VBox([table]).comm.state["children"] == [f"IPY_MODEL_{table.comm.comm_id}"]


def test_a_layout_that_was_given_stays_open(kernel):
    layout = Layout()
    table = kernel.show(Table(remember=False, layout=layout))
    kernel.rerun("a")
    assert table.comm is None
    assert layout.comm


def test_a_closed_table_never_comes_back(kernel):
    table = kernel.show()
    kernel.rerun("a")
    table.close()
    kernel.show(table)
    assert table.comm is None
    assert kernel.outputs[-1] == {"text/plain": repr(table)}


def test_a_table_whose_comm_the_host_has_closed_is_freed(kernel):
    table = Table(remember=False)
    table.comm.close()
    table = weakref.ref(table)
    Table(remember=False)
    gc.collect()
    assert table() is None


def test_an_endless_bot_is_stopped_once_the_last_view_of_its_table_has_gone(kernel, monkeypatch):
    asked, stopped = Event(), Event()

    def endless(view, rng):
        try:
            while True:
                asked.set()
        finally:
            stopped.set()

    monkeypatch.setattr(threads, "GLANCE", 0.01)
    table = kernel.show(Table(Game(seed=1), opponents=endless, remember=False))
    say(table, {"type": "view", "name": "only", "open": True})
    move = {"type": "play", "id": "1", "move": table.game.legal_moves[0].code}
    say(table, move | {"revision": table.frame["revision"]})
    assert asked.wait(60)
    assert not stopped.wait(0.3)
    say(table, {"type": "view", "name": "only", "open": False})
    assert stopped.wait(60)
