"""A browser that can reach nothing but loopback, and whose console must stay clean."""

import re

import pytest
from browser.console import Console
from driver import NO_HURRY
from servers import lab_server

ELSEWHERE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1200, "height": 900}, has_touch=True) as context:
        context.route(ELSEWHERE, lambda route: route.abort())
        context.add_init_script(NO_HURRY)
        console = Console()
        console.watch(context)
        yield context.new_page()
    assert console.take_errors() == []


@pytest.fixture(scope="session")
def jupyterlab(tmp_path_factory):
    with lab_server(tmp_path_factory.mktemp("lab")) as server:
        yield server
