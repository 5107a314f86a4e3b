"""Time a class league: `python benchmarks/league.py [--aimless] [options of longsuit league]`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDENTS = 30

BOT = """\
def bot(view, rng):
    plays = [move for move in view.legal_moves if move.card]
    if not plays or rng.random() < {careless}:
        return rng.choice(plays or view.legal_moves)
    suits = [card.suit for card in view.hand]

    def score(move):
        length = suits.count(move.suit or move.card.suit)
        return length - {thrift} * (move.card.rank == "8")

    return max(plays, key=score)
"""
AIMLESS_BOT = "def bot(view, rng):\n    return rng.choice(view.legal_moves)\n"


def write_class(folder: Path, aimless: bool) -> None:
    """Rules of thumb of varying quality, a third of them in notebooks."""
    for number in range(STUDENTS):
        code = BOT.format(careless=number // 3 / 10, thrift=(20, 1, -20)[number % 3])
        code = AIMLESS_BOT if aimless else code
        if number % 3:
            (folder / f"student {number:02}.py").write_text(code)
        else:
            notebook = {"cells": [{"cell_type": "code", "source": code}]}
            (folder / f"student {number:02}.ipynb").write_text(json.dumps(notebook))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aimless", action="store_true", help="bots that draw at random")
    options, for_league = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder), options.aimless)
        command = [sys.executable, "-m", "longsuit_widget", "league", folder, "--seed", "1"]
        start = time.perf_counter()
        subprocess.run([*command, *for_league], check=True)
        seconds = time.perf_counter() - start
    used = os.times()  # Windows does not count a child's time
    print(
        f"\n{STUDENTS} bots took {seconds:.0f} s by the clock, and "
        f"{used.children_user + used.children_system:.0f} s of processor time."
    )


if __name__ == "__main__":
    main()
