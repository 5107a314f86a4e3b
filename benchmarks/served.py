"""A server to measure, on a free port and with saved data of its own."""

import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory

import psutil  # type: ignore[import-untyped]


@contextmanager
def served(module: str, *options: str, quiet: bool = False) -> Iterator[tuple[str, psutil.Process]]:
    """Run `python -m module`, and give its link and its process."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", module, "--no-browser", f"--port={port}", *options]
    with TemporaryDirectory() as home:
        environment = {**os.environ, "LONGSUIT_HOME": home, "JUPYTER_CONFIG_DIR": home}
        server = Popen(
            command, env=environment, cwd=home, stdout=DEVNULL, stderr=DEVNULL if quiet else None
        )
        try:
            while not _listening(port):
                if server.poll() is not None:
                    raise RuntimeError(f"{module} ended as it started")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/", psutil.Process(server.pid)
        finally:
            server.terminate()
            server.wait()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
