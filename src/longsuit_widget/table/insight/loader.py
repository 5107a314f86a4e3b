"""Getting the compiled analysis ready without making the table wait."""

from functools import cache
from threading import Event, Thread

from longsuit_widget.analysis import warm_up
from longsuit_widget.table.log import report


def is_ready(patience: float) -> bool:
    """The first call starts the loading. A failure counts, and then shows in each analysis."""
    return _loading().wait(patience)


@cache
def _loading() -> Event:
    over = Event()

    def load() -> None:
        try:
            warm_up.load()
        except Exception as error:
            report("Long Suit could not load its compiled engine", error)
        over.set()

    Thread(target=load, name="Long Suit loader", daemon=True).start()
    return over
