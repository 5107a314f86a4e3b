"""Finding the bots in a teacher's folder, and naming them. Nothing is run here."""

import os
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from longsuit_widget.study.league import LeagueError, names
from longsuit_widget.study.league.source import is_code, read_cells
from longsuit_widget.study.league.text import printable

MOST_BOTS = 300
_CLUTTER = {"__macosx", "__pycache__", "__init__.py", "node_modules", "thumbs.db", "desktop.ini"}
_MOODLE_SUFFIX = re.compile(r"_\d+_assignsubmission_file_?(?=/|$)")


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path | None = None
    """`None` for a built-in bot, whose class has this name."""
    file: str = ""
    """The path within the folder, fit to print."""


class Found(NamedTuple):
    entries: list[Entry]
    """The baselines first."""
    passed_over: list[str]
    """What lies in the folder and is no bot, so that no student goes missing unnoticed."""


class _Outline(NamedTuple):
    path: Path
    defines_bot: bool
    imports_bot: bool
    modules: set[str]


def find_entries(folder: Path, baselines: Sequence[str]) -> Found:
    try:
        contents = sorted(filter(_is_submitted, folder.absolute().iterdir()))
    except OSError as error:
        raise LeagueError(
            f"cannot read the folder {printable(str(folder))}: {error.strerror}"
        ) from None
    outlines = {path: _outline(path) for path in contents if is_code(path) and not path.is_dir()}
    imported = set[str]().union(*(outline.modules for outline in outlines.values()))
    imported -= sys.stdlib_module_names

    entries, passed_over = [], []
    for path in contents:
        if path.is_dir():
            found = [] if path.name in imported else _in_subfolder(path)
        elif path in outlines and (outlines[path].defines_bot or path.stem not in imported):
            found = [_entry(path.stem, path, path.parent)]
        else:
            found = []
        entries += found
        if not found:
            passed_over.append(printable(path.name))

    if not entries:
        raise LeagueError(
            f"there is no bot in {printable(str(folder))}. The league takes .py files and "
            "notebooks that define `bot`; a zip file has to be unpacked first."
        )
    if len(entries) > MOST_BOTS:
        raise LeagueError(f"the folder holds {len(entries)} bots, and the most is {MOST_BOTS}.")
    return Found(_told_apart([*map(Entry, baselines), *entries]), passed_over)


def _in_subfolder(subfolder: Path) -> list[Entry]:
    """Only files that have a `bot` are entered: running a `train.py` could overwrite weights."""
    outlines = [_outline(path) for path in _code_under(subfolder)]
    paths = [each.path for each in outlines if each.defines_bot]
    paths = paths or [each.path for each in outlines if each.imports_bot]
    if not paths and len(outlines) == 1:
        paths = [outlines[0].path]  # loading it will say what is wrong
    entries = []
    for path in paths:
        within = path.relative_to(subfolder.parent).with_suffix("").as_posix()
        name = _MOODLE_SUFFIX.sub("", subfolder.name if len(paths) == 1 else within)
        entries.append(_entry(name, path, subfolder.parent))
    return entries


def _entry(name: str, path: Path, folder: Path) -> Entry:
    return Entry(printable(name), path, printable(path.relative_to(folder).as_posix()))


def _code_under(subfolder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(subfolder):
        folders[:] = sorted(name for name in folders if _is_submitted(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(files))
        yield from (path for path in paths if is_code(path) and _is_submitted(path))


def _is_submitted(path: Path) -> bool:
    if path.name.startswith(".") or path.name.lower() in _CLUTTER:
        return False
    # Unlike `Path.exists`, this does not raise for a folder that may not be read.
    return not os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110


def _outline(path: Path) -> _Outline:
    try:
        cells = read_cells(path)
    except (OSError, ValueError, SyntaxError):
        return _Outline(path, True, False, set())  # entered, so that its failure is reported
    defines, imports, modules = False, False, set[str]()
    for cell in cells:
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = cell.parse()
            for statement in statements:
                defines |= "bot" in names.defined_by(statement)
                imports |= "bot" in names.imported_by(statement)
                modules.update(names.modules_in(statement))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            defines |= names.seems_to_define_bot(cell.code)
    return _Outline(path, defines, imports, modules)


def _told_apart(entries: list[Entry]) -> list[Entry]:
    """Namesakes go by their files, and are numbered if even those read the same."""
    counts = Counter(entry.name.casefold() for entry in entries)
    named: dict[str, Entry] = {}
    for entry in entries:
        name = wanted = (
            entry.file if entry.path and counts[entry.name.casefold()] > 1 else entry.name
        )
        number = 1
        while name in named:
            number += 1
            name = f"{wanted} ({number})"
        named[name] = replace(entry, name=name)
    return list(named.values())
