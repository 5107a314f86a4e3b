"""Reading a student's file or notebook, without running it."""

import re
from importlib.util import decode_source
from pathlib import Path

import msgspec

NO_BOT = "defines nothing named `bot`"
DEFINES_BOT = re.compile(r"^(?:[ \t]*(?:def|class) +bot\b|(?:%time +)?bot *[=:])", re.MULTILINE)
MAY_GIVE_BOT = re.compile(r"\bbot\b|\bimport +\*|%run\b|\bexec\(")


class _StoredCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _StoredNotebook(msgspec.Struct):
    cells: list[_StoredCell]


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def read_cells(path: Path, name: str) -> dict[str, str]:
    """The code, by the place that a report gives for it. A .py file is one cell.

    Cells are numbered from the top of the notebook, markdown included. Raises `ValueError`.
    """
    try:
        if not is_notebook(name):
            return {name: decode_source(path.read_bytes())}
        notebook = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_StoredNotebook)
    except (OSError, ValueError, SyntaxError, RecursionError, msgspec.DecodeError) as error:
        kind = "a notebook" if is_notebook(name) else "Python in UTF-8"
        cause = getattr(error, "strerror", None) or error
        raise ValueError(f"cannot be read as {kind}: {cause}") from None
    return {
        f"{name}, cell {number}": "".join(cell.source)
        for number, cell in enumerate(notebook.cells, start=1)
        if cell.cell_type == "code"
    }
