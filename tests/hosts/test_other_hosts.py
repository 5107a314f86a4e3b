"""Notebook 7 and marimo."""

import pytest
from driver import Driver
from hosts.launch import Notebook7, marimo_server, notebook_server
from hosts.play import TO_REVIEW, WITH_GUEST, lose_and_review, play_against_guest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("engine")


def test_notebook_7(page, tmp_path):
    with notebook_server(tmp_path) as server:
        notebook = Notebook7(page, server, "tables")
        cell = notebook.show(WITH_GUEST, "'below'")
        cells = notebook.state()["cells"]
        play_against_guest(cell)
        assert notebook.state()["cells"] == cells
        expect(page.get_by_alt_text("A table of Long Suit")).to_be_hidden()
        lose_and_review(notebook.show(TO_REVIEW))


@pytest.mark.parametrize(
    ("mode", "cells"),
    [
        ("edit", [WITH_GUEST, f"mo.ui.anywidget({TO_REVIEW})"]),
        ("run", [f"mo.ui.anywidget({WITH_GUEST})", TO_REVIEW]),
    ],
    ids=["edit", "run"],
)
def test_marimo(page, tmp_path, mode, cells):
    with marimo_server(tmp_path, mode, cells) as server:
        first, second = Driver(page), Driver(page, 1)
        page.goto(server.url)
        second.button("Names").wait_for()
        play_against_guest(first)
        lose_and_review(second)
        if mode == "edit":
            expect(page.locator(".marimo-cell")).to_have_count(3)
            output = page.locator(".output-area").filter(has=page.locator(".longsuit")).first
            assert output.evaluate("area => area.scrollHeight <= area.clientHeight")
