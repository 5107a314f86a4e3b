"""The project as a user gets it: from a wheel or a git URL, outside the checkout, with no Node.

To need no network, each new environment borrows its dependencies from the one that runs the tests.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from servers import free_port, running, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX paths and links")

CHECKOUT = Path(__file__).parents[2]

SHOW_A_TABLE = """
import sys
import longsuit_widget

bundle, _ = longsuit_widget.Table()._repr_mimebundle_()
assert "application/vnd.jupyter.widget-view+json" in bundle
assert "numba" not in sys.modules
print(longsuit_widget.__file__)
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A new git repository of the checkout as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("source") / "longsuit"
    bulky = shutil.ignore_patterns(".git", ".venv*", "node_modules", "__pycache__", ".*_cache")
    shutil.copytree(CHECKOUT, folder, ignore=lambda *found: bulky(*found) | {".hypothesis"})
    env = {"PATH": os.environ["PATH"]}  # No HOME, so none of the user's hooks or signing.
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Snapshot"]):
        run("git", *step, cwd=folder, env=env)
    return folder


@pytest.fixture(params=["wheel", "git"])
def requirement(request, repository, tmp_path):
    if request.param == "git":
        return f"git+{repository.as_uri()}"
    # This builds the sdist, and the wheel from that, so it shows that both are whole.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository)
    return str(next(tmp_path.glob("*.whl")))


def install(requirement, prefix):
    """Install into a new environment, and return the variables to use it with."""
    venv.create(prefix, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": prefix}))
    # Python reads no .pth file in a folder added this way, so the checkout stays out of sight.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (prefix / "share").symlink_to(Path(sys.prefix, "share"))
    (prefix / "bin" / "git").symlink_to(shutil.which("git"))
    env = {"PATH": str(prefix / "bin"), "PYTHONPATH": ""}
    options = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run("python", "-m", "pip", "install", *options, requirement, env=env, cwd=prefix)
    return env


def test_the_table_and_both_commands_work(requirement, tmp_path, page):
    env = install(requirement, tmp_path / "env")
    assert shutil.which("node", path=env["PATH"]) is None

    imported = run("python", "-c", SHOW_A_TABLE, env={**os.environ, **env}, cwd=tmp_path)
    assert Path(imported.strip()).is_relative_to(tmp_path / "env")

    port = free_port()
    with running(["longsuit", "--no-browser", f"--port={port}"], tmp_path, port, env) as server:
        page.goto(server.url)
        page.get_by_role("button", name="Tap here to play").click()
        page.get_by_role("button", name="Draw a card").wait_for()

    port = free_port()
    with running(["longsuit", "lab", "--no-browser", f"--port={port}"], tmp_path, port, env) as lab:
        wait_until(lambda: "01-play.ipynb?token=" in lab.output(), "the link")
    copies = {path.name for path in (tmp_path / "home" / "notebooks").glob("*.ipynb")}
    assert copies == {path.name for path in (CHECKOUT / "examples").glob("*.ipynb")}
