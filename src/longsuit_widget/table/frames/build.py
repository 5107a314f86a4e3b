"""Build a screen's next frame, which is a function of the shared game and its connection."""

from longsuit_widget.game import Match
from longsuit_widget.table.frames.rounds import round_of
from longsuit_widget.table.frames.shapes import (
    ChairData,
    Frame,
    GamesData,
    OfferData,
    StudyData,
    TimelineData,
    WhatIfData,
)
from longsuit_widget.table.play.arrangement import PRESETS, game_name, most_players
from longsuit_widget.table.play.connection import Connection, Sent
from longsuit_widget.table.play.modes import InReview, without_what_if
from longsuit_widget.table.play.shared import SharedGame
from longsuit_widget.table.play.turns import Turns


def frame_of(shared: SharedGame, connection: Connection) -> Frame:
    """It is whole in itself, and has the events since the connection's last."""
    arrangement, turns, saves = shared.arrangement, shared.turns, shared.saves
    chairs, roster = arrangement.chairs, shared.computers.roster
    saved = shared.offer.match if shared.offer else None
    return Frame(
        revision=connection.sent.revision + 1,
        chairs=[
            ChairData(occupant, roster.name(chairs, chair), guest=chair in roster.guests)
            for chair, occupant in enumerate(chairs)
        ],
        most_players=most_players(arrangement.rules),
        game=game_name(arrangement.rules),
        games=GamesData(arrangement.house_rules, *PRESETS.values()),
        take_turns=arrangement.take_turns,
        results=saves.results,
        level_step=turns.level_step if turns else 0.0,
        notice=saves.notice,
        offer=_outline(saved) if saved else None,
        round=round_of(shared, turns, connection) if turns else None,
        study=_study(turns, connection),
        awaits_token=saves.awaits_token,
        under_voila=shared.on_page,
    )


def sent_after(frame: Frame, shared: SharedGame, connection: Connection) -> Sent:
    if not (frame.round and shared.turns):
        return connection.sent._replace(revision=frame.revision, notice=frame.notice)
    game = connection.round(shared.turns)
    return Sent(frame.revision, frame.notice, frame.round.deal, game, frame.round.event_count)


def _study(turns: Turns | None, connection: Connection) -> StudyData:
    mode, what_if = connection.mode, connection.what_if
    side = WhatIfData(what_if.turns.viewer, what_if.place.at, what_if.retry) if what_if else None
    return StudyData(
        inspector=mode.aids.inspector,
        hints=mode.aids.hints,
        reviewing=isinstance(without_what_if(mode), InReview),
        unrated=turns is not None and turns.unrated,
        watching=turns is not None and turns.watched,
        timeline=_timeline(turns, connection) if turns and not what_if else None,
        what_if=side,
    )


def _timeline(turns: Turns, connection: Connection) -> TimelineData | None:
    if not connection.has_timeline(turns):
        return None
    return TimelineData(
        *connection.place(turns),
        rounds=len(turns.match.rounds),
        length=len(connection.round(turns).moves),
        present=connection.is_live(turns),
        can_step=connection.can_step(turns),
    )


def _outline(match: Match) -> OfferData:
    return OfferData(game_name(match.rules), match.players, len(match.rounds))
