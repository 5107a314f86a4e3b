"""Each game on offer, the last-card call, several of a rank, and setting up any rules."""

import pytest
from browser import fit
from browser.positions import position, table
from playwright.sync_api import expect

# It never plays, so that the person's cards stay on top.
DRAWS = "opponents=lambda view, rng: view.legal_moves[-1]"
SMALL = [(320, 568), (568, 320)]


@pytest.mark.parametrize(
    ("game", "players", "target", "ending"),
    [
        ("Long Suit", 3, None, "win"),
        ("Action", 4, "1", "the lowest total is"),
        ("Classic", 3, "1", "and collected"),
        ("Mau-Mau", 4, None, "win"),
    ],
)
def test_a_whole_game_of_each_kind(visit, game, players, target, ending):
    page = visit(table(seed=2, level=1))
    page.button(game).click()
    expect(page.button(game, pressed=True)).to_be_visible()
    if target:
        page.button("House rules").click()
        page.panel.get_by_label("Ending score").fill(target)
        page.button("Use these rules").click()
        expect(page.button("House rules", pressed=True)).to_be_visible()
    page.deal()
    expect(page.seats).to_have_count(players)
    page.play_by_taps()
    expect(page.group("Result")).to_contain_text(ending)


def test_a_forgotten_call_costs_two_cards_and_a_call_saves_them(visit):
    start = position(["9H 10H", "7C 8C"], "KH", "QH JS 9C 10C KC AC 7D 8D", "Rules.mau_mau()")
    page = visit(table(start, DRAWS))
    call = page.button("Last card!")
    expect(call).to_have_attribute("aria-pressed", "false")
    page.button("9 of hearts").click()
    expect(page.status).to_contain_text("You forgot to call “Last card!” and drew 2 cards")
    assert page.position()[0] == ["jack of spades", "10 of hearts", "queen of hearts"]
    expect(call).to_be_hidden()

    page.button("10 of hearts").click()
    expect(call).to_be_visible()
    fit.check(page, SMALL)
    # The call can still be made while the suits are open.
    page.button("jack of spades").click()
    page.press("l")
    expect(call).to_have_attribute("aria-pressed", "true")
    page.press("2")
    assert page.position()[:2] == (
        ["queen of hearts"],
        ["Top of the pile: jack of spades, naming hearts."],
    )


def test_a_reload_between_two_of_a_rank_offers_the_call_afresh(visit):
    start = position(["9H 9C KD", "7C 8C"], "KH", "QH AS", "Rules.mau_mau(same_rank=True)")
    page = visit(table(start, DRAWS, remember=True))
    page.button("Last card!").click()
    page.button("9 of hearts").click()
    expect(page.button("Done")).to_be_visible()
    expect(page.button("Last card!", pressed=True)).to_be_visible()
    page.page.reload()
    expect(page.button("Done")).to_be_visible()
    page.button("Last card!", pressed=False).click()
    page.button("9 of clubs").click()
    assert page.position()[0] == ["king of diamonds"]


def test_the_lobby_says_what_every_game_is_where_there_is_room(visit):
    page = visit(table())
    expect(page.root.get_by_text("eights are wild")).to_be_visible()
    fit.check(page, [(1024, 600)])
    expect(page.root.get_by_text("eights are wild")).to_be_hidden()
    line = page.button("Mau-Mau").evaluate("game => getComputedStyle(game, '::after').content")
    assert "32 cards" in line


def test_one_persons_call_is_not_the_next_ones(visit):
    start = position(["9H 10H", "QH AH"], "KH", "9C 10C KC", "Rules.mau_mau()")
    page = visit(table(start, people=2))
    page.request("Show my hand")
    page.button("Last card!").click()
    page.button("9 of hearts").click()
    page.request("Show my hand")
    expect(page.button("Last card!", pressed=False)).to_be_visible()
    page.button("queen of hearts").click()
    expect(page.status).to_contain_text("Player 2 forgot to call")
    expect(page.seats).to_contain_text(["Last card!", "3 cards"])


def test_quick_taps_play_several_of_a_rank_and_done_stops(visit):
    rules = "Rules(same_rank=True, draw_two='2')"
    start = position(["2H 2C 2D 9S KD", "4S 6S"], "5H", "3S 3C 3D 4C 4D 6C", rules)
    page = visit(table(start, DRAWS, speed="normal"))
    page.wait_for_choice()
    # Both in one task, so that the second comes before Python can have answered the first.
    page.root.evaluate(
        """(root) => ["2H", "2C"].forEach((c) => root.querySelector(`[data-key="${c}"]`).click())"""
    )
    expect(page.root.get_by_label("4 cards owed by the next player")).to_be_visible()
    expect(page.playable).to_have_accessible_name("2 of diamonds")
    page.button("Done").click()
    expect(page.seats).to_contain_text(["3 cards", "6 cards"])


def test_rules_from_python_survive_an_edit_and_a_refusal(visit):
    rules = "rules=Rules(suits='SH', ranks='5 6 7 8 Q', hand_size=2, draw_limit=2, big_draw='7H')"
    page = visit(table(rules, seed=1))
    page.button("House rules").click()
    expect(page.panel.get_by_label("Up to 2")).to_be_checked()
    page.panel.get_by_label("Wild cards").select_option("Queens")
    page.button("Queen in the deck", pressed=True).click()
    page.button("Use these rules").click()
    expect(page.panel.get_by_role("alert")).to_contain_text("This deck has no queens to be wild")
    fit.check(page, SMALL[:1])
    page.button("Queen in the deck", pressed=False).click()
    page.button("Use these rules").click()
    expect(page.root.locator(".ls-wild").first).to_have_attribute("data-art", "classic QS true")
    page.button("Rules").click()
    for words in ("10 cards", "A queen plays on anything", "2 at most", "The 7 of hearts makes"):
        expect(page.panel).to_contain_text(words)


def test_a_wild_card_names_only_the_suits_of_the_deck(visit):
    page = visit(table(position(["8S 5S 6S", "5H 6H"], "7H", "7S", "Rules.tiny()"), DRAWS))
    page.button("8 of spades").click()
    expect(page.group("Name a suit").get_by_role("button")).to_have_text(["Spades", "Hearts"])
    page.press("3")
    expect(page.group("Name a suit")).to_be_visible()
