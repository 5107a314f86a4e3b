"""What each request from a screen does to the shared game and to that screen's connection."""

from dataclasses import replace

from longsuit_widget.table import messages
from longsuit_widget.table.messages import RefusalError
from longsuit_widget.table.play.connection import Connection
from longsuit_widget.table.play.shared import SharedGame


def apply(
    shared: SharedGame, connection: Connection, message: messages.Action | messages.Look
) -> bool:
    """Do what a person asks. `False` if it answers a frame that the table has left behind."""
    timeless = isinstance(message, messages.Show | messages.Seek)
    if not timeless and message.revision != connection.sent.revision:
        return False
    if isinstance(message, messages.Look | messages.Seat | messages.Computers):
        try:
            _look_or_reseat(shared, connection, message)
        except ValueError as error:  # These name no card, so they are fit to be shown.
            raise RefusalError(str(error)) from None
    else:
        _act(shared, connection, message)
    return True


def _look_or_reseat(
    shared: SharedGame,
    connection: Connection,
    message: messages.Look | messages.Seat | messages.Computers,
) -> None:
    turns = shared.turns
    match message:
        case messages.Show() if message.what != "review":
            connection.switch(turns, message.what, message.on)
        case messages.Show(on=True):
            connection.open_review(turns)
        case messages.Show():
            connection.close_review()
        case messages.Seek() if turns:
            last = turns.match.rounds[message.round : message.round + 1]
            at = min([message.at, *(len(game.moves) for game in last)])
            connection.seek(turns, message.round, at)
        case messages.Step() if turns and connection.can_step(turns):
            connection.step(turns)
        case messages.Branch() if turns:
            connection.branch(turns, shared.computers, message.at, retry=message.retry)
        case messages.Back() if connection.what_if:
            connection.close_what_if()
        case messages.Computers() if shared.between_games:
            shared.arrangement = shared.arrangement.with_computers(message.count)
        case messages.Seat(chair=0) if shared.between_games:
            raise RefusalError("A game needs you and at least one other player.")
        case messages.Seat() if shared.between_games:
            shared.arrangement = shared.arrangement.with_occupant(message.chair, message.occupant)
        case _:
            raise RefusalError("That cannot be done now.")


def _act(shared: SharedGame, connection: Connection, action: messages.Action) -> None:
    turns, saves = shared.turns, shared.saves
    # An earlier position can be looked at, but not played in.
    live = connection.playing(turns) if turns and connection.is_live(turns) else None
    legal = connection.view(turns, live.match.game).legal_moves if turns and live else ()
    match action:
        case messages.Play() if live and action.move in legal:
            live.play(action.move, called=action.called)
        case messages.Uncover() if turns:
            turns.uncover()
        case messages.Recover() if live and (live.fault or live.thinking):
            live.recover(action.how)
        case messages.Next() | messages.Deal() if connection.what_if:
            raise RefusalError("Go back to the real game first.")
        case messages.Next() if turns and turns.match.game.over and not shared.between_games:
            turns.match.next_round()
        case messages.Deal() if shared.between_games or (turns and turns.watched):
            _deal(shared, connection, watch=action.watch)
        case messages.Choose():
            try:
                arrangement = shared.arrangement.with_rules(action.rules)
            except ValueError as error:
                raise RefusalError(f"{error} Seat fewer players, or deal fewer cards.") from None
            shared.arrangement = replace(arrangement, take_turns=action.take_turns)
            if turns and turns.match.rules != arrangement.rules:
                _deal(shared, connection, watch=turns.watched)
        case messages.Leave() if "person" in shared.arrangement.chairs:
            shared.leave()
            saves.read_other_games()
        case messages.Resume() if offer := shared.offer:
            shared.restore(saves.take_offer() or offer)
        case messages.Discard() if turns is None:
            saves.discard_offer()
        case _:
            raise RefusalError("That cannot be done now.")


def _deal(shared: SharedGame, connection: Connection, *, watch: bool) -> None:
    shared.deal(watch=watch)
    if watch:
        connection.follow(shared)
        connection.switch(shared.turns, "inspector", on=True)
