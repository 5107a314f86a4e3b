"""Where an error goes that the browser must not see."""

from logging import getLogger

from traitlets.config import Application


def report(what: str, error: BaseException | None) -> None:
    """A kernel sends its stderr to the browser. Its own log goes to the server's terminal."""
    log = Application.instance().log if Application.initialized() else getLogger("longsuit_widget")
    log.error(what, exc_info=error)
