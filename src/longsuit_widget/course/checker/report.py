"""What a check found, as text and as a picture in a notebook."""

from dataclasses import dataclass
from html import escape
from random import Random

from longsuit_widget.course.checker.diagnosis import Diagnosis
from longsuit_widget.game import Game, View
from longsuit_widget.game.view import describe_pile

_GREEN, _RED = "#1a7a4c", "#cf1f33"
_AS_CODE = ("Where", "Legal moves", "It printed", "At the table")


@dataclass(frozen=True, repr=False)
class Report:
    """True if the bot passed. If not, `bot(report.view, report.rng)` repeats the call."""

    name: str
    positions: int = 0
    """How many the bot got right."""
    fault: Diagnosis | None = None
    _game: Game | None = None
    about: str = ""
    luck: str = ""
    hurried: bool = False
    table_line: str = ""
    spelling: str = ""
    """Advice on a comparison that is never true. That alone fails no bot."""

    def __bool__(self) -> bool:
        return self.fault is None

    @property
    def game(self) -> Game | None:
        """A new copy of the position of the failure, with the bot to move. Its seat is never 0."""
        return self._game.copy() if self._game else None

    @property
    def view(self) -> View | None:
        return self._game.view() if self._game else None

    @property
    def rng(self) -> Random:
        return Random(self.luck)

    @property
    def error(self) -> BaseException | None:
        """What the bot raised, with its traceback."""
        return self.fault.error if self.fault else None

    def _headline(self) -> str:
        if self.fault is None:
            hurry = " It is slow, so it was spared the rest." if self.hurried else ""
            plural = "" if self.positions == 1 else "s"
            return f"{self.name} made a legal move in {self.positions:,} position{plural}.{hurry}"
        if self._game is None:
            return f"This is not yet a bot. {self.fault.problem}"
        where = f"where {self.about}" if self.about else "from a random game"
        return f"{self.name} failed in a position {where}. {self.fault.problem}"

    def _details(self) -> list[tuple[str, str]]:
        fault, view = self.fault, self.view
        details = {"Where": str(fault.line or ""), "Hint": fault.hint} if fault else {}
        details["Note"] = self.spelling
        if fault and view:
            details |= {
                "Position": f"hand {view.hand}; {describe_pile(view)}",
                "Rules": f"{view.rules}, {len(view.counts)} players, the bot in seat {view.seat}",
                "Legal moves": ", ".join(move.code for move in view.legal_moves),
                "It printed": fault.printed.rstrip(),
                "At the table": self.table_line,
            }
        return [(label, text) for label, text in details.items() if text]

    def __repr__(self) -> str:
        details = (f"  {label}: {text}" for label, text in self._details())
        return "\n".join([self._headline(), *details])

    def _repr_html_(self) -> str:
        def row(label: str, text: str) -> str:
            shown = f"<code>{escape(text)}</code>" if label in _AS_CODE else escape(text)
            style = "white-space:pre-wrap;overflow-wrap:anywhere"
            return f'<b>{label}</b><span style="{style}">{shown}</span>'

        mark, colour = ("✓", _GREEN) if self else ("✗", _RED)
        rows = "".join(row(*detail) for detail in self._details())
        grid = "display:grid;grid-template-columns:max-content 1fr;gap:.3em 1em;margin:.6em 0"
        return (
            f'<div style="border-left:4px solid {colour};padding:.4em 1em;max-width:56em">'
            f"<b>{mark} {escape(self._headline())}</b>"
            + (f'<div style="{grid}">{rows}</div>' if rows else "")
            + (self.view._repr_svg_() if self.view else "")
            + "</div>"
        )
