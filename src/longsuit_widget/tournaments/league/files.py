"""A teacher's folder or zip as a tree of files: reading their code, and making private copies."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.util import decode_source
from pathlib import Path
from zipfile import ZipFile

import msgspec

from longsuit_widget.tournaments.league import LeagueError

DEFINES_BOT = re.compile(r"^(?:[ \t]*(?:def|class) +bot\b|(?:%time +)?bot *[=:])", re.MULTILINE)
NO_BOT = "defines nothing named `bot`"
MOST_FILES = 100_000
MOST_GIGABYTES = 5
"""For all the zips together, unpacked."""
_DEEPEST = 40
_CLUTTER = {
    ".git", ".ipynb_checkpoints", "__macosx", "__pycache__", "desktop.ini", "node_modules",
    "thumbs.db",
}  # fmt: skip
# Notepad and browsers add these endings.
_ADDED_ENDING = re.compile(r"(\.py|\.ipynb)\.(?:txt|json)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class ExportItem:
    """A file, a folder, or a zip."""

    name: str
    """As its author knew it."""
    source: Path
    shown: str
    """Where the teacher finds it."""
    inside: tuple["ExportItem", ...] = ()
    code: str | None = None
    """The text of a .py file, or of a notebook's code cells."""
    problem: str = ""
    """Why it could not be opened."""
    also_named: str = ""
    """A second name for its copy, if no other file has that."""

    @property
    def stem(self) -> str:
        return self.name if self.source.is_dir() else Path(self.name).stem

    @property
    def is_hidden(self) -> bool:
        return self.name.startswith(".") or self.name == "__init__.py"

    def within(self) -> Iterator["ExportItem"]:
        """Itself and all that it holds, but for hidden files."""
        if not self.is_hidden:
            yield self
            for item in self.inside:
                yield from item.within()


class ExportReader:
    """Reads a tree, unpacking its zips into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._files_left, self._bytes_left = MOST_FILES, MOST_GIGABYTES * 10**9

    def read(self, source: Path, shown: Path = Path()) -> ExportItem:
        self._files_left -= 1
        if self._files_left < 0 or len(shown.parts) > _DEEPEST:
            raise LeagueError(f"there are over {MOST_FILES:,} files, or folders {_DEEPEST} deep.")
        item = ExportItem(_ADDED_ENDING.sub(r"\1", source.name), source, shown.as_posix())
        try:
            if is_code(item.name) and not source.is_dir():
                item = replace(item, code="")
                return replace(item, code="\n".join(read_cells(source, item.name).values()))
            is_zip = source.suffix.lower() == ".zip" and source.is_file()
            folder = self._unpack(source) if is_zip else source
            paths = sorted(filter(_belongs, folder.iterdir())) if folder.is_dir() else []
        except Exception as error:  # each decoder and compressor has errors of its own
            cause = getattr(error, "strerror", None) or error
            return replace(item, problem=f"cannot be read: {cause}")
        return replace(item, inside=tuple(self.read(path, shown / path.name) for path in paths))

    def _unpack(self, source: Path) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        with ZipFile(source) as archive:
            members = archive.infolist()
            for member in members:  # as PowerShell writes them
                member.filename = member.filename.replace("\\", "/")
            size = sum(member.file_size for member in members)
            if size > self._bytes_left or len(members) > self._files_left:
                raise ValueError(f"over {MOST_GIGABYTES} GB or {MOST_FILES:,} files unpacked")
            self._bytes_left -= size
            archive.extractall(folder, members)
        return folder


def copy(items: Sequence[ExportItem], folder: Path, wanted: ExportItem) -> Path | None:
    """Copy the items into a new folder, and give the place of `wanted` there.

    A zip stays a zip, unless `wanted` is in it. Of two namesakes, the later is copied.
    """
    folder.mkdir(parents=True)
    named = {item.also_named: item for item in items if item.also_named}
    named |= {item.name: item for item in sorted(items, key=lambda item: item is wanted)}
    place = folder / wanted.name if wanted in items else None
    for name, item in named.items():
        if item.source.is_dir() or (item.inside and wanted in item.within()):
            place = copy(item.inside, folder / name, wanted) or place
        elif item.source.is_file() and os.access(item.source, os.R_OK):
            shutil.copyfile(item.source, folder / name)
            (folder / name).chmod(item.source.stat().st_mode | 0o600)
    return place


class _StoredCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _StoredNotebook(msgspec.Struct):
    cells: list[_StoredCell]


def is_code(name: str) -> bool:
    return name.lower().endswith((".py", ".ipynb"))


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def read_cells(path: Path, name: str) -> dict[str, str]:
    """The code, by the place that a report gives for it. A .py file is one cell.

    Cells are numbered from the top of the notebook, markdown included.
    """
    if not is_notebook(name):
        return {name: decode_source(path.read_bytes())}
    notebook = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_StoredNotebook)
    return {
        f"{name}, cell {number}": "".join(cell.source)
        for number, cell in enumerate(notebook.cells, start=1)
        if cell.cell_type == "code"
    }


def _belongs(path: Path) -> bool:
    """It is no clutter, no virtual environment and no link back up the tree."""
    # Unlike `Path.exists`, this does not raise for a folder that may not be read.
    if path.name.lower() in _CLUTTER or os.path.exists(path / "pyvenv.cfg"):  # noqa: PTH110
        return False
    return not path.parent.resolve().is_relative_to(os.path.realpath(path))
