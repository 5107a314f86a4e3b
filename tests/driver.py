"""Plays at a table in a real browser, through the accessible names that people use."""

import re
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

AXE = Path(__file__).parent.parent / "js/node_modules/axe-core/axe.min.js"
CARD = re.compile(r"^(ace|\d+|jack|queen|king) of (spades|hearts|clubs|diamonds)$")
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

# One server can show any table: this notebook evaluates the query string that the test sends.
ANY_TABLE = [
    "import os, urllib.parse\n"
    "from longsuit_widget import Game, Match, Rules, Table, bots\n"
    "eval(urllib.parse.parse_qs(os.environ['QUERY_STRING'])['table'][0])"
]


def url_of(server, table):
    return f"{server.url}?table={quote(table)}"


class Driver:
    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".longsuit").nth(index)
        self.status = self.root.get_by_role("status")
        self.cards = self.root.get_by_role("button", name=CARD)
        self.playable = self.root.get_by_role("button", name=CARD, disabled=False)
        page.set_default_timeout(PATIENCE_MS)

    def button(self, name, **options):
        return self.root.get_by_role("button", name=name, exact=True, **options)

    def hand(self):
        return self.cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    def seats(self):
        return self.root.get_by_role("list", name="Players").get_by_role("listitem")

    def position(self):
        """All that the table says about the round, once it is waiting for the person."""
        self.wait_for_choice()
        return self.root.aria_snapshot()

    def wait_for_choice(self):
        """Wait until the person has something to do, and say what kind of thing."""
        offers = ["Play again", "Next round", "Show my hand", "Hearts", "Keep it", "Draw a card"]
        found = self.page.wait_for_function(
            """([root, offers, card]) => {
                const names = [...root.querySelectorAll("button:not([aria-disabled=true])")]
                    .map((button) => button.ariaLabel ?? button.textContent);
                const plays = names.some((name) => new RegExp(card).test(name)) && "card";
                const offer = offers.find((name) => names.includes(name));
                return offer === "Draw a card" ? plays || offer : offer ?? plays;
            }""",
            arg=[self.root.element_handle(), offers, CARD.pattern],
        )
        return found.json_value()

    def tap_once(self, press="click"):
        """Make one sensible move, and say what kind it was."""
        choice = self.wait_for_choice()
        if choice in ("card", "Keep it"):
            getattr(self.playable.first, press)()
        elif choice == "Draw a card":
            self.draw(lambda: getattr(self.button(choice), press)())
        elif choice != "Play again":
            getattr(self.button(choice), press)()
            expect(self.button(choice)).to_be_hidden()
        return choice

    def draw(self, press):
        # The table takes a second draw within 0.4 s for a double tap.
        self.page.wait_for_timeout(420)
        press()

    def play_by_taps(self, press="click"):
        """Play to the end of the game, and give the kinds of move that it took."""
        choices = [self.tap_once(press)]
        while choices[-1] != "Play again":
            assert len(choices) < 1000, "the game does not end"
            choices.append(self.tap_once(press))
        return choices

    def play_by_keys(self):
        keyboard = self.page.keyboard
        for _ in range(1000):
            choice = self.wait_for_choice()
            if choice == "Play again":
                return
            if choice == "Draw a card":
                self.draw(lambda: keyboard.press("d"))
            else:
                keyboard.press({"Keep it": "k", "Hearts": "2"}.get(choice, "Enter"))
        raise AssertionError("the game does not end")

    def has_focus(self):
        return self.root.evaluate("root => root.contains(document.activeElement)")

    def accessibility_violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        return self.root.evaluate(
            """async (root) => {
                await Promise.allSettled(root.getAnimations({subtree: true}).map((each) => each.finished));
                const {violations} = await axe.run(root, {rules: {"target-size": {enabled: true}}});
                return violations.map(({id, nodes}) => [id, nodes.map((node) => node.html)]);
            }"""
        )
