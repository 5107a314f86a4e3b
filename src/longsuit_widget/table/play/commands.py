"""What each of a person's requests does to the sitting."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from longsuit_widget.table import messages
from longsuit_widget.table.core import Sitting
from longsuit_widget.table.messages import RefusalError


def perform(sitting: Sitting, message: messages.Action | messages.Look) -> None:
    """Do what a person asks, unless it answers a frame that the table has left behind."""
    sitting.catch_up()
    timeless = isinstance(message, messages.Show | messages.Seek)
    if timeless or message.revision == sitting.screen.revision:
        with sitting.changing():
            if isinstance(message, messages.Look):
                _look(sitting, message)
            else:
                _apply(sitting, message)


def _look(sitting: Sitting, message: messages.Look) -> None:
    turns, vantage = sitting.turns, sitting.vantage
    with _refusing():
        match message:
            case messages.Show():
                vantage.show(turns, message.what, message.on)
            case messages.Seek() if turns:
                last = turns.match.rounds[message.round : message.round + 1]
                at = min([message.at, *(len(game.moves) for game in last)])
                vantage.seek(turns, message.round, at)
            case messages.Step() if turns and vantage.can_step(turns):
                vantage.step(turns)
            case messages.Branch() if turns:
                vantage.branch(turns, sitting.computers, message.at, retry=message.retry)
            case messages.Back() if vantage.what_if:
                vantage.go_back()
            case _:
                raise RefusalError("That cannot be done now.")


def _apply(sitting: Sitting, action: messages.Action) -> None:
    turns, memory, vantage = sitting.turns, sitting.memory, sitting.vantage
    between_games = turns is None or turns.match.over
    offer = memory.offer_during(turns.match if turns else None)
    # An earlier position can be looked at, but not played in.
    live = sitting.playing if vantage.what_if or not vantage.earlier else None
    match action:
        case messages.Play() if live and not live.watched and action.move in live.view.legal_moves:
            live.play(action.move)
        case messages.Uncover() if turns:
            turns.uncover()
        case messages.Recover() if live and (live.fault or live.thinking):
            live.recover(action.how)
        case messages.Next() | messages.Deal() if vantage.what_if:
            raise RefusalError("Go back to the real game first.")
        case messages.Next() if turns and turns.match.game.over and not between_games:
            turns.match.next_round()
        case messages.Deal() if between_games or (turns and turns.watched):
            sitting.deal(watch=action.watch)
        case messages.Seat() | messages.Computers() if between_games:
            _reseat(sitting, action)
        case messages.Choose():
            arrangement = sitting.arrangement.with_rules(action.rules)
            sitting.arrangement = replace(arrangement, take_turns=action.take_turns)
            if turns and turns.match.rules != arrangement.rules:
                sitting.deal(watch=turns.watched)
        case messages.Leave() if "person" in sitting.arrangement.chairs:
            sitting.leave()
            memory.read_other_games()
        case messages.Resume() if offer:
            sitting.restore(memory.take_offer())
        case messages.Discard() if turns is None:
            memory.discard_offer()
        case _:
            raise RefusalError("That cannot be done now.")


def _reseat(sitting: Sitting, action: messages.Seat | messages.Computers) -> None:
    with _refusing():
        if isinstance(action, messages.Computers):
            sitting.arrangement = sitting.arrangement.with_computers(action.count)
        elif action.chair == 0:
            raise RefusalError("A game needs you and at least one other player.")
        else:
            sitting.arrangement = sitting.arrangement.with_occupant(action.chair, action.occupant)


@contextmanager
def _refusing() -> Iterator[None]:
    """These errors name no card, so they are fit to be shown."""
    try:
        yield
    except ValueError as error:
        raise RefusalError(str(error)) from None
