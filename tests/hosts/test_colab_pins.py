"""IPython 7, ipykernel 6.17 and ipywidgets 7, as Colab pins them, in a classic notebook."""

import os
import tomllib
from pathlib import Path

from browser.notebook import IMPORTS
from browser.positions import EVENTFUL, table
from driver import Driver
from playwright.sync_api import expect
from servers import free_port, running, write_notebook

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / ".venv-colab" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

CELLS = [
    f"{IMPORTS}\nimport IPython, ipykernel, ipywidgets",
    f"t = {table(seed=EVENTFUL, opponents=1)}\nt",
    "for each in IPython, ipykernel, ipywidgets:\n"
    "    print(f'{each.__name__.lower()}=={each.__version__}')",
]


def classic_notebook(folder):
    assert PYTHON.exists(), "scripts/check.py makes this environment"
    port = free_port()
    options = ["--no-browser", "--allow-root", f"--port={port}", "--ip=127.0.0.1"]
    options += ["--NotebookApp.port_retries=0", "--NotebookApp.token="]
    return running([str(PYTHON), "-m", "notebook", *options], folder, port)


def test_a_whole_game(page, tmp_path):
    def run(code):
        """In a new last cell, and give its output."""
        page.evaluate(
            """(code) => {
                const cell = Jupyter.notebook.insert_cell_at_bottom("code");
                cell.set_text(code);
                cell.execute();
            }""",
            code,
        )
        return page.locator(".cell").last.locator(".output")

    cell = Driver(page)
    write_notebook(tmp_path / "table.ipynb", CELLS)
    with classic_notebook(tmp_path) as server:
        page.goto(f"{server.url}notebooks/table.ipynb")
        page.wait_for_function(
            """() => {
                const kernel = window.Jupyter?.notebook?.kernel;
                return kernel?.widget_manager && kernel.info_reply.status;
            }"""
        )
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.locator(".output_stdout")).to_contain_text("ipywidgets")
        pins = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
        assert set(page.locator(".output_stdout").inner_text().split()) <= set(pins["colab"])

        cell.button("Names").click()
        expect(page.get_by_alt_text("A table of Long Suit")).to_be_hidden()
        page.keyboard.type("dd ab")
        page.keyboard.press("Escape")
        expect(cell.seats.first).to_contain_text("dd ab")
        cell.deal()
        assert "Draw a card" in cell.play_by_keys()
        expect(page.locator(".cell")).to_have_count(len(CELLS))
        expect(run("t.game.over")).to_contain_text("True")

        expect(run("t.close()\nt")).to_contain_text("<Table:")
        expect(cell.root).to_have_count(0)
        expect(page.get_by_alt_text("A table of Long Suit")).to_have_count(0)
        expect(page.locator(".output_error, .output_stderr")).to_have_count(0)
