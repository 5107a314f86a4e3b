"""People who share a screen see only their own hands."""

from browser.positions import position, table
from playwright.sync_api import expect

HANDS = ["7H 8S QC", "4H JD KD", "6H 10S AS"]
STOCK = "9C 3D 2C"
GAME = position(HANDS, "5H", STOCK, seed=1)


def test_no_hand_crosses_the_websocket_before_its_owner_asks(visit, new_browser):
    tab = new_browser().new_page()
    traffic = []
    tab.on(
        "websocket", lambda socket: socket.on("framereceived", lambda data: traffic.append(data))
    )
    page = visit(table(GAME, people=2, opponents=1), tab)

    def cards_sent():
        texts = [each if isinstance(each, str) else each.decode("latin-1") for each in traffic]
        traffic.clear()
        secrets = " ".join([*HANDS, STOCK]).split()
        return {card for card in secrets if any(f'"{card}"' in text for text in texts)}

    expect(page.status).to_contain_text("Pass to Player 1")
    assert cards_sent() == set()
    page.request("Show my hand")
    assert cards_sent() == set(HANDS[0].split())

    page.button("7 of hearts").click()
    expect(page.status).to_contain_text("Player 1 played the 7 of hearts Pass to Player 2")
    expect(page.cards).to_have_count(0)
    assert cards_sent() <= set(HANDS[0].split())
    page.request("Show my hand")
    assert cards_sent() == {"7H", *HANDS[1].split()}

    page.button("Draw a card").click()
    expect(page.status).to_contain_text("Pass to Player 1")
    assert cards_sent() == {"7H", "9C", "6H", *HANDS[1].split()}
