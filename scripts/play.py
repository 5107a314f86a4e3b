"""Install Long Suit into .venv-play and play: `python3 scripts/play.py [longsuit's arguments]`."""

import os
import signal
import subprocess
import sys

from environment import ROOT, prepare


def main() -> int:
    # Editable, so that after a `git pull` only a change of dependencies needs another install.
    python = prepare(".venv-play", ["--editable", ".[app]"], [ROOT / "pyproject.toml"])
    # -P keeps a file of the working folder, say a random.py, from being imported by mistake.
    command = [str(python), "-P", "-m", "longsuit_widget", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(python, command)
    # Windows cannot replace a process. Ctrl-C reaches both, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
