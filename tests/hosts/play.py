"""What every host is put through. Threads send the guest's move, the hint and the review."""

import re

from browser.positions import CHOICES, TRAP, table
from playwright.sync_api import expect

WITH_GUEST = table(CHOICES, "opponents=[lambda view, rng: view.legal_moves[0]]", hints=True)
TO_REVIEW = table(TRAP)


def play_against_guest(cell):
    chance = re.compile("to win the round")
    cell.button("7 of hearts").tap()
    expect(cell.seats.last).to_contain_text("5 cards")
    expect(cell.button("Draw a card")).to_have_accessible_description(chance)

    keyboard = cell.page.keyboard
    keyboard.press("d")
    expect(cell.button("Keep it")).to_be_visible()
    keyboard.press("k")
    expect(cell.seats.last).to_contain_text("4 cards")
    keyboard.press("n")
    keyboard.type("dd ab")
    keyboard.press("Escape")
    expect(cell.seats.first).to_contain_text("dd ab")
    assert cell.root.evaluate("root => root.matches(':focus-within')")


def lose_and_review(cell):
    cell.button("7 of hearts").tap()
    cell.request("Review")
    sums = cell.group("Luck and play").get_by_role("listitem")
    expect(sums.last).to_contain_text("Result 0%")
