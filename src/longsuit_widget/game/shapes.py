"""Cards and suits as pieces of SVG, each with its top left corner at the origin."""

from longsuit_widget.game.cards import Card, Suit

WIDTH, HEIGHT = 56, 78
PAPER, GOLD = "#fffdf7", "#f2c14e"

# Each in a box of 20 by 20 around the origin.
_SUIT_PATHS = {
    "S": "M0-10C3-5 9-3 9 2.5a4.3 4.3 0 0 1-8 2Q1 8 3.5 10h-7Q-1 8-1 4.5"
    "a4.3 4.3 0 0 1-8-2C-9-3-3-5 0-10Z",
    "H": "M0 10C-3 5-9.5 1.5-9.5-4A4.8 4.8 0 0 1 0-5a4.8 4.8 0 0 1 9.5 1C9.5 1.5 3 5 0 10Z",
    "C": "M-2.6-2a4.5 4.5 0 1 1 5.2 0A4.5 4.5 0 1 1 1 3.8Q1 8 3.5 10h-7"
    "Q-1 8-1 3.8A4.5 4.5 0 1 1-2.6-2Z",
    "D": "M0-10Q3-4.5 8 0 3 4.5 0 10-3 4.5-8 0-3-4.5 0-10Z",
}
_CROWN = '<path d="M30 42l-2-12 6 5 4-8 4 8 6-5-2 12Z" fill="#d9a21f"/>'
_BACK = (
    '<g fill="none" stroke="#ecc98a" stroke-width=".8">'
    '<rect x="3.5" y="3.5" width="49" height="71" rx="3" fill="#9c2238" stroke="none"/>'
    '<rect x="7" y="7" width="42" height="64" rx="1.5"/>'
    '<path d="M28 7l21 32-21 32L7 39ZM28 17l14 22-14 22-14-22Z" opacity=".6"/>'
    '<path d="M28 29l6.5 10L28 49l-6.5-10Z" fill="#ecc98a"/></g>'
)


def face(card: Card) -> str:
    """The left strip alone names the card, since the next card of a hand covers the rest."""
    index = (
        f'<text x="13" y="20" font-size="17" letter-spacing="-1" text-anchor="middle" '
        f'fill="{_ink(card.suit)}">{card.rank}</text>'
    )
    crown = _CROWN if card.rank in ("J", "Q", "K") else ""
    return _paper(index + pip(card.suit, 13, 32, 0.65) + crown + pip(card.suit, 38, 58, 1.25))


def back() -> str:
    return _paper(_BACK)


def gap() -> str:
    """The place of an empty stock or hand."""
    return (
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#000" fill-opacity=".12" '
        'stroke="#fff" stroke-opacity=".35" stroke-dasharray="4 4"/>'
    )


def pip(suit: Suit, x: float, y: float, scale: float) -> str:
    """A suit's symbol, centred on a point."""
    place = f"translate({x} {y}) scale({scale})"
    return f'<path transform="{place}" fill="{_ink(suit)}" d="{_SUIT_PATHS[suit]}"/>'


def _ink(suit: Suit) -> str:
    return "#cf1f33" if suit in (Suit.HEARTS, Suit.DIAMONDS) else "#1a1c28"


def _paper(drawing: str) -> str:
    size = f'width="{WIDTH}" height="{HEIGHT}" rx="6"'
    shadow = f'<rect x="-1.5" y="1.5" {size} opacity=".16"/>'
    return f'{shadow}<rect {size} fill="{PAPER}" stroke="#b9b4a5" stroke-width=".7"/>{drawing}'
