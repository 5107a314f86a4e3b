"""The picture that stands in for a table in a saved or exported notebook, which has no kernel."""

from base64 import b64encode
from collections.abc import Sequence

from longsuit_widget.game import picture
from longsuit_widget.game.view import picture_of
from longsuit_widget.hosts import browsers
from longsuit_widget.hosts.notebook import cells
from longsuit_widget.table.play.arrangement import taken
from longsuit_widget.table.play.shared import SharedGame

# Whoever reads this has no live table, and nothing of ours may be running to find out why: the
# page is an export, or has no kernel, or was opened before anywidget was installed.
_CAPTION = (
    "This is a picture. To play, run the cell in Jupyter. If you have just installed Long Suit, "
    f"save the notebook and reload the page first.<br><small>{browsers.NEEDED}</small>"
)


def of_table(shared: SharedGame, names: Sequence[str]) -> str:
    chosen = dict(enumerate(names))
    if (turns := shared.turns) is None:
        chairs, roster = shared.arrangement.chairs, shared.computers.roster
        return picture.of_seats([chosen.get(n) or roster.name(chairs, n) for n in taken(chairs)])
    # A picture stays when the screen is passed on, so it shows no hand of a shared one.
    view = turns.match.view(turns.viewer)
    view = view.covered() if turns.shared else view
    hands = [view.hand or n if seat == view.seat else n for seat, n in enumerate(view.counts)]
    turn = None if view.result else turns.match.game.turn
    seats = [chosen.get(seat.chair) or seat.name for seat in turns.seats]
    return picture_of(view, hands, turn, seats)


def show(svg: str, table_id: str) -> None:
    """Give the picture an output of its own, which a live view of that table hides.

    In the widget's output it would lose to the widget, even to one that cannot be shown.
    """
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    # JupyterLab shows no SVG output of a notebook that is not trusted, but it does show this.
    image = f'<img alt="A table of Long Suit" src="{source}">'
    html = f'<div class="ls-still-{table_id}">{image}<p>{_CAPTION}</p></div>'
    cells.publish({"text/html": html, "image/svg+xml": svg, "text/plain": ""}, display_id=table_id)


def remove(table_id: str) -> None:
    cells.publish({"text/plain": ""}, display_id=table_id, update=True)
