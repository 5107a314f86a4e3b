"""A double tap or a held key never does two things, and any other quick press acts at once.

The page's clock stands still, so a second press is a quick one however busy the machine is.
"""

import pytest
from browser.positions import CHOICES, NOTHING_PLAYS, position, table
from playwright.sync_api import expect
from servers import wait_until

# Every card plays, so that a stray press anywhere on a hand would make a move.
HEARTS = position(["2H 3H 4H 6H 7H", "9H 10H JH QH KH"], "5H", "KC QC", seed=1)
ROUND_TO_WIN = position(["7H", "2C KD 4S"], "5H", "9C 4D", "Rules.action()", seed=1)

RECORD_REQUESTS = r"""window.requests = [];
const {send} = WebSocket.prototype;
WebSocket.prototype.send = function (data) {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    const type = text.match(/"type":"(\w+)","id"/)?.[1];
    if (type && type !== "ping") requests.push(type);
    send.call(this, data);
};"""


@pytest.fixture
def frozen(visit, new_browser):
    def open_table(code, **options):
        tab = new_browser(has_touch=True, reduced_motion="reduce", **options).new_page()
        tab.clock.install()
        page = visit(code, tab)
        page.wait_for_choice()
        page.stop_the_clock()
        tab.evaluate(RECORD_REQUESTS + "0")
        return page

    return open_table


def requests(page):
    """What the table has asked of Python since the last look."""
    return page.page.evaluate("requests.splice(0)")


def tap_twice(page, control, effect):
    """The second tap lands a little way off, 300 ms after the first has had its effect."""
    page.page.clock.run_for(500)
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.page.touchscreen.tap(x, y)
    effect.wait_for()
    page.page.clock.run_for(300)
    page.page.touchscreen.tap(x + 9, y - 9)
    return requests(page)


def test_a_double_tap_on_the_curtain_or_a_card_plays_nothing_unseen(frozen):
    page = frozen(table(HEARTS, people=2))
    assert tap_twice(page, page.button("Show my hand"), page.playable.first) == ["uncover"]
    assert tap_twice(page, page.button("6 of hearts"), page.button("Show my hand")) == ["play"]


def test_a_double_tap_on_the_stock_an_eight_or_a_panel_does_one_thing(frozen):
    page = frozen(table(NOTHING_PLAYS))
    my_turn_again = page.status.filter(has_text="played").filter(has_text="Nothing plays")
    assert tap_twice(page, page.button("Draw a card"), my_turn_again) == ["play"]

    page = frozen(table(CHOICES))
    assert tap_twice(page, page.button("8 of spades"), page.button("Clubs")) == []
    expect(page.button("Clubs")).to_be_visible()
    page.press("Escape")
    assert tap_twice(page, page.button("Settings"), page.panel) == []
    page.button("New game").click()
    assert tap_twice(page, page.button("End it"), page.button("Tap here to play")) == ["leave"]
    assert tap_twice(page, page.button("Names"), page.panel) == []
    expect(page.panel.get_by_label("Your name")).to_be_focused()
    assert tap_twice(page, page.button("Done"), page.root.locator(".ls-board:not([inert])")) == []
    expect(page.panel).to_be_hidden()


def test_a_double_press_plays_one_of_a_rank_and_a_tap_beside_it_plays_the_next(frozen):
    sevens = position(["7S 7H 7C 7D", "2C 3C"], "5S", None, "Rules(same_rank=True)", seed=1)
    page = frozen(table(sevens))
    assert tap_twice(page, page.button("7 of spades"), page.button("Done")) == ["play"]
    # The hand has closed up, so its next card is half a card's strip from the first tap.
    box = page.button("7 of hearts").bounding_box()
    page.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert requests(page) == ["play"]
    expect(page.playable).to_have_count(2)
    page.button("7 of clubs").focus()
    page.page.keyboard.press("Enter")
    expect(page.playable).to_have_count(1)
    page.page.keyboard.press("Enter")
    assert requests(page) == ["play"]


def test_enter_twice_or_held_passes_one_screen(frozen):
    page = frozen(table(HEARTS, people=2))
    keyboard, clock = page.page.keyboard, page.page.clock
    keyboard.press("Enter")
    page.playable.first.wait_for()
    clock.run_for(500)
    # The first only shows the ring, so the second may follow at once.
    keyboard.press("Enter")
    keyboard.down("Enter")
    page.button("Show my hand").wait_for()
    assert requests(page) == ["uncover", "play"]
    clock.run_for(300)
    keyboard.up("Enter")
    keyboard.down("Enter")
    clock.run_for(1000)
    keyboard.down("Enter")  # held
    assert requests(page) == []
    keyboard.up("Enter")
    keyboard.press("Enter")
    assert requests(page) == ["uncover"]


def test_a_result_that_comes_late_is_not_skipped(frozen):
    page = frozen(table(ROUND_TO_WIN, speed="relaxed"))
    page.press("Enter", "Enter")
    wait_until(lambda: page.trait("frame")["round"]["result"], "Python's answer")
    while not page.button("Next round").count():
        page.page.clock.run_for(200)
    page.page.keyboard.press("Enter")
    assert requests(page) == ["play"]
    page.page.clock.run_for(500)
    page.page.keyboard.press("Enter")
    assert requests(page) == ["next"]


def test_other_presses_need_no_pause(frozen):
    page = frozen(table(CHOICES))
    keyboard = page.page.keyboard
    keyboard.down("n")
    keyboard.down("n")  # held
    keyboard.type("Anna")
    expect(page.panel.get_by_label("Your name")).to_have_value("Anna")
    keyboard.press("Enter")
    requests(page)
    page.button("8 of spades").tap(force=True)
    page.button("Hearts").tap(force=True)
    assert requests(page) == ["play"]
