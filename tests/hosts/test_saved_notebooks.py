"""With no kernel behind it, a notebook shows a picture of the table."""

import copy

import nbformat
import pytest
from browser.notebook import IMPORTS, Notebook
from browser.positions import CHOICES, table
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect
from servers import own_environment, write_notebook

from longsuit_widget.hosts.browsers import NEEDED, TOO_OLD


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("executed")
    path = write_notebook(folder / "run.ipynb", [f"{IMPORTS}\n{table(CHOICES)}"])
    return NotebookClient(nbformat.read(path, 4)).execute(env=own_environment(folder))


def saved(executed, *, widget_state):
    notebook = copy.deepcopy(executed)
    state = notebook.metadata.pop("widgets")
    if widget_state:
        notebook.metadata["widgets"] = state
    return notebook


def picture(page):
    return page.get_by_alt_text("A table of Long Suit")


def expect_picture(page):
    expect(picture(page)).to_be_visible()
    picture(page).evaluate("image => image.decode()")
    expect(page.get_by_text("To play, run the cell in Jupyter")).to_be_visible()


@pytest.mark.parametrize("widget_state", [False, True])
def test_an_export_to_html(page, executed, tmp_path, widget_state):
    html, _ = HTMLExporter().from_notebook_node(saved(executed, widget_state=widget_state))
    (tmp_path / "export.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "export.html").as_uri())
    expect_picture(page)


def test_in_jupyterlab(page, executed, jupyterlab):
    def reopen(*, trusted, widget_state, kernel):
        lab.command("docmanager:save")
        lab.command("application:close-all")
        name = f"{trusted}-{widget_state}-{kernel}.ipynb"
        notebook = saved(executed, widget_state=widget_state)
        # The server signs a notebook that is saved with all its cells trusted.
        notebook.cells[0].metadata["trusted"] = trusted
        page.evaluate(
            """([path, content]) => jupyterapp.serviceManager.contents
                .save(path, {type: "notebook", format: "json", content})""",
            [name, notebook],
        )
        lab.command("docmanager:open", path=name, kernelPreference={"shouldStart": kernel})

    lab = Notebook(page, jupyterlab, "live")
    lab.show(f"t = {table(CHOICES)}\nt")
    expect(picture(page)).to_be_attached()
    expect(picture(page)).to_be_hidden()
    lab.start("t.close()")
    expect(picture(page)).to_have_count(0)

    for trusted, widget_state, kernel, words in [
        (False, False, False, "<Table:"),
        (True, True, False, "Loading widget"),
        (True, False, True, "model not found"),
    ]:
        reopen(trusted=trusted, widget_state=widget_state, kernel=kernel)
        expect(page.get_by_text(words)).to_be_visible()
        expect_picture(page)

    lab.wait_for_kernel()
    reopen(trusted=True, widget_state=True, kernel=True)
    cell = lab.restored_table()
    expect(cell.cards).to_have_count(6)
    expect(cell.alert).to_contain_text("The kernel has stopped")
    expect(picture(page)).to_be_hidden()


def test_a_page_that_was_opened_before_installing_says_to_reload(page, jupyterlab):
    page.route("**/extensions/anywidget/**", lambda route: route.abort())
    lab = Notebook(page, jupyterlab, "installed")
    lab.run(table(CHOICES))
    expect_picture(page)
    advice = page.get_by_text("save the notebook and reload the page")
    expect(advice).to_be_visible()

    lab.command("docmanager:save")
    page.unroute("**/extensions/anywidget/**")
    page.reload()
    lab.wait_for_kernel()
    lab.show(table(CHOICES))
    expect(advice).to_be_hidden()


def test_an_old_browser_is_told_so(page, jupyterlab):
    lab = Notebook(page, jupyterlab, "old")
    page.evaluate("delete window.OffscreenCanvas")
    lab.run(table(CHOICES))
    expect(page.get_by_text(TOO_OLD)).to_be_visible()
    expect(page.locator(".longsuit")).to_have_count(0)

    # Without this anywidget draws nothing, so the picture's caption has to say it.
    page.evaluate("delete AbortSignal.any")
    lab.run(table(CHOICES))
    expect(page.get_by_text(TOO_OLD)).to_have_count(0)
    expect(page.get_by_text(NEEDED, exact=True)).to_be_visible()
