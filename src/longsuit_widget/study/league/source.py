"""Reading a student's file or notebook, without running it."""

import re
from importlib.util import decode_source
from pathlib import Path

import msgspec

DEFINES_BOT = re.compile(r"^(?:[ \t]*(?:def|class) +bot\b|(?:%time +)?bot *[=:])", re.MULTILINE)
NO_BOT = "defines nothing named `bot`"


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
