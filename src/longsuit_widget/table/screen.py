"""The run of frames that a table sends: each whole in itself, with the events since the last."""

from dataclasses import asdict

from longsuit_widget.game import Match, View
from longsuit_widget.table.arrangement import PRESETS, Arrangement, Roster, game_name
from longsuit_widget.table.frame import Frame, Standing, animated, round_frame
from longsuit_widget.table.memory import Memory
from longsuit_widget.table.turns import Turns


class Screen:
    def __init__(self, roster: Roster, memory: Memory) -> None:
        self.revision = 0
        self.notice: str | None = None
        self._roster = roster
        self._memory = memory
        self._rounds = 0
        self._events_shown = 0

    def start_round(self, view: View) -> None:
        """What has already happened in this round is not animated."""
        self._rounds += 1
        self._events_shown = len(animated(view))

    def next_frame(self, arrangement: Arrangement, turns: Turns | None) -> Frame:
        self.revision += 1
        self.notice = self._memory.notice
        offer = self._memory.offer
        games = {**PRESETS, "house": arrangement.house_rules}
        return {
            "revision": self.revision,
            "chairs": [
                {
                    "occupant": occupant,
                    "name": self._roster.name(arrangement.chairs, chair),
                    "guest": chair in self._roster.guests,
                }
                for chair, occupant in enumerate(arrangement.chairs)
            ],
            "game": game_name(arrangement.rules),
            "games": {name: rules and asdict(rules) for name, rules in games.items()},
            "takeTurns": arrangement.take_turns,
            "results": self._memory.results,
            "levelStep": turns.level_step if turns else 0.0,
            "notice": self.notice,
            "offer": offer and offer.match and _outline(offer.match),
            "round": turns and self._round(turns),
            "awaitsToken": self._memory.awaits_token,
        }

    def _round(self, turns: Turns) -> Frame:
        match = turns.match
        frame = round_frame(
            turns.view,
            deal=self._rounds,
            events_shown=self._events_shown,
            turn=match.game.turn,
            seats=turns.seats,
            standing=Standing(match.scores, match.totals, match.dealer, match.winners),
            fault=str(turns.fault) if turns.fault else None,
        )
        self._events_shown = frame["eventCount"]
        return frame


def _outline(match: Match) -> Frame:
    return {"game": game_name(match.rules), "players": match.players, "round": len(match.rounds)}
