"""What each of a person's requests does to the sitting."""

from dataclasses import replace

from longsuit_widget.table import messages
from longsuit_widget.table.messages import RefusalError
from longsuit_widget.table.sitting import Sitting


def perform(sitting: Sitting, action: messages.Action) -> None:
    """Do what a person asks, unless the table has changed since they saw it."""
    sitting.catch_up()
    if action.revision == sitting.screen.revision:
        with sitting.changing():
            _apply(sitting, action)


def _apply(sitting: Sitting, action: messages.Action) -> None:
    turns, memory = sitting.turns, sitting.memory
    between_games = turns is None or turns.match.over
    match action:
        case messages.Play() if turns and action.move in turns.view.legal_moves:
            turns.play(action.move)
        case messages.Uncover() if turns:
            turns.uncover()
        case messages.Recover() if turns and turns.fault:
            turns.recover(action.how)
        case messages.Next() if turns and turns.match.game.over and not between_games:
            turns.match.next_round()
        case messages.Deal() if between_games:
            sitting.deal()
        case messages.Seat() | messages.Computers() if between_games:
            _reseat(sitting, action)
        case messages.Choose():
            arrangement = sitting.arrangement.with_rules(action.rules)
            sitting.arrangement = replace(arrangement, take_turns=action.take_turns)
            if turns and turns.match.rules != arrangement.rules:
                sitting.deal()
        case messages.Leave():
            sitting.turns = None
            memory.look_for_offer()
        case messages.Resume() if turns is None and memory.offer:
            sitting.restore(memory.take_offer())
        case messages.Discard() if turns is None:
            memory.discard_offer()
        case _:
            raise RefusalError("That cannot be done now.")


def _reseat(sitting: Sitting, action: messages.Seat | messages.Computers) -> None:
    try:
        if isinstance(action, messages.Seat):
            sitting.arrangement = sitting.arrangement.with_occupant(action.chair, action.occupant)
        else:
            sitting.arrangement = sitting.arrangement.with_computers(action.count)
    except ValueError as error:
        raise RefusalError(str(error)) from None
