"""The run of frames that a table sends: each whole in itself, with the events since the last."""

from dataclasses import replace

from longsuit_widget.game import Game, Match
from longsuit_widget.game.moves import Moves
from longsuit_widget.table.frames.rounds import animated, round_frame
from longsuit_widget.table.frames.shapes import (
    BlameData,
    ChairData,
    Frame,
    GamesData,
    LineData,
    OfferData,
    RoundData,
    StandingData,
    StudyData,
    TimelineData,
    WhatIfData,
)
from longsuit_widget.table.play.arrangement import PRESETS, Arrangement, Roster, game_name
from longsuit_widget.table.play.guest_output import public_problem, readable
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
        chairs, guests = arrangement.chairs, self._roster.guests
        return Frame(
            revision=self.revision,
            chairs=[
                ChairData(occupant, self._roster.name(chairs, chair), guest=chair in guests)
                for chair, occupant in enumerate(chairs)
            ],
            game=game_name(arrangement.rules),
            games=GamesData(PRESETS["long-suit"], PRESETS["action"], arrangement.house_rules),
            take_turns=arrangement.take_turns,
            results=self._memory.results,
            level_step=turns.level_step if turns else 0.0,
            notice=self.notice,
            offer=_outline(offer.match) if offer and offer.match else None,
            round=self._round(turns) if turns else None,
            study=self._study(turns),
            awaits_token=self._memory.awaits_token,
            under_voila=self._on_page,
        )

    def _round(self, real: Turns) -> RoundData:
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
        # With a person in play, only the inspector's own switch turns the other hands up.
        face_up = vantage.revealing and turns is real and (turns.watched or vantage.reviewing)
        round_ = 0 if vantage.what_if else vantage.place(real).round
        # A call that failed made no move, so the present takes in one more place.
        before = round_, len(position.moves) + live
        frame = round_frame(
            view,
            deal=self._rounds,
            events_shown=self._events_shown,
            turn=position.turn,
            seats=turns.seats,
            standing=StandingData(
                earlier_scores + so_far.scores, so_far.totals, so_far.dealer, so_far.winners
            ),
            fault=public_problem(turns.fault) if turns.fault and live else None,
            prints=turns.prints.shown(before, revealing=vantage.revealing or whole.over),
            blame=self._blame(turns) if live else None,
            thinking=live and turns.thinking,
            hands=position.hands if face_up else None,
        )
        self._events_shown = frame.event_count
        return frame

    def _blame(self, turns: Turns) -> BlameData | None:
        """Where a guest bot went wrong, for its author. A page's visitors see no source."""
        chair = turns.seats[turns.match.game.turn].chair
        if turns.fault is None or chair not in self._roster.guests or self._on_page:
            return None
        line = turns.fault.line
        shown = line and LineData(line.function, line.number, readable(line.text[:_LONGEST_LINE]))
        return BlameData(self._roster.variables[chair], shown)

    def _study(self, turns: Turns | None) -> StudyData:
        vantage, what_if = self._vantage, self._vantage.what_if
        side_game = (
            WhatIfData(what_if.turns.viewer, what_if.place.at, what_if.retry) if what_if else None
        )
        return StudyData(
            inspector=vantage.inspector,
            hints=vantage.hints,
            reviewing=vantage.reviewing,
            unrated=turns is not None and turns.unrated,
            watching=turns is not None and turns.watched,
            timeline=self._timeline(turns) if turns and not what_if else None,
            what_if=side_game,
        )

    def _timeline(self, turns: Turns) -> TimelineData | None:
        vantage = self._vantage
        if not vantage.has_timeline(turns):
            return None
        return TimelineData(
            *vantage.place(turns),
            rounds=len(turns.match.rounds),
            length=len(vantage.round(turns).moves),
            present=vantage.earlier is None,
            can_step=vantage.can_step(turns),
        )


def _outline(match: Match) -> OfferData:
    return OfferData(game_name(match.rules), match.players, len(match.rounds))
