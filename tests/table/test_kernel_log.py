"""In a real kernel, stderr goes to the browser. What the table logs must not."""

import os

from jupyter_client.manager import start_new_kernel
from servers import own_environment, wait_until

CELL = """
from longsuit_widget import Game, Table
def clumsy(view, rng):
    raise RuntimeError(f"holding {view.hand.code}")
game = Game.from_position(hands=["7H 2S", "QC KD"], top="5H", turn=1)
table = Table(game, opponents=[clumsy], remember=False)
"""


def test_a_bots_traceback_reaches_the_terminal_and_not_the_browser(tmp_path):
    terminal, sent = tmp_path / "terminal", []
    # ipykernel leaves the real stderr alone if it sees that it runs under pytest.
    env = {k: v for k, v in own_environment(tmp_path).items() if k != "PYTEST_CURRENT_TEST"}
    with terminal.open("wb") as stderr:
        kernel, client = start_new_kernel(90, env=env, stderr=stderr, cwd=os.fspath(tmp_path))
    try:
        for cell in (CELL, "print('done')"):
            client.execute_interactive(cell, output_hook=sent.append, timeout=90)
        wait_until(lambda: "holding QC KD" in terminal.read_text(), "the traceback")
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    to_browser = str([each["content"] for each in sent if each["msg_type"] != "execute_input"])
    assert "raised RuntimeError" in to_browser
    assert "QC KD" not in to_browser
