"""Reading a student's file or notebook as Python, without running it."""

import ast
import re
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

import msgspec

# These magics only measure or silence the code that follows, which may well define the bot.
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|(?<![^\n])([ \t]*)%time[ \t]+")


class Cell(NamedTuple):
    """A notebook's code cell, or the whole of a .py file."""

    filename: str
    """As tracebacks give it."""
    code: str

    def parse(self) -> list[ast.stmt]:
        return ast.parse(self.code, self.filename).body


class _StoredCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _StoredNotebook(msgspec.Struct):
    cells: list[_StoredCell]


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def is_code(path: Path) -> bool:
    return path.suffix.lower() in (".py", ".ipynb")


def read_cells(path: Path) -> list[Cell]:
    """Cells are numbered from the top of the notebook, markdown included."""
    if not is_notebook(path):
        return [Cell(str(path), decode_source(path.read_bytes()))]
    try:
        notebook = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_StoredNotebook)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None
    return [
        Cell(f"{path}, cell {number}", _as_python("".join(cell.source)))
        for number, cell in enumerate(notebook.cells, start=1)
        if cell.cell_type == "code"
    ]


def _as_python(code: str) -> str:
    """Magics and shell lines become calls on `get_ipython()`. Lines keep their numbers."""
    from IPython.core.inputtransformer2 import TransformerManager

    code = _WRAPPING_MAGIC.sub(lambda magic: magic[1] or "\n" * magic[0].count("\n"), code)
    blank_lines = code[: len(code) - len(code.lstrip())].count("\n")
    try:
        python: str = TransformerManager().transform_cell(code)  # type: ignore[no-untyped-call]
    except (SyntaxError, RuntimeError):
        return code  # parsing it will say what is wrong, and where
    return "\n" * blank_lines + python
