"""Cards, rules, rounds, matches and records. No widget and no I/O."""

from longsuit_widget.game.cards import Card, Hand, Suit
from longsuit_widget.game.game import Game
from longsuit_widget.game.match import Match
from longsuit_widget.game.moves import Move
from longsuit_widget.game.rules import Rules
from longsuit_widget.game.view import Event, Result, View

__all__ = ["Card", "Event", "Game", "Hand", "Match", "Move", "Result", "Rules", "Suit", "View"]
