"""Telling whose each file is, which of them to run, and what to call it. Nothing is run here."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import packages_distributions
from pathlib import Path

from longsuit_widget.study.league import LeagueError
from longsuit_widget.study.league.files import Item, Reader, is_code
from longsuit_widget.study.league.platforms import by_student, student_in
from longsuit_widget.study.league.source import (
    DEFINES_BOT,
    MAY_GIVE_BOT,
    NO_BOT,
    is_notebook,
    read_cells,
)
from longsuit_widget.study.league.text import printable

MOST_BOTS = 300


@dataclass(frozen=True, eq=False)
class Entry:
    """A row of the reports. Its words are fit to print."""

    name: str
    file: str = ""
    """Where the teacher finds it. Empty for a baseline, whose class has this name."""
    code: Item | None = None
    copied: tuple[Item, ...] = ()
    """What its private folder gets."""
    notes: tuple[str, ...] = ()
    problem: str = ""
    """Why there is nothing to run."""


def find_entries(
    export: Path, scratch: Path, baselines: Sequence[str], reports: Collection[Path] = ()
) -> list[Entry]:
    """The baselines, then a row for whatever was handed in. Zips are unpacked into `scratch`."""
    top = Reader(scratch).read(export.absolute())
    if not top.inside:
        cause = top.problem or "it is missing or empty, or is neither a folder nor a zip"
        raise LeagueError(printable(f"cannot read the folder {export}: {cause}."))
    ours = {path.resolve() for path in reports}
    top = replace(top, inside=tuple(i for i in top.inside if i.source.resolve() not in ours))
    entries = list(_Sorter(top).entries(top))
    if (bots := sum(1 for entry in entries if entry.code)) > MOST_BOTS:
        raise LeagueError(f"the folder holds {bots} bots, and the most is {MOST_BOTS}.")
    return _told_apart([*map(Entry, baselines), *entries])


class _Sorter:
    def __init__(self, top: Item) -> None:
        self._libraries = {*sys.stdlib_module_names, *packages_distributions()}
        self._texts: dict[Path, str] = {}
        self._problems: dict[Path, str] = {}
        for item in filter(_is_code, replace(top, name="").within()):
            try:
                self._texts[item.source] = "\n".join(read_cells(item.source, item.name).values())
            except ValueError as error:
                self._problems[item.source] = str(error)

    def entries(
        self, folder: Item, prefix: str = "", copied: tuple[Item, ...] = ()
    ) -> Iterator[Entry]:
        """Takes each thing in the folder for a hand-in."""
        students = by_student(folder)
        if not any(map(_holds_code, students)):  # a name such as model_64_128_final.npy
            students = []
        others = [item for item in folder.inside if not (students and student_in(item))]
        shared = tuple(filter(self._is_shared, others))
        for student in students:
            yield from self._of_one(student, prefix + student.name, (*shared, *student.inside))
        is_alone = not copied and sum(map(_holds_code, folder.inside)) == 1
        for item in others:
            name, bots, files = prefix + item.stem, self._bots_in(item), copied or (*shared, item)
            if item.is_hidden:
                continue
            if is_alone and item.inside and _holds_code(item) and not self._is_all_one(item):
                yield from self.entries(item)  # a wrapper
            elif len(bots) > 1:  # one student's or a whole section's, so nothing may go unlisted
                yield from self.entries(item, f"{name}/", files)
            else:
                yield from self._of_one(item, name, files)

    def _of_one(self, hand_in: Item, name: str, copied: tuple[Item, ...]) -> Iterator[Entry]:
        """A student's rows: one for each bot, and one for each file that cannot be opened."""
        bots, items = self._bots_in(hand_in), list(hand_in.within())
        unread = [each for each in items if each.problem or each.source in self._problems]
        notes = tuple(
            printable(f"{each.name} was not run, since another file defines `bot`")
            for each in self._matching(hand_in, MAY_GIVE_BOT)
            if each not in bots and is_notebook(each.name)
        )
        for item in (rows := bots + unread):
            problem = printable(item.problem or self._problems.get(item.source, ""))
            row = printable(f"{name}/{item.stem}" if len(rows) > 1 else name)
            code = None if problem else item
            yield Entry(row, printable(item.shown), code, copied, notes, problem)
        if not rows:
            first = next((each for each in items if not each.inside), hand_in)
            first = next(filter(_is_code, items), first)
            problem = NO_BOT if _is_code(first) else "has no .py file or notebook"
            yield Entry(printable(name), printable(first.shown), problem=problem)

    def _bots_in(self, item: Item) -> list[Item]:
        return self._matching(item, DEFINES_BOT) or self._matching(item, MAY_GIVE_BOT)

    def _matching(self, item: Item, pattern: re.Pattern[str]) -> list[Item]:
        return [each for each in item.within() if pattern.search(self._texts.get(each.source, ""))]

    def _is_shared(self, item: Item) -> bool:
        """Any bot beside it may use it. A classmate's pandas.py must not hide the library."""
        is_module = _is_code(item) and not is_notebook(item.name)
        return item.stem not in self._libraries if is_module else not self._bots_in(item)

    def _is_all_one(self, folder: Item) -> bool:
        """It holds one bot, and nothing that the bot's code does not name."""
        if len(bots := self._bots_in(folder)) != 1 or student_in(bots[0]):
            return False
        rest = (item for item in folder.inside if item is not bots[0] and not item.is_hidden)
        text = self._texts[bots[0].source]
        return all(re.search(rf"\b{re.escape(item.stem)}\b", text) for item in rest)


def _is_code(item: Item) -> bool:
    return is_code(item.name) and not item.source.is_dir()


def _holds_code(item: Item) -> bool:
    return any(map(_is_code, item.within()))


def _told_apart(entries: list[Entry]) -> list[Entry]:
    """Namesakes go by their files, and are numbered if even those read the same."""
    everyone = Counter(entry.name.casefold() for entry in entries)
    playing = Counter(entry.name.casefold() for entry in entries if not entry.problem)
    named: dict[str, Entry] = {}
    for entry in entries:
        namesakes = (everyone if entry.problem else playing)[entry.name.casefold()]
        name = wanted = entry.file if entry.file and namesakes > 1 else entry.name
        number = 1
        while name in named:
            number += 1
            name = f"{wanted} ({number})"
        named[name] = replace(entry, name=name)
    return list(named.values())
