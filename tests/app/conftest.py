"""Fixtures for the tests of the command."""

import pytest
from servers import PATIENCE


@pytest.fixture
def page(browser):
    """A new visitor."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()
