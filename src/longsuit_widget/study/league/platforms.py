"""Undoing the names that Moodle, Blackboard and Canvas give to what students upload."""

import re
from dataclasses import replace
from pathlib import Path

from longsuit_widget.study.league.files import Item

# Ada Lovelace_4711_assignsubmission_file_bot.py, or a folder whose name ends before "bot.py"
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# Assignment 1_alovelace_attempt_2026-01-31-12-00-00_bot.py, with "attempt" in any language
_BLACKBOARD = re.compile(r"[^_]+_(?P<name>.+?)_[^_]+_\d{4}(?:-\d\d){5}(?P<id>)_?(?P<file>.*)")
# lovelaceada_LATE_4711_90210_bot.py, or lovelaceada_4711_text.html
_CANVAS = re.compile(
    r"(?P<name>.+?)(?:_LATE|_late)?_(?P<id>\d+)_(?:\d{3,}_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_UPLOADED_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # Canvas turns weights.txt into weights-1.txt


def student_in(item: Item) -> re.Match[str] | None:
    matches = (pattern.fullmatch(item.name) for pattern in (_MOODLE, _BLACKBOARD, _CANVAS))
    return next(filter(None, matches), None)


def by_student(folder: Item) -> list[Item]:
    """For each student whom a platform names, a folder of their files as they named them."""
    students: dict[tuple[str, str], Item] = {}
    for item in folder.inside:  # in order of name, so a later attempt replaces an earlier
        if not item.is_hidden and (match := student_in(item)):
            name, file = match["name"], match["file"]
            student = students.get((name, match["id"]), Item(name, Path(), item.shown))
            first_name = _UPLOADED_AGAIN.sub("", file) if match.re is _CANVAS else ""
            new = (replace(item, name=file, also_named=first_name),) if file else item.inside
            files = {each.name: each for each in student.inside + new}
            students[name, match["id"]] = replace(student, inside=tuple(files.values()))
    return list(students.values())
