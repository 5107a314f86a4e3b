"""The kernels behind the servers: which Python they run, and when a forsaken one ends."""

import asyncio
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Float, default

# Without encryption, where it can be had, every kernel starts with a warning in the terminal.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


class ThisPython(KernelSpecManager):
    """Offers one kernel: the Python that runs the command, where Long Suit is sure to be.

    With no folder to search, Jupyter falls back on ipykernel's own spec, for `sys.executable`.
    """

    @default("kernel_dirs")
    def _no_folders(self) -> list[str]:
        return []


class PagePython(ThisPython):
    """The same, interrupted by a message.

    Jupyter interrupts a kernel before it ends it, and a signal would make one that is still
    starting print a traceback.
    """

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.interrupt_mode = "message"
        return spec


class PageKernels(AsyncMappingKernelManager):
    """One kernel for each visit to the page.

    A page that closes says so, and its kernel ends at once. Jupyter's culler ends the kernel of a
    page that vanished. That takes minutes, so that a phone can sleep between turns, which is too
    long for a page that was reloaded before it ever connected.
    """

    connect_timeout = Float(90, help="Seconds that a new kernel waits for its page.").tag(
        config=True
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._unclaimed: dict[str, asyncio.Task[None]] = {}

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        kernel_id = await super().start_kernel(**kwargs)
        self._unclaimed[kernel_id] = asyncio.create_task(self._end_unclaimed(kernel_id))
        return kernel_id

    def notify_connect(self, kernel_id: str) -> None:
        if countdown := self._unclaimed.pop(kernel_id, None):
            countdown.cancel()
        super().notify_connect(kernel_id)

    async def _end_unclaimed(self, kernel_id: str) -> None:
        await asyncio.sleep(self.connect_timeout)
        del self._unclaimed[kernel_id]
        if kernel_id in self:
            await self.shutdown_kernel(kernel_id)
