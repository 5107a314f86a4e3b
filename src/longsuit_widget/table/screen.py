"""The run of frames that a table sends: each whole in itself, with the events since the last."""

from dataclasses import asdict, replace

from longsuit_widget.course.checker.lines import line_that_raised
from longsuit_widget.game import Game, Match
from longsuit_widget.game.moves import Moves
from longsuit_widget.table.faults import readable
from longsuit_widget.table.frame import Frame, Standing, animated, codes, round_frame
from longsuit_widget.table.play.arrangement import PRESETS, Arrangement, Roster, game_name
from longsuit_widget.table.play.modes import Vantage
from longsuit_widget.table.play.turns import Turns
from longsuit_widget.table.saves.saves import Saves

_LONGEST_LINE = 200


class Screen:
    def __init__(self, roster: Roster, memory: Saves, vantage: Vantage, *, on_page: bool) -> None:
        self.revision = 0
        self.notice: str | None = None
        self._on_page = on_page
        self._roster = roster
        self._memory = memory
        self._vantage = vantage
        self._round_shown: Game | None = None
        self._rounds = 0
        self._events_shown = 0

    def next_frame(self, arrangement: Arrangement, turns: Turns | None) -> Frame:
        self.revision += 1
        self.notice = self._memory.notice
        offer = self._memory.offer_during(turns.match if turns else None)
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
            "study": self._study(turns),
            "awaitsToken": self._memory.awaits_token,
            "underVoila": self._on_page,
        }

    def _round(self, real: Turns) -> Frame:
        vantage = self._vantage
        turns = vantage.what_if.turns if vantage.what_if else real
        whole, position = vantage.round(real), vantage.position(real)
        live = position is turns.match.game
        view = position.view(turns.viewer)
        if turns.covered and not (vantage.reviewing and whole.over):
            view = view.covered()
        if turns.watched or not live:
            view = replace(view, legal_moves=Moves())

        if whole is not self._round_shown or vantage.jumped:
            self._rounds += whole is not self._round_shown
            self._events_shown = len(animated(view))
        self._round_shown, vantage.jumped = whole, False
        so_far = Match.from_game(position)
        earlier_scores = real.match.scores[: vantage.place(real).round]
        frame = round_frame(
            view,
            deal=self._rounds,
            events_shown=self._events_shown,
            turn=position.turn,
            seats=turns.seats,
            standing=Standing(
                earlier_scores + so_far.scores, so_far.totals, so_far.dealer, so_far.winners
            ),
            fault=str(turns.fault) if turns.fault and live else None,
        )
        self._events_shown = frame["eventCount"]
        # With a person in play, only the inspector's own switch turns the other hands up.
        face_up = vantage.revealing and turns is real and (turns.watched or vantage.reviewing)
        round_ = 0 if vantage.what_if else vantage.place(real).round
        # A call that failed made no move, so the present takes in one more place.
        before = round_, len(position.moves) + live
        return frame | {
            "prints": turns.prints.shown(before, revealing=vantage.revealing or whole.over),
            "blame": self._blame(turns) if live else None,
            "thinking": live and turns.thinking,
            "hands": [codes(hand) for hand in position.hands] if face_up else None,
        }

    def _blame(self, turns: Turns) -> Frame | None:
        """Where a guest bot went wrong, for its author. A page's visitors see no source."""
        chair = turns.seats[turns.match.game.turn].chair
        error = turns.fault and turns.fault.__cause__
        if error is None or chair not in self._roster.guests or self._on_page:
            return None
        line = line_that_raised(error)
        return {
            "variable": self._roster.variables[chair],
            "line": line and line._replace(text=readable(line.text[:_LONGEST_LINE]))._asdict(),
        }

    def _study(self, turns: Turns | None) -> Frame:
        vantage, what_if = self._vantage, self._vantage.what_if
        return {
            "inspector": vantage.inspector,
            "hints": vantage.hints,
            "reviewing": vantage.reviewing,
            "unrated": turns is not None and turns.unrated,
            "watching": turns is not None and turns.watched,
            "timeline": self._timeline(turns) if turns and not what_if else None,
            "whatIf": what_if
            and {"seat": what_if.turns.viewer, "at": what_if.place.at, "retry": what_if.retry},
        }

    def _timeline(self, turns: Turns) -> Frame | None:
        vantage = self._vantage
        if not vantage.has_timeline(turns):
            return None
        return vantage.place(turns)._asdict() | {
            "rounds": len(turns.match.rounds),
            "length": len(vantage.round(turns).moves),
            "present": vantage.earlier is None,
            "canStep": vantage.can_step(turns),
        }


def _outline(match: Match) -> Frame:
    return {"game": game_name(match.rules), "players": match.players, "round": len(match.rounds)}
