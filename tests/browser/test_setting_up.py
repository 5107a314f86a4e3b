"""The lobby and the panels: seats, names and house rules."""

import re

from browser.positions import CHOICES, table
from playwright.sync_api import expect

ODD_NAMES = ["<b>é</b>", "👩‍👩‍👧 🎉", "ليلى بنت عبد الله", "W" * 200]


def test_seats_are_added_and_removed_and_the_felt_deals(visit):
    page = visit(table(seed=3))
    page.request("Remove Milo")
    expect(page.button("Remove Juno")).to_be_hidden()
    for name in ("Milo", "Pip"):
        page.button("Tap to add").first.click()
        expect(page.button(f"Remove {name}")).to_be_visible()
    page.request("Remove Juno")
    page.request("Computer: give Pip’s seat to a person")
    page.page.mouse.click(10, 400)
    expect(page.button("Show my hand")).to_be_visible()
    expect(page.seats).to_contain_text(["Player 1", "Milo", "Player 4"])


def test_no_panel_disturbs_the_game_and_house_rules_ask_before_they_end_it(visit):
    page = visit(table(CHOICES))
    keyboard = page.page.keyboard
    before = page.position()
    keyboard.press("ArrowRight")
    keyboard.press("n")
    keyboard.type("Dan k1234 hi")
    keyboard.press("ArrowLeft")
    keyboard.press("Enter")
    expect(page.seats.first).to_contain_text("Dan k1234 hi")
    expect(page.button("8 of spades")).to_be_focused()
    assert page.position()[:3] == before[:3]
    before = page.position()

    def propose():
        page.button("Settings").click()
        page.button("House rules").click()
        page.panel.get_by_label("Cards each").select_option("9")
        page.panel.get_by_label("The next player is skipped").select_option("Queens")
        page.panel.get_by_label("A scored match").check()
        page.panel.get_by_label("Ending score").fill("55")
        page.button("Use these rules").click()
        expect(page.panel).to_have_accessible_name("End this game?")

    propose()
    page.button("Keep playing").click()
    assert page.position() == before

    propose()
    page.button("Deal a new game").click()
    expect(page.seats.first).to_contain_text("9 cards")
    page.button("Rules").click()
    expect(page.panel).to_contain_text("A queen skips the next player")
    expect(page.panel).to_contain_text("reaches 55")


def test_back_closes_one_thing_at_a_time_and_then_leaves(visit):
    page = visit(table(CHOICES))
    tab = page.page

    def wait_for_entries(count):
        tab.wait_for_function(
            "(count) => (history.state?.longsuitLayers ?? 0) === count", arg=count
        )

    before = page.position()
    page.button("Settings").click()
    page.button("New game").click()
    wait_for_entries(2)
    tab.go_back()
    expect(page.panel).to_have_accessible_name("Settings")
    tab.go_back()
    expect(page.panel).to_be_hidden()
    page.button("8 of spades").click()
    tab.go_back()
    expect(page.button("Clubs")).to_be_hidden()
    assert page.position() == before

    page.turn_on("Inspector")
    wait_for_entries(1)
    tab.go_back()
    expect(page.group("Inspector")).to_be_hidden()

    # Closing a panel in another way, or reloading under it, leaves nothing to go back through.
    page.press("n", "Escape", "n", "Escape")
    wait_for_entries(0)
    page.button("Rules").click()
    wait_for_entries(1)
    tab.reload()
    page.wait_for_choice()
    wait_for_entries(0)
    tab.go_back()
    assert tab.url == "about:blank"


def test_odd_names_are_text_and_stay_on_the_table(visit):
    page = visit(table("rules=Rules.action()", seed=2), viewport={"width": 320, "height": 568})
    page.button("Names").click()
    for field, name in zip(page.panel.get_by_role("textbox").all(), ODD_NAMES, strict=True):
        field.fill(name)
    page.button("Done").click()
    page.deal()
    expect(page.seats).to_contain_text(ODD_NAMES)
    expect(page.root.locator("b")).to_have_count(0)
    boxes = [seat.bounding_box() for seat in page.seats.all()[1:]]
    edges = [edge for box in boxes for edge in (box["x"], box["x"] + box["width"])]
    assert [0, *edges, 320] == sorted([0, *edges, 320])


def test_everything_can_be_set_up_by_keyboard_alone(visit):
    page = visit(table(seed=3))
    keyboard = page.page.keyboard

    def press(control, *keys):
        page.tab_to(control)
        page.press(*keys or ["Enter"])

    press(page.button("Remove Milo"))
    expect(page.button("Remove Milo")).to_be_hidden()
    press(page.button("Names"))
    press(page.button("Your avatar"))
    press(page.panel.get_by_label("Cat", exact=True), "ArrowRight", "ArrowRight")
    expect(page.panel.get_by_label("Owl")).to_be_checked()
    keyboard.press("Escape")
    expect(page.button("Names")).to_be_focused()

    press(page.button("Sound"), "Space")
    expect(page.button("Sound", pressed=True)).to_be_visible()
    press(page.button("Settings"))
    press(page.panel.get_by_label("Green"), "ArrowRight")
    expect(page.panel.get_by_label("Blue")).to_be_checked()
    with page.page.expect_file_chooser():
        press(page.panel.get_by_label("Picture for the table"), "Space")
    press(page.panel.get_by_role("button", name="House rules"))
    press(page.panel.get_by_label("You may draw even"), "Space")
    press(page.panel.get_by_label("Cards each"), *["ArrowDown"] * 3)
    press(page.button("Use these rules"))
    expect(page.button("House rules", pressed=True)).to_be_visible()

    press(page.button("Tap here to play"))
    expect(page.cards).to_have_count(3)
    expect(page.seats).to_have_count(2)
    assert page.has_focus()


def test_the_level_is_shown_follows_the_result_and_can_be_pinned(visit):
    page = visit(table(seed=3, opponents=1))
    expect(page.seats.nth(1)).to_contain_text("Level 5.5")
    page.deal()
    page.play_by_taps()
    expect(page.root).to_contain_text(re.compile("Up to level 6.1|Down to level 4.9"))

    page.button("Settings").click()
    page.panel.get_by_role("slider").press("Home")
    expect(page.panel).to_contain_text("Level 10, the Champion, plays a long game")
    page.panel.get_by_label("Pin the level").check()
    expect(page.panel.get_by_role("slider")).to_have_accessible_name("Level 1")
    page.button("Close").click()
    page.request("Change game")
    expect(page.seats.nth(1)).to_contain_text("Level 1")
