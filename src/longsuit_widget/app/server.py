"""The page server: Voilà, narrowed to one notebook and our template."""

import asyncio
import logging
import os
import signal
import socket
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.httpserver import HTTPServer
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import MultiStaticFileHandler

from longsuit_widget.app.address import Address
from longsuit_widget.app.announce import announce
from longsuit_widget.app.handlers import KernelSocket, NotFoundHandler, PageHandler
from longsuit_widget.app.kernels import ENCRYPTION, PageKernels, PagePython

PAGE = Path(__file__).with_name("page")

# Of Voilà's routes, those that the page uses. Left out are its files, its themes and its login.
KEPT_HANDLERS = (KernelHandler, VoilaShutdownKernelHandler, MultiStaticFileHandler, FileFindHandler)

CONFIG = {
    "VoilaConfiguration": {
        "allow_template_override": "NO",
        "allow_theme_override": "NO",
        "show_tracebacks": False,
        "kernel_spec_manager_class": PagePython,
        "multi_kernel_manager_class": PageKernels,
        # Any other JupyterLab extension that is installed would load too, and slow or break it.
        "extension_allowlist": [
            "anywidget",
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
        ],
    },
    "PageKernels": {
        "cull_idle_timeout": 600,
        "cull_interval": 60,
        "cull_connected": False,
        "cull_busy": True,
        "transport_encryption": ENCRYPTION,
    },
}


def serve_page(
    address: Address,
    *,
    open_browser: bool,
    notebook: Path = PAGE / "table.ipynb",
    config: dict[str, Any] | None = None,
) -> None:
    """Serve `notebook` until Ctrl-C or SIGTERM. `config` goes on top of `CONFIG`."""
    sockets = address.bind()
    # Tornado's warnings, about each mistyped address for one, are no use to a player.
    logging.getLogger("tornado").setLevel(logging.ERROR)
    settings = Config(CONFIG)
    settings.merge(Config(config or {}))
    with TemporaryDirectory(prefix="longsuit-", ignore_cleanup_errors=True) as scratch:
        # The user's IPython profile and start-up files have no business in the page's kernels.
        os.environ["IPYTHONDIR"] = scratch
        server = PageServer.instance(
            config=settings,
            address=address,
            notebook_path=str(notebook),
            connection_dir=scratch,
            open_browser=open_browser,
        )
        server.run(sockets)


class PageServer(Voila):
    """Voilà's application. It never calls `initialize`, which would read the user's voila.json."""

    template_paths: list[str]

    def __init__(self, address: Address, **traits: Any) -> None:
        super().__init__(token=address.token, log_level=logging.ERROR, **traits)
        self.address = address
        self.voila_configuration = VoilaConfiguration(parent=self)
        self.setup_template_dirs()
        self.template_paths = [str(PAGE), *self.template_paths]

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "compress_response": True,
            "default_handler_class": NotFoundHandler,
            # With no token, a web site could reach us by pointing its own name at 127.0.0.1.
            "allow_remote_access": bool(self.address.token),
        }

    def init_handlers(self) -> list[Any]:
        page = {
            "notebook_path": Path(self.notebook_path or "").name,
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            ("/", PageHandler, page),
            (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", KernelSocket),
            *(route for route in super().init_handlers() if route[1] in KEPT_HANDLERS),
        ]

    def run(self, sockets: list[socket.socket]) -> None:
        """Serve on `sockets` until told to stop, then end every kernel."""
        self._init_asyncio_patch()
        stopping = threading.Event()
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: stopping.set())
        asyncio.run(self._serve(sockets, stopping))

    async def _serve(self, sockets: list[socket.socket], stopping: threading.Event) -> None:
        settings = self.init_settings()
        http = HTTPServer(Application(self.init_handlers(), **settings))
        http.add_sockets(sockets)
        announce("Long Suit is ready to play at", self.address)
        if self.open_browser:
            # Opening a browser can block until it is closed.
            link = self.address.link()
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        try:
            # Polled, because on Windows a signal does not wake the event loop.
            while not stopping.is_set():
                await asyncio.sleep(0.2)
        finally:
            # A page that is still loading would report the end of its kernel as an error.
            logging.disable()
            http.stop()
            # At once: moves are saved, and a kernel asked to stop in mid-cell prints a traceback.
            await self.kernel_manager.shutdown_all(now=True)
