"""From opening the page to a playable table: `python benchmarks/page_load.py`.

The yardstick is an empty anywidget under stock Voilà, loaded in turn with the table. Its links to
a CDN fail at once, as if they cost nothing.
"""

import argparse
import os
import shutil
import statistics
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil  # type: ignore[import-untyped]
from nbformat import v4, write
from playwright.sync_api import BrowserContext, sync_playwright
from served import served

EMPTY_WIDGET = """
import anywidget

class Empty(anywidget.AnyWidget):
    _esm = "export default {render({el}) { el.innerHTML = '<button>Tap here to play</button>' }}"

Empty()
"""

# Timed in the page, so that the time does not include Playwright's noticing.
WATCH = """
window.playable = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    const offered = [...document.querySelectorAll("button:not([aria-disabled=true])")]
      .some((button) => (button.ariaLabel ?? button.textContent) === "Tap here to play");
    if (!offered) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now()));
  }).observe(document, {childList: true, subtree: true, attributes: true});
});
"""
FIGURES = """async () => ({
  "playable": await playable,
  "something to look at": performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
  "transfer": performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0),
})"""
FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def load(browser: BrowserContext, link: str) -> dict[str, float]:
    page = browser.new_page()
    page.add_init_script(WATCH)
    time.sleep(2)  # for the last kernel to end, and this tab to settle
    page.goto(link, wait_until="commit")
    figures: dict[str, float | None] = page.evaluate(FIGURES)
    page.goto("about:blank")
    page.close()
    return {what: figure or figures["playable"] or 0 for what, figure in figures.items()}


def measure(links: dict[str, str], loads: int) -> dict[str, dict[str, list[float]]]:
    """By what is measured, and then by server."""
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for _ in range(loads):
            for server, link in links.items():
                with chromium.new_context(viewport={"width": 390, "height": 844}) as browser:
                    for visit in ("first visit", "next visit"):
                        for what, figure in load(browser, link).items():
                            found[f"{visit}: {what}"][server].append(figure)
    return found


def describe(what: str, figures: list[float]) -> str:
    if what.endswith("transfer"):
        return f"{statistics.median(figures) / 1e6:.2f} MB"
    middle, low, high = (pick(figures) / 1000 for pick in (statistics.median, min, max))
    return f"{middle:.2f} s ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=7, help="of each kind (default: 7)")
    loads = parser.parse_args().loads
    print(f"{os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}; median (range) of {loads}\n")
    with TemporaryDirectory() as folder:
        notebook = Path(folder, "empty.ipynb")
        cells = [v4.new_code_cell(EMPTY_WIDGET)]  # type: ignore[no-untyped-call]
        write(v4.new_notebook(cells=cells), notebook)  # type: ignore[no-untyped-call]
        options = ["--Voila.ip=127.0.0.1", str(notebook)]
        with (
            served("longsuit_widget") as (ours, _),
            served("voila", *options, quiet=True) as (stock, _),
        ):
            links = {"`longsuit`": ours, "an empty widget under Voilà": stock}
            found = measure(links, loads)
    print(f"| what | {' | '.join(links)} |\n|---|---|---|")
    for what, by_server in found.items():
        print(f"| {what} | {' | '.join(describe(what, each) for each in by_server.values())} |")


if __name__ == "__main__":
    main()
