"""Hand-ins such as teachers get, and the command that plays them."""

import csv
import io
import json
import os
import subprocess
import sys
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

BOT = "def bot(view, rng):\n    return view.legal_moves[0]\n"


def doing(*lines):
    return "def bot(view, rng):\n" + "".join(f"    {line}\n" for line in lines)


def notebook(*cells):
    stored = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My *bot*"}, *stored]})


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def command(tmp_path, files, *options):
    write(tmp_path / "class", files)
    reports = ["--csv", tmp_path / "league.csv", "--html", tmp_path / "league.html"]
    start = [sys.executable, "-m", "longsuit_widget", "league", tmp_path / "class"]
    return [*start, "--seed=918273645", "--workers=2", *reports, *options]


class Played(NamedTuple):
    status: int
    printed: str
    rows: dict[str, dict[str, str]]


def rows_in(tmp_path):
    with (tmp_path / "league.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["bot"]: row for row in csv.DictReader(file)}


def play(tmp_path, files, *options):
    """What a bot writes to the folder `$OUTSIDE` is found in `tmp_path`."""
    line = command(tmp_path, files, *options)
    before = contents(tmp_path / "class")
    ours = {"LONGSUIT_HOME": str(tmp_path / "home"), "PYTHONUTF8": "1", "OUTSIDE": str(tmp_path)}
    run = subprocess.run(line, capture_output=True, encoding="utf-8", env=os.environ | ours)
    assert "Traceback" not in run.stderr, run.stderr
    assert contents(tmp_path / "class") == before
    return Played(run.returncode, run.stdout + run.stderr, rows_in(tmp_path))
