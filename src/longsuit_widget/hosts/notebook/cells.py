"""What a Jupyter kernel knows of the notebook: which cell is running, and where its output goes."""

from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Output

from longsuit_widget.hosts.private_names import open_widgets


def _shell() -> Any:
    shell = get_ipython()
    return shell if hasattr(shell, "kernel") else None


def in_kernel() -> bool:
    return _shell() is not None


def running() -> str | None:
    """The id of the cell, if the front end gives one. A console or a widget's callback has none."""
    request = getattr(_shell(), "parent_header", None) or {}
    return request.get("metadata", {}).get("cellId") or None


def output_is_captured() -> bool:
    """Whether an `Output` widget is taking the cell's output, which it may keep past a rerun."""
    return any(isinstance(each, Output) and each.msg_id for each in open_widgets())


def before_each(callback: Callable[[str], None]) -> None:
    """Call it with a cell's id as the cell starts. Asking twice is the same as asking once."""
    _listen(_shell(), callback)


@cache
def _listen(shell: Any, callback: Callable[[str], None]) -> None:
    def on_start(info: Any) -> None:
        if info.cell_id:
            callback(info.cell_id)

    shell.events.register("pre_run_cell", on_start)


def publish(data: dict[str, Any], **options: Any) -> None:
    display(data, raw=True, **options)  # type: ignore[no-untyped-call]
