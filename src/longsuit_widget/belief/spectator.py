"""Following a `View`'s history, event by event, to what can be inferred from it."""

from collections import deque
from copy import copy
from dataclasses import fields
from typing import NamedTuple

from longsuit_widget.belief import knowledge
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.game import Event, Rules, View
from longsuit_widget.game.state import State


class _Start(NamedTuple):
    """All that the knowledge depends on, apart from the events."""

    rules: Rules
    totals: tuple[int, ...]
    sizes: tuple[int, ...]
    stock_size: int


class _Bookmark(NamedTuple):
    start: _Start
    history: tuple[Event, ...]
    known: Knowledge
    stock_size: int


# A bot is shown the same round again and again, a little longer each time. Going on from where it
# stopped gives exactly what starting over would, in a fraction of the time.
_bookmarks: deque[_Bookmark] = deque(maxlen=8)


def knowledge_of(view: View, sight: State) -> Knowledge:
    start, read, known, stock_size = _latest_bookmark(view)
    known = _copied(known)
    for kind, seat, _, top, suit, _, _, returned in view.history[len(read) :]:
        if seat != known.actor:  # a turn has ended once another seat acts
            knowledge.saw_turn_end(known, sight, stock_size)
        if kind == "play":
            knowledge.saw_play(known, seat, top.number, suit.number)
        elif kind == "draw":
            knowledge.saw_draw(known, sight, seat, top.number, suit.number)
        elif kind == "penalty":
            knowledge.saw_penalty(known, sight, seat)
        elif kind == "pass":
            knowledge.saw_pass(known, seat, top.number, suit.number)
        elif kind == "reshuffle":
            knowledge.saw_reshuffle(known, returned.mask)
        stock_size += len(returned) - (kind in ("draw", "penalty"))
    _bookmarks.append(_Bookmark(start, view.history, _copied(known), stock_size))

    # Off its turn, the viewer cannot tell whether the last seat to draw has finished.
    if view.legal_moves and known.actor != view.seat:
        knowledge.saw_turn_end(known, sight, stock_size)
    return known


def _latest_bookmark(view: View) -> _Bookmark:
    start = _start_of(view)
    for bookmark in reversed(_bookmarks.copy()):  # another thread may add one meanwhile
        if bookmark.start == start and bookmark.history == view.history[: len(bookmark.history)]:
            return bookmark
    known = Knowledge(target=view.rules.target or 0)
    known.totals[: len(view.totals)] = view.totals
    for seat, size in enumerate(start.sizes):
        knowledge.saw_deal(known, seat, size)
    return _Bookmark(start, (), known, start.stock_size)


def _start_of(view: View) -> _Start:
    sizes, stock_size = list(view.counts), view.stock_size
    for event in view.history:
        drew = event.kind in ("draw", "penalty")
        sizes[event.seat] += (event.kind == "play") - drew
        stock_size += drew - len(event.returned)
    return _Start(view.rules, view.totals, tuple(sizes), stock_size)


def _copied(known: Knowledge) -> Knowledge:
    return Knowledge(*(copy(getattr(known, field.name)) for field in fields(known)))
