"""Compiling the analysis while a server starts, so that the first hint does not have to wait."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Thread

# Named and not imported, since the server itself has no use for NumPy or Numba.
COMMAND = (sys.executable, "-P", "-m", "longsuit_widget.analysis.warm_up", "--beside-server")


@contextmanager
def compiling_ahead() -> Iterator[None]:
    """Run the compiler until the block ends, at the latest. With a full cache it ends at once."""
    if os.environ.get("LONGSUIT_COMPILE_AHEAD") == "0":
        yield
        return
    # In a group of its own, it does not hear the Ctrl-C that is meant for the server.
    with Popen(COMMAND, stdin=PIPE, stdout=DEVNULL, stderr=PIPE, process_group=0) as compiler:
        ending = Event()
        watcher = Thread(target=_log_failure, args=(compiler, ending), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ending.set()
            compiler.kill()
            watcher.join()


def _log_failure(compiler: "Popen[bytes]", ending: Event) -> None:
    said = compiler.stderr.read().decode(errors="replace") if compiler.stderr else ""
    if compiler.wait() and not ending.is_set():
        logging.getLogger(__name__).error(
            "Long Suit could not compile its analysis ahead (status %d). "
            "It will try again at the first hint.\n%s",
            compiler.returncode,
            said.strip(),
        )
