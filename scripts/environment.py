"""A virtual environment that sets itself up, for the scripts beside this file."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

if sys.version_info < (3, 11):  # noqa: UP036 (a script is run by whichever Python is at hand)
    sys.exit(f"Long Suit needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")


def prepare(name: str, install: Sequence[str], inputs: Sequence[Path]) -> Path:
    """Return the Python of the environment `name`, after `pip install` if `inputs` have changed."""
    folder = ROOT / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not _has_pip(python):
        print(f"Making a Python environment in {name}", flush=True)
        run([sys.executable, "-m", "venv", "--clear", str(folder)])
    with unless_done(folder / "installed.sha256", inputs) as needed:
        if needed:
            print(f"Installing into {name}. The first time, this takes a while.", flush=True)
            pip = [str(python), "-m", "pip", "--disable-pip-version-check"]
            run([*pip, "install", "--quiet", "--prefer-binary", *install])
    return python


@contextmanager
def unless_done(stamp: Path, inputs: Sequence[Path]) -> Iterator[bool]:
    """Yield whether a step has yet to succeed for these inputs, and note in `stamp` that it has."""
    # The path counts too: an editable install points at where the clone was.
    contents = [os.fsencode(ROOT), *(path.read_bytes() for path in inputs)]
    fingerprint = hashlib.sha256(b"\0".join(contents)).hexdigest()
    needed = not stamp.exists() or stamp.read_text() != fingerprint
    yield needed
    if needed:
        stamp.write_text(fingerprint)


def run(command: Sequence[str], folder: Path = ROOT) -> None:
    """Run a step of the set-up. If it fails, it has said why, and the script ends."""
    if subprocess.call(command, cwd=folder) != 0:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(command)}")


def _has_pip(python: Path) -> bool:
    """False too for an environment that was left half made, or whose Python has been removed."""
    try:
        return subprocess.run([python, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False
