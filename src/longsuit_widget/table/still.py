"""The picture that stands in for a table in a saved or exported notebook, which has no kernel."""

from collections.abc import Sequence

from longsuit_widget.game import picture
from longsuit_widget.table.frame import Frame
from longsuit_widget.table.turns import Turns


def of_table(frame: Frame, turns: Turns | None, names: Sequence[str]) -> str:
    chosen = dict(enumerate(names))
    if turns is None:
        chairs = [
            (n, each) for n, each in enumerate(frame["chairs"]) if each["occupant"] != "empty"
        ]
        return picture.of_seats([chosen.get(n) or each["name"] for n, each in chairs])
    # A picture stays when the screen is passed on, so it shows no hand of a shared one.
    view = turns.view.covered() if turns.shared else turns.view
    hands = [view.hand or n if seat == view.seat else n for seat, n in enumerate(view.counts)]
    turn = None if view.result else turns.match.game.turn
    seats = [chosen.get(seat.chair) or seat.name for seat in turns.seats]
    return picture.of_round(view, hands, turn, seats)
