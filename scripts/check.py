"""Set up what the checks need, and run them."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import ROOT, prepare, run, unless_done

JS = ROOT / "js"
LOCK = ROOT / "requirements-dev.lock"
# For `--training`. Not in the lock file, because what it needs depends on which build pip
# finds: a CPU build needs no CUDA packages. The lock is made by
#   uv pip compile pyproject.toml --extra app --extra rl --group dev --universal \
#     --python-version 3.11 --no-header --no-annotate -o requirements-dev.lock
TORCH = "torch==2.13.0"
# Made in the same way, with `--group colab` in place of the extras and `--group dev`.
COLAB_LOCK = ROOT / "requirements-colab.lock"
# Debian's packages, with the names that each one's program may have.
BROWSERS = {
    "chromium": ("chromium", "chromium-browser"),
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
}
# What imports PyTorch. Without it, mypy cannot check this source.
TRAINING_SOURCE = r"src/longsuit_widget/(study|learning/training|learning/values)/"
# The tests that `--quick` leaves out: browsers, servers, whole lessons and whole leagues.
SLOW = ["app", "browser", "faults", "hosts", "course/test_lessons.py", "league"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--quick", action="store_true", help="leave out browsers, servers and the slow tests")
    add("--training", action="store_true", help="also test training, which fetches PyTorch")
    options = parser.parse_args()
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("The checks need Node.js 20 or newer, with npm, and npm is not on PATH.")
    install = ["--requirement", str(LOCK), "--editable", "."]
    python = prepare(".venv", install, [LOCK, ROOT / "pyproject.toml"])
    install_npm_packages(npm)
    if options.training:
        run([str(python), "-m", "pip", "--disable-pip-version-check", "install", "--quiet", TORCH])
    if not options.quick:
        # pip refuses this if the project would move any of the pins.
        install = ["--no-compile", "--requirement", str(COLAB_LOCK), "--editable", "."]
        prepare(".venv-colab", install, [COLAB_LOCK, ROOT / "pyproject.toml"])
        install_browsers(python)
    sources = [] if options.training else ["--exclude", TRAINING_SOURCE]
    left_out = [] if options.training else ["training"]
    tests = [f"--ignore=tests/{path}" for path in left_out + (SLOW if options.quick else [])]

    # Not the commands in .venv/bin, which stop working when the clone is moved.
    module = [str(python), "-m"]
    lint_imports = "from importlinter.cli import lint_imports_command as main; main()"
    checks = {
        "ruff check": ([*module, "ruff", "check"], ROOT),
        "ruff format": ([*module, "ruff", "format", "--check"], ROOT),
        "mypy": ([*module, "mypy", *sources], ROOT),
        "lint-imports": ([str(python), "-c", lint_imports], ROOT),
        "npm run lint": ([npm, "run", "lint"], JS),
        "npm run types": ([npm, "run", "types"], JS),
        "npm run fresh": ([npm, "run", "fresh"], JS),
        "npm test": ([npm, "test"], JS),
        "pytest": ([*module, "pytest", "-n", "2", "--dist", "loadfile", *tests], ROOT),
    }
    failed = []
    for name, (command, folder) in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=folder) != 0:
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nEvery check passed.")
    return 1 if failed else 0


def install_npm_packages(npm: str) -> None:
    inputs = [JS / "package.json", JS / "package-lock.json"]
    with unless_done(JS / "node_modules" / ".installed.sha256", inputs) as needed:
        if needed:
            run([npm, "ci", "--include=dev", "--no-audit", "--no-fund"], JS)


def install_browsers(python: Path) -> None:
    """Install the browsers that the tests look for on PATH, or else say which are missing."""
    if (packages := missing_packages()) and is_root_on_debian():
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-qq", "--no-install-recommends", *packages])
        packages = missing_packages()
    if "chromium" in packages:
        run([str(python), "-m", "playwright", "install", "chromium"])
        packages.remove("chromium")
    if packages:
        programs = ", ".join(BROWSERS[package][-1] for package in packages)
        print(
            f"Not on PATH: {programs}. tests/hosts/test_other_browsers.py fails without them.\n"
            f"On Debian: sudo apt-get install {' '.join(packages)}",
            flush=True,
        )


def missing_packages() -> list[str]:
    return [package for package, names in BROWSERS.items() if not any(map(shutil.which, names))]


def is_root_on_debian() -> bool:
    # Ubuntu has apt too, but its package is a stub that asks for a snap.
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
