"""Running a cell again in JupyterLab frees the old table, unless something still shows it."""

from itertools import pairwise

import pytest
from browser.notebook import Notebook
from browser.positions import CHOICES, table
from driver import Driver
from hosts import measure
from playwright.sync_api import expect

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
    page.add_init_script(measure.COUNT_TIMERS)
    page.set_viewport_size({"width": 800, "height": 520})
    return Notebook(page, jupyterlab, request.node.name[:24])


def test_a_hundred_runs_leave_nothing_behind(lab):
    lab.show("Table()")
    lab.page.evaluate(RERUN, SPARED + 2)
    kernel_before, pages = measure.in_kernel(lab), [measure.in_page(lab.page)]
    for _ in range(2):
        lab.page.evaluate(RERUN, 50)
        pages.append(measure.in_page(lab.page))
    lab.start("%reset -f out")  # IPython's `Out` holds the result of every cell
    kernel = measure.in_kernel(lab)
    # A leak shows in both halves. What JupyterLab loads late shows in one.
    each_run = {
        name: min(now[name] - then[name] for then, now in pairwise(pages)) / 50 for name in pages[0]
    }
    print(each_run, kernel_before, kernel)

    # JupyterLab itself keeps 3 nodes and 20 KB for each run of a cell with a plain button, and
    # IPython keeps its history. A table left behind is 700 KB in the page and 35 KB in the kernel.
    assert each_run["listeners"] < 0.5
    assert each_run["nodes"] < 4
    assert each_run["bytes"] < 60_000
    assert max(each_run[name] for name in ("timers", "style sheets", "fonts")) <= 0
    assert (kernel["tables"], kernel["comms"]) == (SPARED + 1, kernel_before["comms"])
    assert kernel["threads"] <= kernel_before["threads"]
    assert kernel["bytes"] - kernel_before["bytes"] < 100 * 15_000
    Driver(lab.page).deal()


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
