"""Where an error goes that the browser must not see."""

from logging import getLogger
from traceback import format_exception

LOG = getLogger("longsuit_widget")


def report(what: str, error: BaseException | None) -> None:
    text = f"{what}\n{''.join(format_exception(error))}"
    LOG.error("%s", text.encode(errors="backslashreplace").decode())  # half an emoji breaks a log
