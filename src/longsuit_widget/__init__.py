"""Long Suit: Crazy Eights as a Jupyter widget. `Table()` is the place to start."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from longsuit_widget import bots
    from longsuit_widget.bots import Decision
    from longsuit_widget.bots.belief import beliefs
    from longsuit_widget.game import Card, Game, Hand, Match, Move, Rules, Suit, View
    from longsuit_widget.study.tournaments import BotError, tournament
    from longsuit_widget.table.widget import Table

__all__ = [
    "BotError",
    "Card",
    "Decision",
    "Game",
    "Hand",
    "Match",
    "Move",
    "Rules",
    "Suit",
    "Table",
    "View",
    "beliefs",
    "bots",
    "tournament",
]

# Imported on first use, so that a script that only plays games loads no widget.
_HOMES = {
    "BotError": "study.tournaments",
    "Decision": "bots",
    "Table": "table.widget",
    "beliefs": "bots.belief",
    "tournament": "study.tournaments",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "bots":
        return import_module(".bots", __name__)
    return getattr(import_module(f".{_HOMES.get(name, 'game')}", __name__), name)


def __dir__() -> list[str]:
    return __all__
