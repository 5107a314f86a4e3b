"""Frame times while dealing, and frames while idle: `python benchmarks/frames.py`.

The real page deals four hands in headless Chromium, with the main thread slowed through the
DevTools protocol. A frame is one in which the table paints its cards.

- *Work* is the CPU time of the page's main thread from the end of one frame to the end of the
  next, from a trace: timers, messages, script, style, layout and paint. With no GPU it also takes
  in rasterising the cards, which a phone leaves to its GPU.
- *Interval* is the time between the frames of one movement, by `requestAnimationFrame`'s clock.
  At 60 frames a second it is 16.7 ms. It leaves out the pause before the first card flies, in
  which the table draws the cards to come; work includes that, as one long frame.
- *Idle* counts the frames that the page's main thread or its compositor produce, whatever their
  cause, once the table has come to rest.

Chromium slows a thread by interrupting it, so both times need a machine that is otherwise idle.
"""

import argparse
import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

# The tests already know how to start servers and play.
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from driver import ANY_TABLE, Driver, url_of  # type: ignore[import-not-found]
from servers import page_server  # type: ignore[import-not-found]

Event = dict[str, Any]

TARGET_MS = 17
IDLE_MS = 3000
SCREENS = {"phone": (390, 844, 3), "desktop": (1440, 900, 1)}
TABLE = "Table(opponents=3, seed={seed}, remember=False)"
CATEGORIES = [
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-devtools.timeline.frame",
]

# Playwright's own waiting runs in the page, frame by frame, so the page says when it is done.
DEAL = """(root) => new Promise((resolve) => {
    const request = requestAnimationFrame;
    const intervals = [];
    let current = null;
    window.requestAnimationFrame = (callback) => {
        const previous = current;
        return request((time) => {
            if (previous !== null) intervals.push(time - previous);
            current = time;
            callback(time);
            current = null;
        });
    };
    const watcher = new MutationObserver(() => {
        if (!root.querySelector(".ls-to-move")) return;
        watcher.disconnect();
        window.requestAnimationFrame = request;
        resolve(intervals);
    });
    watcher.observe(root, {subtree: true, attributeFilter: ["aria-current"]});
    root.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
})"""


@contextmanager
def tracing(browser: Browser, page: Page) -> Iterator[list[Event]]:
    """The list is filled when the block ends."""
    events: list[Event] = []
    browser.start_tracing(page=page, categories=CATEGORIES)
    yield events
    events += json.loads(browser.stop_tracing())["traceEvents"]


def work_by_frame(events: list[Event]) -> list[float]:
    """In milliseconds. The first frame takes in all that follows the key press."""
    frames = [event for event in events if event["name"] == "FireAnimationFrame"]
    main_thread = frames[0]["pid"], frames[0]["tid"]
    tasks = [
        event
        for event in events
        if event["name"] == "RunTask" and (event["pid"], event["tid"]) == main_thread
    ]
    work, since = [], 0.0
    for task in sorted(tasks, key=lambda task: task["ts"]):
        since += task.get("tdur", 0) / 1000
        if any(0 <= frame["ts"] - task["ts"] <= task.get("dur", 0) for frame in frames):
            work.append(since)
            since = 0.0
    return work


def deal(browser: Browser, table: Driver, slowdown: float) -> tuple[list[float], list[float]]:
    """The work of each frame, and the intervals between them."""
    devtools = table.page.context.new_cdp_session(table.page)
    root = table.root.element_handle()
    table.page.wait_for_timeout(1000)  # as long as it takes a person to find the button
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    with tracing(browser, table.page) as events:
        intervals = root.evaluate(DEAL)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return work_by_frame(events), intervals


def idle_frames(browser: Browser, table: Driver) -> int:
    table.wait_for_choice()
    table.settle()
    table.page.wait_for_timeout(1500)  # for the cards to land
    with tracing(browser, table.page) as events:
        table.page.wait_for_timeout(IDLE_MS)
    names = [event["name"] for event in events]
    return max(names.count("BeginMainThreadFrame"), names.count("DrawFrame"))


def open_inspector(table: Driver) -> None:
    """On a computer's move, with its second opinion finished."""
    table.press("i", "i")
    while table.tap_once() != "Hearts" and not table.root.get_by_text("Second opinion").count():
        table.wait_for_choice()
    table.wait_for_choice()
    table.group("Second opinion").get_by_text("…").wait_for(state="hidden", timeout=240_000)


def summary(times: list[float]) -> str:
    median, high, longest = np.percentile(times, [50, 95, 100])
    return (
        f"{np.mean(np.less(times, TARGET_MS)):.1%} of {len(times)} under {TARGET_MS} ms; "
        f"median {median:.1f}, 95th percentile {high:.1f}, longest {longest:.0f} ms"
    )


def measure(
    browser: Browser, urls: list[str], screen: str, slowdown: float
) -> Iterator[tuple[str, str]]:
    """Each deal is the first on its page, when no card has been drawn yet."""
    width, height, ratio = SCREENS[screen]
    where = f"{screen}, {width}×{height} at {ratio}×"
    with browser.new_context(
        viewport={"width": width, "height": height}, device_scale_factor=ratio
    ) as context:
        table = Driver(context.new_page())
        work, intervals = [], []
        for url in urls:
            table.page.goto(url)
            table.button("Tap here to play").wait_for()
            more_work, more_intervals = deal(browser, table, slowdown)
            work += more_work
            intervals += more_intervals
        yield f"{where}: work per frame", summary(work)
        yield f"{where}: interval", summary(intervals)
        yield f"{where}: frames in {IDLE_MS // 1000} s idle", str(idle_frames(browser, table))
        open_inspector(table)
        yield f"{where}: the same with the inspector", str(idle_frames(browser, table))
        table.page.goto("about:blank")  # Leaving ends the page's kernel.


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--slowdown", type=float, default=4, help="of the CPU (default: 4)")
    parser.add_argument("--deals", type=int, default=5, help="on each screen (default: 5)")
    options = parser.parse_args()
    report = sys.stdout
    with (
        redirect_stdout(sys.stderr),  # The server prints its log as it ends.
        TemporaryDirectory() as folder,
        page_server(Path(folder), notebook=ANY_TABLE) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        urls = [url_of(server, TABLE.format(seed=seed)) for seed in range(options.deals)]
        print("| what | measured |\n|---|---|", file=report)
        for screen in SCREENS:
            for what, measured in measure(browser, urls, screen, options.slowdown):
                print(f"| {what} | {measured} |", file=report, flush=True)


if __name__ == "__main__":
    main()
