"""Every screen and panel is accessible and fits, upright, sideways and on a desk."""

from browser.fit import SIZES, check
from browser.positions import CHOICES, LAST_CARD, LONG_MATCH, table
from playwright.sync_api import expect


def test_the_lobby_and_the_panels(visit):
    page = visit(table("rules=Rules.action()"))
    check(page)
    for way_in in (["Names", "Your avatar"], ["Rules"], ["Settings"]):
        page.page.keyboard.press("Escape")
        for name in way_in:
            page.button(name).click()
        check(page)
    page.panel.get_by_role("button", name="House rules").click()
    check(page)

    page.resize(568, 320)
    more = page.panel.locator(".ls-more")
    expect(more).to_have_css("opacity", "1")
    page.panel.locator(".ls-body").evaluate("body => body.scrollBy(0, 9999)")
    expect(more).to_have_css("opacity", "0")


def test_a_turn_with_its_chooser_and_questions(visit):
    page = visit(table(CHOICES))
    check(page)
    page.button("8 of spades").click()
    check(page)
    page.page.keyboard.press("Escape")
    page.button("Draw a card").click()
    expect(page.button("Keep it")).to_be_visible()
    check(page)
    page.button("Settings").click()
    page.button("New game").click()
    check(page)
    page.button("End it").click()
    expect(page.button("Tap here to play")).to_be_visible()


def test_the_curtain_and_the_result(visit):
    page = visit(table(LAST_CARD, people=3))
    expect(page.root.get_by_text("The 5 of hearts is turned up")).to_be_in_viewport(ratio=1)
    expect(page.root.get_by_text("2 in the stock")).to_be_visible()
    check(page)
    page.play_by_taps()
    check(page)


def test_a_long_match_keeps_its_totals_and_latest_round_in_sight(visit):
    page = visit(table(LONG_MATCH))
    check(page)
    rows = page.root.get_by_role("table", name="Score sheet").get_by_role("row")
    expect(rows).to_have_count(14)
    for size in SIZES:
        page.resize(*size)
        for cell in (rows.nth(12).locator("th"), rows.nth(13).locator("th")):
            assert cell.evaluate(
                """(cell) => {
                    const {x, y, height} = cell.getBoundingClientRect();
                    return document.elementFromPoint(x + 5, y + height / 2) === cell;
                }"""
            ), size


SMALLEST_FIGURE = """(cells) =>
    Math.min(...cells.map((cell) => parseFloat(getComputedStyle(cell).fontSize)))"""
CUT_SHORT = """(names) =>
    names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.title)"""


def test_the_score_sheet_opens_in_mid_round_and_names_and_figures_can_be_read(visit):
    page = visit(table(LONG_MATCH, names=["Alexandra", "Christopher", "Grandma Jo", "Maximilian"]))
    sheet = page.root.get_by_role("table", name="Score sheet")

    def read():
        page.resize(390, 844)
        assert page.root.locator(".ls-name").evaluate_all(CUT_SHORT) == []
        for size in [(844, 390), (568, 320)]:
            page.resize(*size)
            figures = page.root.locator("td, tbody th, .ls-counted, .ls-total")
            assert figures.evaluate_all(SMALLEST_FIGURE) >= 12, size
        return sheet.get_by_role("cell").all_text_contents()

    scores = read()
    page.request("Next round")
    before = page.position()
    page.button("Score sheet").click()
    assert read() == scores
    expect(sheet.get_by_role("rowheader", name="Total")).to_be_in_viewport()
    check(page, SIZES[:2])
    page.press("Escape", "s")
    expect(page.panel).to_have_accessible_name("Score sheet")
    page.press("Escape")
    assert page.position() == before
