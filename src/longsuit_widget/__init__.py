"""Long Suit: Crazy Eights as a Jupyter widget. `Table()` is the place to start."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from longsuit_widget import bots
    from longsuit_widget.bots import Decision
    from longsuit_widget.bots.belief import beliefs
    from longsuit_widget.game import Card, Game, Hand, Match, Move, Rules, Suit, View
    from longsuit_widget.study.analysis import analyze
    from longsuit_widget.study.checker import check
    from longsuit_widget.study.course import check_answer
    from longsuit_widget.study.reviews import review
    from longsuit_widget.study.rl import env, gym_env, policy_bot
    from longsuit_widget.study.toolkit import features, play_out, sample_game, sample_games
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
    "analyze",
    "beliefs",
    "bots",
    "check",
    "check_answer",
    "env",
    "features",
    "gym_env",
    "play_out",
    "policy_bot",
    "review",
    "sample_game",
    "sample_games",
    "tournament",
]

# Imported on first use, so that a script that only plays games loads no widget.
_HOMES = {
    "BotError": "study.tournaments",
    "Decision": "bots",
    "Table": "table.widget",
    "analyze": "study.analysis",
    "beliefs": "bots.belief",
    "check": "study.checker",
    "check_answer": "study.course",
    "env": "study.rl",
    "features": "study.toolkit",
    "gym_env": "study.rl",
    "play_out": "study.toolkit",
    "policy_bot": "study.rl",
    "review": "study.reviews",
    "sample_game": "study.toolkit",
    "sample_games": "study.toolkit",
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
