"""Who gets a place, on a clock that the tests move."""

import pytest

from longsuit_widget.hosts.server.admission import Admission, Limits

LIMITS = Limits(visitors=2)


class Door(Admission):
    def __init__(self):
        self.now, self.ended = 0.0, []
        super().__init__(LIMITS, self.ended.append, lambda: self.now)

    def enter(self, visitor, stage="connected"):
        assert self.ask(visitor) == 0
        visit = self.admit(visitor)
        self.hear(visit, stage)
        return visit

    def after(self, seconds):
        self.now += seconds
        self.sweep()


@pytest.fixture
def door():
    return Door()


def test_the_line_is_in_order_of_arrival(door):
    ann, _ = door.enter("ann"), door.enter("bo")
    assert [door.ask(who) for who in ["cy", "di", "cy"]] == [1, 2, 1]
    door.end(ann)
    assert [door.ask(who) for who in ["ed", "di", "cy"]] == [2, 1, 0]
    door.enter("cy")
    assert [door.ask(who) for who in ["di", "ed"]] == [1, 2]


def test_whoever_stops_asking_leaves_the_line(door):
    door.enter("ann"), door.enter("bo"), door.ask("cy")
    door.after(LIMITS.waiting - 1)
    assert door.ask("di") == 2
    door.after(2)
    assert door.ask("di") == 1


@pytest.mark.parametrize("goodbye_first", [True, False])
def test_a_reload_keeps_its_place_from_those_who_wait(door, goodbye_first):
    ann, _ = door.enter("ann"), door.enter("bo")
    if goodbye_first:
        door.end(ann, keep_place=LIMITS.reloading)
    assert door.ask("cy") == 1
    door.enter("ann")
    door.end(ann, keep_place=LIMITS.reloading)
    door.after(LIMITS.reloading + 1)
    assert (door.ask("cy"), door.ended) == (1, [ann])


def test_a_kept_place_is_soon_given_up(door):
    ann, _ = door.enter("ann"), door.enter("bo")
    door.end(ann, keep_place=LIMITS.reloading)
    door.after(LIMITS.reloading + 1)
    assert door.ask("cy") == 0


def test_one_browser_has_one_place_and_only_so_many_pages(door):
    pages = [door.enter("ann") for _ in range(LIMITS.pages)]
    door.enter("bo")
    door.after(1)
    door.hear(pages[2], "disconnected")
    door.hear(pages[0], "connected")
    door.enter("ann"), door.enter("ann")
    assert door.ended == [pages[2], pages[1]]


@pytest.mark.parametrize(
    ("stage", "seconds"), [("loading", 90), ("disconnected", 600), ("connected", 3600)]
)
def test_a_page_that_is_not_heard_from_is_ended(door, stage, seconds):
    silent, pinging = door.enter("ann", stage), door.enter("bo")
    door.after(seconds - 1)
    assert door.ended == []
    door.hear(pinging, "connected")
    door.after(2)
    assert door.ended == [silent]
    assert not door.was_displaced("ann")


def test_a_kernel_may_wait_its_turn_to_start_for_any_time(door):
    door.enter("ann", "starting")
    door.after(LIMITS.connected + 1)
    assert door.ended == []


def test_a_forgotten_page_gives_way_but_only_to_someone(door):
    forgotten, played = door.enter("ann"), door.enter("bo")
    other_tab = door.enter("bo")
    door.after(LIMITS.idle + 1)
    door.hear(forgotten, "connected")
    door.hear(played, "connected", tap=True)
    assert (door.ask("cy"), door.ask("di"), door.ended) == (0, 1, [])
    door.enter("cy")
    assert (door.ended, door.ask("di")) == ([forgotten], 1)
    assert other_tab.id in door.visits
    assert [door.was_displaced(who) for who in ["ann", "ann", "bo"]] == [True, False, False]


def test_the_longest_idle_gives_way_first(door):
    ann, bo = door.enter("ann"), door.enter("bo")
    door.after(1)
    door.hear(ann, "connected", tap=True)
    door.after(LIMITS.idle + 1)
    door.enter("cy")
    assert door.ended == [bo]
