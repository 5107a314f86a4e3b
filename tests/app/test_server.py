"""The page server: its token, its kernels and its end."""

import signal
import sys
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect
from servers import PATIENCE, free_port, page_server, running, wait_until

TABLE = ["from longsuit_widget import Table\nTable()"]
LONG_ENOUGH = 20  # Seconds for a page to connect to its kernel, on a busy machine too.


def test_a_token_keeps_out_visitors_without_it(tmp_path, page):
    with page_server(tmp_path, notebook=TABLE, token="sesame") as server:
        for query in ["", "?token=", "?token=wrong"]:
            assert page.goto(server.url + query).status == 403
            expect(page.get_by_role("main")).to_contain_text("open the whole link")
            assert "sesame" not in page.content()
        assert server.kernels() == []

        link = f"{server.url}?token=sesame"
        wait_until(lambda: link in server.output(), "the link")
        with page.expect_websocket() as opened:
            page.goto(link)
        page.get_by_role("button", name="Tap here to play").wait_for()

        channels = opened.value.url.replace("ws:", "http:")
        kernel = channels.partition("/channels")[0]
        shutdown = kernel.replace("api/kernels", "voila/api/shutdown")
        assert requests.get(channels).status_code == 403
        assert requests.get(kernel).status_code == 403
        assert requests.post(shutdown).status_code == 403

        (first,) = server.kernels()
        page.reload()
        wait_until(lambda: first not in server.kernels(), "the first kernel to end")


@pytest.mark.skipif(sys.platform == "win32", reason="echo is not a program there")
def test_the_command_opens_a_browser_on_its_link(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "longsuit_widget", f"--port={port}"]
    with running(command, tmp_path, port, {"BROWSER": "echo opened %s"}) as server:
        wait_until(lambda: "opened" in server.output(), "the browser")
        assert f"opened {server.url}" in server.output().splitlines()


def test_a_failing_cell_is_explained_in_the_terminal_only(tmp_path, page):
    with page_server(tmp_path, notebook=["raise ValueError('private' + ' detail')"]) as server:
        html = page.goto(server.url).text()
        expect(page.get_by_role("status")).to_contain_text("could not be set up")
        assert "private" not in html
        assert "private detail" in server.output()


def test_only_a_kernel_that_no_page_connects_to_is_ended(tmp_path, page):
    config = {"PageKernels": {"connect_timeout": LONG_ENOUGH}}
    with page_server(tmp_path, notebook=TABLE, config=config) as server:
        page.goto(server.url)
        page.locator(".longsuit").wait_for()
        (in_use,) = server.kernels()
        requests.get(server.url)
        assert len(server.kernels()) == 2
        assert wait_until(lambda: len(left := server.kernels()) < 2 and left, "an end") == [in_use]


def test_the_kernel_of_a_page_that_vanished_is_culled(tmp_path, page):
    limits = {"cull_idle_timeout": LONG_ENOUGH, "cull_interval": 1, "connect_timeout": 999}
    config = {"PageKernels": limits}
    with page_server(tmp_path, notebook=TABLE, config=config) as server:
        page.add_init_script("navigator.sendBeacon = () => true")
        with page.expect_websocket():
            page.goto(server.url)
        (kernel,) = server.kernels()
        page.close()
        wait_until(lambda: kernel not in server.kernels(), "the kernel to be culled")
        assert server.process.poll() is None


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_stopping_leaves_nothing_behind(tmp_path, stop):
    with page_server(tmp_path) as server:
        requests.get(server.url)
        # A second visitor, whose kernel is still starting.
        with requests.get(server.url, stream=True):
            kernels = server.kernels()
            scratch = Path(kernels[0].environ()["IPYTHONDIR"])
            server.process.send_signal(stop)
            assert server.process.wait(PATIENCE) == 0
        assert [kernel.is_running() for kernel in kernels] == [False, False]
        assert not scratch.exists()
        assert "Traceback" not in server.output()
