"""Voilà's scripts: the only files that are served, compressed once and kept by browsers."""

import asyncio
import gzip
import mimetypes
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jupyterlab_server.config import get_federated_extensions
from tornado.web import HTTPError
from voila.utils import get_voila_labextensions_path

from longsuit_widget.hosts.server.handlers import BaseHandler

_KINDS = {".js", ".css", ".svg", ".ttf", ".woff", ".woff2"}


def find_assets(page_config: Mapping[str, Any], static_paths: Iterable[str]) -> dict[str, Path]:
    """By their addresses. A request is only looked up here, so it can name no other file."""
    installed = get_federated_extensions(get_voila_labextensions_path())
    folders = [(page_config["fullStaticUrl"], Path(path)) for path in static_paths]
    for name in (extension["name"] for extension in page_config["federated_extensions"]):
        address = f"{page_config['fullLabextensionsUrl']}/{name}/static"
        folders.append((address, Path(installed[name]["ext_path"], "static")))
    return {
        f"{address}/{file.name}": file
        for address, folder in reversed(folders)
        for file in folder.glob("*")
        if file.suffix in _KINDS
    }


class AssetHandler(BaseHandler):
    async def get(self) -> None:
        file = self.settings["assets"].get(self.request.path)
        if file is None:
            raise HTTPError(404)
        # The registry of Windows can have another type for a script, which a browser then refuses.
        kind = "text/javascript" if file.suffix == ".js" else mimetypes.guess_type(file)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        # Each address has a version or a hash in it.
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(await asyncio.to_thread(_compressed, file))
        else:
            self.write(file.read_bytes())

    def compute_etag(self) -> None:
        """No browser asks again, so there is no call to hash the file for each visitor."""


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=5)
