"""The page of the `longsuit` command, in a browser."""

import json
from importlib.metadata import version

import psutil
import pytest
import requests
from playwright.sync_api import expect
from servers import PATIENCE, page_server, wait_until

WAIT = PATIENCE * 1000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The command, run by a user whose own Jupyter set-up would break the page if it applied."""
    folder = tmp_path_factory.mktemp("page")
    voila = {"VoilaConfiguration": {"template": "missing"}, "Voila": {"base_url": "/other/"}}
    kernel = {"argv": ["missing-python"], "display_name": "Other", "language": "python"}
    files = {
        "voila.json": json.dumps(voila),
        ".jupyter/config/voila.json": json.dumps(voila),
        ".jupyter/data/kernels/python3/kernel.json": json.dumps(kernel),
        ".jupyter/ipython/profile_default/startup/quit.py": "import os; os._exit(1)",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    # Outside a virtual environment the user's own kernels come first. This has the same effect.
    with page_server(folder, env={"JUPYTER_PREFER_ENV_PATH": "0"}) as server:
        yield server


def test_the_page_loads_cleanly_from_this_server_alone(server, page):
    asked, trouble = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws:", "http:")))
    page.on("response", lambda reply: reply.status >= 400 and trouble.append(reply.url))
    page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.goto(server.url)
    page.get_by_role("button", name="Tap here to play").wait_for()

    assert [url for url in asked if not url.removeprefix("blob:").startswith(server.url)] == []
    assert trouble == []
    assert page.title() == "Long Suit"
    expect(page.locator("html[lang=en] body[data-longsuit-page] main .longsuit")).to_have_count(1)
    expect(page.locator(".page-cover")).to_have_count(0)
    assert server.output().splitlines() == [
        "Long Suit is ready to play at",
        f"    {server.url}",
        "Press Ctrl-C to stop.",
    ]


def test_the_table_fills_the_window(server, page):
    page.goto(server.url)
    page.locator(".longsuit").wait_for()
    for width, height in [(390, 844), (844, 390), (320, 568), (2560, 1440)]:
        page.set_viewport_size({"width": width, "height": height})
        whole = {"x": 0, "y": 0, "width": width, "height": height}
        wait_until(lambda whole=whole: page.locator(".longsuit").bounding_box() == whole, "a fit")
        extent = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        assert extent == [width, height]


def test_reloads_leave_one_kernel_of_this_python(server, page):
    earlier = set(server.kernels())
    page.goto(server.url)
    for _ in range(2):
        page.locator(".longsuit").wait_for()
        page.reload()
    page.locator(".longsuit").wait_for()

    wait_until(lambda: len(set(server.kernels()) - earlier) == 1, "the old kernels to end")
    (kernel,) = set(server.kernels()) - earlier
    assert kernel.cmdline()[0] == psutil.Process(server.process.pid).cmdline()[0]


def test_the_cover_shows_before_any_script_and_says_when_one_is_lost(server, page):
    held = []
    page.route("**/voila.js", lambda route: held.append(route))
    with page.expect_request("**/voila.js"):
        page.goto(server.url, wait_until="commit")
    expect(page.get_by_role("status")).to_have_text("Shuffling the cards…")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 74, 51)")
    expect(page.get_by_role("link", name="Try again")).to_be_hidden()

    wait_until(lambda: page.title() and held, "the request")  # Any call lets Playwright catch up.
    held[0].abort()
    expect(page.get_by_role("status")).to_contain_text("could not be set up", timeout=WAIT)
    expect(page.get_by_role("link", name="Try again")).to_be_visible()


def test_a_table_that_never_comes_is_owned_up_to(server, page):
    page.clock.install()
    page.route("**/voila.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(server.url)
    page.clock.fast_forward("00:31")
    expect(page.get_by_role("status")).to_contain_text("taking longer", timeout=WAIT)
    expect(page.get_by_role("link", name="Try again")).to_be_visible()


def test_scripts_are_compressed_and_kept(server):
    script = f"{server.url}voila/static/{version('voila')}/voila.js"
    packed, plain = requests.get(script), requests.get(script, headers={"Accept-Encoding": ""})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "immutable" in packed.headers["Cache-Control"]
    assert "Content-Encoding" not in plain.headers
    assert packed.content == plain.content


def test_a_request_under_another_name_is_refused(server):
    assert requests.get(server.url, headers={"Host": "elsewhere.test"}).status_code == 403
