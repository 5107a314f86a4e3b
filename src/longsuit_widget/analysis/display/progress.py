"""A progress bar for work that takes over half a second. It goes when the work is done."""

import io
import sys
from html import escape
from typing import Any, NoReturn

from tqdm import tqdm


def progress_bar(total: int, unit: str, *, shown: bool, done: int = 0) -> "tqdm[NoReturn]":
    options: dict[str, Any] = {"delay": 0.5, "leave": False, "disable": not shown, "initial": done}
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _InCell(total=total, unit=f" {unit}", file=io.StringIO(), **options)
    return tqdm(total=total, unit=f" {unit}", **options)


class _InCell(tqdm):  # type: ignore[type-arg]
    """Plain output that is rewritten. A closed widget would be an error after the next reload."""

    monitor_interval = 0  # its thread does not know which cell to draw in
    _output: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        from IPython.display import DisplayHandle

        if self._output is None:
            self._output = DisplayHandle()  # type: ignore[no-untyped-call]
            self._output.display(self._drawn(), raw=True)
        else:
            self._output.update({"text/plain": ""} if msg == "" else self._drawn(), raw=True)

    def _drawn(self) -> dict[str, str]:
        words = "{n:,} of {total:,}{unit}, {remaining} to go"
        text = self.format_meter(**{**self.format_dict, "bar_format": words})
        style = "width:16em;vertical-align:middle"
        bar = f'<progress value="{self.n}" max="{self.total}" style="{style}"></progress>'
        return {"text/plain": text, "text/html": f"{bar}&ensp;{escape(text)}"}
