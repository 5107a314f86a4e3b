"""Tournaments on several cores and on a cluster, run from a script as from a notebook."""

import os
import signal
import subprocess
import sys
import threading
import time
import warnings

import psutil
import pytest
from tqdm import TMonitor, tqdm

from longsuit_widget import tournament
from longsuit_widget.bots import LongSuit

SPREAD = """
import sys
import joblib
from distributed import Client, LocalCluster
from longsuit_widget import Rules, bots, tournament

def mine(view, rng):
    return rng.choice(view.legal_moves)

def both(workers):
    options = dict(rules=Rules.action(), seed=5, workers=workers, progress=False)
    return [
        tournament([mine, bots.LongSuit(), bots.RandomCard()], games=30, **options).by_game(),
        tournament([bots.LongSuit(), bots.RandomCard()], games=8000, **options).by_game(),
    ]

if __name__ == "__main__":
    alone, on_cores = both(1), both(2)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
                     local_directory=sys.argv[1]) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        on_cluster = both(None)
        used = client.run(lambda: "longsuit_widget.compiled.arena" in sys.modules)
        try:
            tournament([lambda view, rng: 1 / 0, mine], games=30, progress=False)
        except Exception as error:
            print(type(error).__name__, error.number)
    print([one.equals(other) for one, other in zip(alone * 2, on_cores + on_cluster)])
    print(any(used.values()))
"""

INTERRUPTED = """
import os, sys, time
from pathlib import Path
from longsuit_widget import bots, tournament

def stuck(view, rng):
    Path(sys.argv[1], f"{os.getpid()}.pid").touch()
    time.sleep(600)

try:
    tournament([stuck, bots.LongSuit()], workers=2, progress=False)
except KeyboardInterrupt:
    print("interrupted", flush=True)
    sys.stdin.read()  # a notebook's kernel lives on
"""


def test_a_seed_gives_one_result_on_one_core_on_two_and_on_a_dask_cluster(tmp_path):
    (tmp_path / "spread.py").write_text(SPREAD)
    done = subprocess.run(
        [sys.executable, tmp_path / "spread.py", tmp_path], capture_output=True, text=True
    )
    assert done.stdout == "BotError 0\n[True, True, True, True]\nTrue\n", done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send SIGINT to one process")
@pytest.mark.parametrize("send", ["kill", "killpg"])  # Jupyter and terminals signal the group
def test_interrupting_leaves_no_worker_behind(tmp_path, send):
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED, tmp_path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell starts a background job with SIGINT ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as script:
        workers = []
        try:
            while len(pids := list(tmp_path.glob("*.pid"))) < 2:
                assert script.poll() is None, script.stderr.read()
                time.sleep(0.05)
            workers = [psutil.Process(int(path.stem)) for path in pids]
            getattr(os, send)(script.pid, signal.SIGINT)
            assert script.stdout.readline() == "interrupted\n"
            assert psutil.wait_procs(workers, timeout=60)[1] == []
            assert script.communicate() == ("", "")
        finally:
            for worker in filter(psutil.Process.is_running, workers):
                worker.kill()
            script.kill()


def test_interrupting_compiled_games_ends_their_threads(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = set(threading.enumerate())
    monkeypatch.setattr(tqdm, "update", interrupt)
    with warnings.catch_warnings(action="error"), pytest.raises(KeyboardInterrupt):
        tournament([LongSuit(), LongSuit()], games=1_000_000, workers=2, progress=False)
    for thread in set(threading.enumerate()) - before:
        if not isinstance(thread, TMonitor):
            thread.join(60)
            assert not thread.is_alive()
