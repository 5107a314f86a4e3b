"""The ranking as CSV, with a row for every bot, including those that are out."""

import csv
import io
import re

from longsuit_widget.study.league.entries import Entry
from longsuit_widget.study.league.outcome import Outcome

_COLUMNS = (
    "place", "bot", "file", "status", "win_rate", "low", "high", "best_place", "worst_place",
    "games", "cause", "where", "position", "notes",
)  # fmt: skip
# Where the list separator is a semicolon, Excel starts a new cell after one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")  # noqa: RUF001
_NUMBER_OR_DATE = re.compile(r"[\d\s.,:/%-]+(e[+-]?\d+)?|true|false", re.IGNORECASE)


def as_csv(outcome: Outcome) -> str:
    """It starts with a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    table = csv.DictWriter(text, _COLUMNS)
    table.writeheader()
    for each in outcome.standings:
        table.writerow({
            "place": each.place,
            **_about(each.entry, outcome),
            "status": "ranked" if each.entry.code else "baseline",
            "win_rate": f"{each.win_rate:.4f}",
            "low": f"{each.low:.4f}",
            "high": f"{each.high:.4f}",
            "best_place": each.best_place,
            "worst_place": each.worst_place,
            "games": each.games,
        })  # fmt: skip
    for failure in outcome.failures:
        table.writerow({
            **_about(failure.entry, outcome),
            "status": "out",
            "cause": _as_text(failure.cause),
            "where": _as_text(failure.where),
            "position": failure.view,
        })  # fmt: skip
    return "\ufeff" + text.getvalue()


def _about(entry: Entry, outcome: Outcome) -> dict[str, str]:
    notes = ". ".join(outcome.notes.get(entry, ()))
    return {"bot": _as_text(entry.name), "file": _as_text(entry.file), "notes": _as_text(notes)}


def _as_text(words: str) -> str:
    """An apostrophe stops a spreadsheet from running `=1+1`, or from reading `007` as 7."""
    return f"'{words}" if _NUMBER_OR_DATE.fullmatch(words) else _FORMULA.sub(r"\1'", words)
