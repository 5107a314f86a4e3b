"""The kernels behind the servers: which Python they run, and how the page's are started."""

from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import (
    AsyncMappingKernelManager,
    ServerKernelManager,
)
from traitlets import Bool, default

from longsuit_widget.hosts.server import forking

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
    """The same, for the page."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # Jupyter interrupts a kernel before it ends it, and a signal would make one that is still
        # starting print a traceback.
        spec.interrupt_mode = "message"
        # All the kernels would queue for one history file.
        spec.argv = [*spec.argv, "--HistoryManager.enabled=False"]
        return spec


class PageKernel(ServerKernelManager):
    forked = Bool(forking.AVAILABLE, help="Start as a fork, and not afresh.").tag(config=True)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.autorestart = False  # A new kernel would have no table. The page reloads instead.

    async def start_kernel(self, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        if self.forked:
            self.provisioner = forking.ForkingProvisioner(kernel_spec=self.kernel_spec, parent=self)
            # Sockets in our private folder need no encryption, and no free ports to race for.
            self.transport, self.cache_ports = "ipc", False
            self.ip = self.connection_file.removesuffix(".json")
            kwargs["transport_encryption"] = "disabled"
        await super().start_kernel(*args, **kwargs)


class PageKernels(AsyncMappingKernelManager):
    """One kernel for each visit to the page."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.kernel_manager_class = f"{__name__}.{PageKernel.__name__}"
        self.transport_encryption = ENCRYPTION
        self.context.set(zmq.MAX_SOCKETS, 16_384)  # The default is enough for about 150 pages.

    def start_watching_activity(self, kernel_id: str) -> None:
        """Jupyter would decode every message a second time, for a culler that is not used."""
        self.get_kernel(kernel_id).execution_state = "idle"  # type: ignore[attr-defined]

    def remove_kernel(self, kernel_id: str) -> Any:
        # A page that disconnects while its kernel is ending has just had its sockets put aside.
        if kernel_id in self:
            self.stop_buffering(kernel_id)
        return super().remove_kernel(kernel_id)
