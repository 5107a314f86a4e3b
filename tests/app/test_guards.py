"""A visitor can reach no file, no kernel but their own, no code and no traceback."""

import json
from contextlib import closing
from http.client import HTTPConnection
from importlib.metadata import version
from random import Random

import pytest
import requests
from jupyter_server.services.kernels.connection.base import serialize_binary_message
from servers import PATIENCE, from_benchmarks, page_server, wait_until
from websockets import ConnectionClosed, InvalidStatus

from longsuit_widget.hosts.server import message_filter

Visitor = from_benchmarks("visitor").Visitor

# The table, with a bug that prints and raises at every message, and with a record of what came.
CELL = """
import os, sys
from longsuit_widget import Table

def clumsy(*_):
    print("secret"), print("secret", file=sys.stderr, flush=True), display("secret")
    raise RuntimeError("secret")

table = Table()
table.on_msg(clumsy)
get_ipython().kernel.comm_manager.register_target("other", lambda *_: open("ran", "w"))
table
"""
STATIC = f"/voila/static/{version('voila')}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    (folder / "private.js").write_text("private")
    with page_server(folder, notebook=[CELL], token="sesame") as server:
        yield server


@pytest.fixture(scope="module")
def seated(server):
    return Visitor(server.link).sit().tap()


@pytest.fixture
def visitor(server, seated):
    """Afterwards their table still answers, unchanged, and nothing has run or been printed."""
    position = seated.position()
    yield seated
    seated.say("ping", revision=0)
    assert seated.position() == position
    assert seated.heard == {"status", "comm_msg"}
    assert not (server.folder / "ran").exists()
    assert "Traceback" not in server.output()


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong"])
def test_without_the_token_there_is_no_table(server, query):
    before = set(server.kernels())
    reply = requests.get(server.url + query)
    assert (reply.status_code, requests.head(server.url + query).status_code) == (403, 403)
    assert "open the whole link" in reply.text
    assert "sesame" not in reply.text
    assert set(server.kernels()) <= before


@pytest.mark.parametrize(("has_token", "status"), [(False, 403), (True, 404)])
def test_a_kernel_answers_to_its_own_browser_alone(server, visitor, has_token, status):
    other = Visitor(server.link)
    if has_token:
        other.fetch()
    else:
        other.http.cookies["longsuit-visitor"] = visitor.http.cookies["longsuit-visitor"]
    kernel = f"{server.url}api/kernels/{visitor.kernel_id}"
    assert other.http.get(kernel).status_code == status
    other.kernel_id = visitor.kernel_id
    with pytest.raises(InvalidStatus, match=str(status)):
        other.connect()
    other.say_goodbye()
    assert visitor.http.get(kernel).status_code == 200


@pytest.mark.parametrize(
    "path",
    [
        *("/private.js", "/page.ipynb", "/voila/files/private.js", "/voila/render/page.ipynb"),
        *("/voila/tree", "/login", "/api/kernels", "/api/contents", "/api/kernelspecs"),
        *("/voila/templates/lab/static/voila.js", "/voila/api/themes/x", "/home/longsuit.sqlite3"),
        *(f"{STATIC}/", f"{STATIC}/../browser-open.html", f"{STATIC}/%2e%2e/page.html"),
        *(f"{STATIC}/{{folder}}/private.js", f"{STATIC}/{'../' * 20}{{folder}}/private.js"),
        *(f"{STATIC}/%00", "/voila/labextensions/anywidget/package.json"),
    ],
)
def test_nothing_but_the_page_is_served(server, path):
    # Unlike requests, this sends the path as it is written.
    with closing(HTTPConnection("127.0.0.1", server.port, PATIENCE)) as connection:
        connection.request("GET", path.format(folder=server.folder) + "?token=sesame")
        reply = connection.getresponse()
        text = reply.read().decode()
    assert reply.status == 404
    assert "There is no such page." in text
    assert "https://" not in text


def test_only_the_page_can_put_a_token_in_the_cookie(server, visitor):
    def put(body, **headers):
        reply = visitor.http.put(f"{server.url}token", body, headers=headers)
        return reply.status_code, reply.cookies.get(f"longsuit-token-{server.port}")

    from_the_page = {"X-XSRFToken": visitor.http.cookies["_xsrf"]}
    assert put(visitor.token) == (403, None)
    assert put(b"\xff; Path=/", **from_the_page) == (400, None)
    assert put(visitor.token, **from_the_page) == (204, visitor.token)


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "BREW"])
def test_a_kernel_cannot_be_made_or_restarted_by_request(server, visitor, method):
    kernel = f"api/kernels/{visitor.kernel_id}"
    for path in ["", "api/kernels", kernel, f"{kernel}/restart", f"{kernel}/interrupt"]:
        reply = visitor.http.request(method, f"{server.url}{path}?token=sesame")
        assert reply.status_code in (404, 405)
        assert "There is no such page." in reply.text


@pytest.mark.parametrize("channel", ["shell", "control", "stdin", "iopub"])
def test_no_message_runs_code(visitor, channel):
    code = {"code": "open('ran', 'w')", "silent": False, "cursor_pos": 4, "restart": False}
    for kind in ["execute", "inspect", "complete", "history", "debug", "shutdown", "interrupt"]:
        visitor.send(f"{kind}_request", code, channel=channel)
    visitor.send("create_subshell_request", {}, channel=channel)


@pytest.mark.parametrize("target", ["jupyter.widget", "other", None])
def test_no_comm_can_be_opened_but_the_one_that_lists_widgets(server, visitor, target):
    visitor.send("comm_open", {"comm_id": "new", "target_name": target, "data": {}})


@pytest.mark.parametrize("data", [None, {}, {"method": "nonsense"}, {"method": "update"}])
def test_what_raises_in_the_kernel_shows_no_traceback(visitor, data):
    visitor.send("comm_msg", {"comm_id": visitor.table_id, "data": data})
    visitor.send("comm_msg", {"comm_id": [], "data": data})
    visitor.send("comm_close", {})


def test_noise_is_dropped(visitor):
    rng = Random(1)
    for frame in [
        "",
        "{}",
        b"",
        b"\xff" * 8,
        *(b"\7" + bytes(7) + rng.randbytes(80) for _ in "123"),
    ]:
        visitor.socket.send(frame)
    visitor.send("comm_msg", [])


def test_jupyters_older_protocol_has_the_same_guards(server):
    def message(kind, content):
        header = {"msg_type": kind, "msg_id": kind, "session": "", "version": "5.2"}
        parts = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        return {"channel": "shell", "msg_id": kind, "msg_type": kind, **parts}

    visitor = Visitor(server.link)
    visitor.fetch()
    visitor.connect(protocols=None)
    running = message("execute_request", {"code": "open('ran', 'w')", "silent": False})
    for frame in [json.dumps(running), serialize_binary_message(running | {"buffers": [b"x"]})]:
        visitor.socket.send(frame)
    visitor.socket.send(b"\x7f\xff\xff\xff")
    visitor.socket.send(
        serialize_binary_message(message("comm_info_request", {}) | {"buffers": []})
    )
    while json.loads(visitor.socket.recv(PATIENCE))["msg_type"] != "comm_info_reply":
        pass
    assert not (server.folder / "ran").exists()


@pytest.mark.parametrize(
    "oversized",
    [
        lambda visitor: visitor.tell(
            "set", name="names", chair=0, value="x" * message_filter.LARGEST_JSON
        ),
        lambda visitor: visitor.tell(
            "set", [bytes(message_filter.LARGEST_MESSAGE)], name="background"
        ),
    ],
    ids=["text", "picture"],
)
def test_an_oversized_message_closes_the_line_and_the_page_can_come_back(visitor, oversized):
    def send():
        oversized(visitor)
        visitor.wait_until(lambda: False)

    # The server hangs up on reading the length, so its reason can be lost with the rest.
    with pytest.raises(ConnectionClosed) as closed:
        send()
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
    visitor.connect()


def test_the_largest_picture_that_the_table_weighs_gets_through_to_it(visitor):
    assert "too large" in visitor.say("set", [bytes(4_000_001)], name="background")


def test_a_page_has_one_line_to_its_kernel(visitor):
    earlier = visitor.socket
    visitor.connect()
    wait_until(lambda: earlier.close_code, "the first line to close")
