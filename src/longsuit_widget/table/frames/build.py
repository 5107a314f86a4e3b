"""Build a screen's next frame, which is a function of the shared game and its connection."""

from longsuit_widget.game import Match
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
from longsuit_widget.table.play.arrangement import PRESETS, game_name
from longsuit_widget.table.play.connection import Connection, Sent
from longsuit_widget.table.play.guest_output import public_problem, readable
from longsuit_widget.table.play.modes import InReview, reveals, without_what_if
from longsuit_widget.table.play.shared import SharedGame
from longsuit_widget.table.play.turns import Turns

_LONGEST_LINE = 200


def frame_of(shared: SharedGame, connection: Connection) -> Frame:
    """It is whole in itself, and has the events since the connection's last."""
    arrangement, turns, saves = shared.arrangement, shared.turns, shared.saves
    chairs, roster = arrangement.chairs, shared.computers.roster
    offer = saves.offer_during(turns.match if turns else None)
    return Frame(
        revision=connection.sent.revision + 1,
        chairs=[
            ChairData(occupant, roster.name(chairs, chair), guest=chair in roster.guests)
            for chair, occupant in enumerate(chairs)
        ],
        game=game_name(arrangement.rules),
        games=GamesData(PRESETS["long-suit"], PRESETS["action"], arrangement.house_rules),
        take_turns=arrangement.take_turns,
        results=saves.results,
        level_step=turns.level_step if turns else 0.0,
        notice=saves.notice,
        offer=_outline(offer.match) if offer and offer.match else None,
        round=_round(shared, turns, connection) if turns else None,
        study=_study(turns, connection),
        awaits_token=saves.awaits_token,
        under_voila=shared.on_page,
    )


def sent_after(frame: Frame, shared: SharedGame, connection: Connection) -> Sent:
    if not (frame.round and shared.turns):
        return connection.sent._replace(revision=frame.revision, notice=frame.notice)
    game = connection.round(shared.turns)
    return Sent(frame.revision, frame.notice, frame.round.deal, game, frame.round.event_count)


def _round(shared: SharedGame, real: Turns, connection: Connection) -> RoundData:
    mode, sent, place = connection.mode, connection.sent, connection.place(real)
    turns, live = connection.playing(real), connection.is_live(real)
    whole, position = connection.round(real), connection.position(real)
    view, so_far = connection.view(real, position), Match.from_game(position)
    events_shown = sent.events if whole is sent.round else None
    # With a person in play, only the inspector's own switch turns the other hands up.
    face_up = isinstance(mode, InReview) or (turns.watched and reveals(mode))
    # A call that failed made no move, so the present takes in one more place.
    before = (place.round if turns is real else 0), len(position.moves) + live
    scores = real.match.scores[: place.round] + so_far.scores
    return round_frame(
        view,
        deal=sent.deal + (whole is not sent.round),
        events_shown=len(animated(view)) if events_shown is None else events_shown,
        turn=position.turn,
        seats=turns.seats,
        standing=StandingData(scores, so_far.totals, so_far.dealer, so_far.winners),
        fault=public_problem(turns.fault) if turns.fault and live else None,
        prints=turns.prints.shown(before, revealing=reveals(mode) or whole.over),
        blame=_blame(shared, turns) if live else None,
        thinking=live and turns.thinking,
        hands=position.hands if face_up else None,
    )


def _blame(shared: SharedGame, turns: Turns) -> BlameData | None:
    """Where a guest bot went wrong, for its author. A page's visitors see no source."""
    chair, roster = turns.seats[turns.match.game.turn].chair, shared.computers.roster
    if turns.fault is None or chair not in roster.guests or shared.on_page:
        return None
    line = turns.fault.line
    shown = line and LineData(line.function, line.number, readable(line.text[:_LONGEST_LINE]))
    return BlameData(roster.variables[chair], shown)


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
