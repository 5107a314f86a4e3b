"""Running a cell again in JupyterLab frees the old table, unless something still shows it."""

import pytest
from browser.notebook import Notebook
from browser.positions import CHOICES, table
from driver import Driver
from hosts import measure
from playwright.sync_api import expect
from servers import wait_for

from longsuit_widget.hosts.notebook.lifetime import SPARED

RERUN = """async (times) => {
    const cell = panel.content.widgets[0];
    const shown = () => cell.node.querySelector(".longsuit button")?.closest(".longsuit");
    for (let run = 0; run < times; run++) {
        const old = shown();
        panel.content.activeCellIndex = 0;
        await jupyterapp.commands.execute("notebook:run-cell");
        while (!shown() || shown() === old) await new Promise(requestAnimationFrame);
    }
}"""


@pytest.fixture
def lab(page, jupyterlab, request):
    page.set_viewport_size({"width": 800, "height": 520})
    return Notebook(page, jupyterlab, request.node.name[:24])


def test_many_runs_leave_nothing_behind(lab):
    def write(code):
        lab.page.evaluate("code => panel.content.model.sharedModel.cells[0].setSource(code)", code)

    def clear():
        # IPython holds the result of every cell in `Out`, and the last three once more.
        write("%reset -f out\nget_ipython().user_ns_hidden.clear()")
        lab.command("notebook:run-all-cells")
        return measure.in_kernel(lab)["Table"]

    def run_often_and_clear():
        write(table(CHOICES))
        lab.page.evaluate(RERUN, 1)
        cell.button("king of diamonds").dispatch_event("click")
        expect(cell.status).to_contain_text("Match hearts")
        write("Table()")
        for _ in range(SPARED + 2):
            measure.watch_model(lab.page)
            lab.page.evaluate(RERUN, 1)
        wait_for(clear, SPARED)  # The kernel may hear of a view's end only after the run.
        return measure.in_kernel(lab)

    cell = Driver(lab.page)
    lab.page.evaluate(measure.WATCH_PAGE)
    assert run_often_and_clear() == run_often_and_clear()

    nothing = {"timers": 0, "listeners": 0, "bulky closed models": 0}
    # What all tables share. The canvas is the felt's grain.
    shared = {"scripts": 1, "style sheets": 1, "fonts": 3, "elements": ["canvas"]}
    wait_for(lambda: measure.in_page(lab.page), {**nothing, **shared})
    lab.show(table()).deal()


def test_a_table_that_is_held_or_copied_goes_on(lab):
    first = lab.show(f"tables = [*globals().get('tables', []), {table(CHOICES)}]\ntables[-1]")
    first.button("7 of hearts").click()
    held = first.position()
    lab.page.evaluate(RERUN, 1)
    lab.command("notebook:duplicate-below")
    copy = Driver(lab.page, 1)
    copy.button("Names").wait_for()
    lab.page.evaluate(RERUN, SPARED + 3)
    assert lab.value("[each.comm is None for each in tables[:3]]") == "[True, False, True]"

    copy.button("Draw a card").click()
    expect(copy.button("9 of hearts")).to_be_visible()
    again = lab.show("tables[0]")
    assert again.position() == held
    again.button("Draw a card").click()
    expect(again.button("9 of hearts")).to_be_visible()
