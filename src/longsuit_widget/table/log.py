"""Where an error goes that the browser must not see."""

from logging import getLogger
from traceback import format_exception

from traitlets.config import Application


def report(what: str, error: BaseException | None) -> None:
    """A kernel sends its stderr to the browser. Its own log goes to the server's terminal."""
    log = Application.instance().log if Application.initialized() else getLogger("longsuit_widget")
    text = f"{what}\n{''.join(format_exception(error))}"
    log.error("%s", text.encode(errors="backslashreplace").decode())  # half an emoji breaks a log
