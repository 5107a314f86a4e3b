"""Going on from a bookmark changes no result."""

from random import Random

from bots.layouts import some_positions

from longsuit_widget.belief import sight
from longsuit_widget.belief.sight import from_view


def summary(view):
    known = from_view(view)[1]
    slots = [known.slots[seat, :size].tolist() for seat, size in enumerate(known.sizes)]
    habits = [known.draws, known.surprises, known.chosen_suit, known.totals]
    known.slots[:] = 0  # what a caller does to it must not reach the next
    return slots, [habit.tolist() for habit in habits], known.drawn, known.drawable


def test_knowledge_is_the_same_whatever_was_asked_before():
    views = [
        game.view(seat)
        for game in some_positions(Random(3), count=6, share=0.3)
        for seat in range(game.players)
    ]
    in_order = [summary(view) for view in views]
    afresh = []
    for view in views:
        sight._bookmarks.clear()
        afresh.append(summary(view))
    assert in_order == afresh
    assert max(len(view.history) for view in views) > 40
