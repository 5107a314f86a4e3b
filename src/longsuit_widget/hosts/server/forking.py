"""Starting kernels as forks of one process, which has made their imports once for all of them.

A kernel then starts several times sooner, and shares most of its memory with the others.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from multiprocessing.process import BaseProcess
from tempfile import gettempdir
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

# Windows cannot fork, and on macOS it is not safe. The processes meet at sockets in the temporary
# folder, and a socket's whole path has to fit in 107 bytes.
AVAILABLE = sys.platform == "linux" and len(os.fsencode(gettempdir())) <= 30


def start_importing() -> None:
    """Start the process that kernels are forked from. It gets ready while the server does."""
    from multiprocessing import forkserver

    forkserver.set_forkserver_preload([__name__, "longsuit_widget.hosts.server.forked_kernel"])
    # It inherits this, and so prints no traceback if Ctrl-C comes in the middle of its imports.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        forkserver.ensure_running()
    finally:
        signal.signal(signal.SIGINT, before)


class ForkingProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        options = cmd[cmd.index("ipykernel_launcher") + 1 :]
        process = multiprocessing.get_context("forkserver").Process(
            target=_run, args=(options, kwargs["env"], kwargs["cwd"]), daemon=True
        )
        await asyncio.to_thread(process.start)
        self.process = _AsPopen(process)  # type: ignore[assignment]
        self.pid = self.pgid = process.pid
        return self.connection_info


class _AsPopen:
    """As much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, process: BaseProcess) -> None:
        self._process = process

    def poll(self) -> int | None:
        return self._process.exitcode

    wait = poll  # Jupyter has polled until the end before it calls this.

    def send_signal(self, number: int) -> None:
        if self._process.pid and self._process.is_alive():
            os.kill(self._process.pid, number)

    def kill(self) -> None:
        self._process.kill()


def _run(options: list[str], environment: dict[str, str], folder: str) -> None:
    from longsuit_widget.hosts.server import forked_kernel  # The server has no use for its imports.

    forked_kernel.run(options, environment, folder)
