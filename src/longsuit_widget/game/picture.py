"""Still pictures as SVG, for notebook output and for a saved table that has no kernel.

It only draws. A hand or a view says what goes in its picture.
"""

from collections.abc import Collection, Sequence
from html import escape
from typing import NamedTuple, Protocol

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

_STEP, _BACK_STEP, _LIFT = 27, 16, 7
_MARGIN, _ROW = 18, 122
_HANDS_LEFT, _LEAST_WIDTH = 214, 590
_LONGEST_NAME, _LETTER = 16, 8  # the width of a letter is a generous guess
_MOST_ROWS = 4
_PALE = "#cfe6d9"
# Pictures in one page share this id, so each names a plain colour to fall back on.
_FELT = (
    '<radialGradient id="longsuit-felt" r=".8"><stop stop-color="#1a7a4c"/>'
    '<stop offset="1" stop-color="#0b432b"/></radialGradient>'
)


class Face(Protocol):
    """A card."""

    @property
    def rank(self) -> str: ...
    @property
    def suit(self) -> str: ...


class SeatRow(NamedTuple):
    name: str
    tally: str
    status: str
    cards: Sequence[Face] | int
    """A number is so many cards face down."""


class Centre(NamedTuple):
    top: Face
    pile_size: int
    stock_size: int
    suit: str
    suit_word: str
    notes: Sequence[str]


def of_cards(cards: Sequence[Face]) -> str:
    width = WIDTH + _STEP * max(len(cards) - 1, 0)
    return _svg(width + 4, HEIGHT + 4, str(cards) or "no cards", _at(3, 1, _row(cards)))


def of_round(centre: Centre, seats: Sequence[SeatRow], lifted: Collection[Face]) -> str:
    """The stock, the pile and a row for each hand."""
    label = f"A round of Crazy Eights, {centre.top} on top"
    return _on_felt(_LEAST_WIDTH, label, _centre(centre), seats, lifted)


def of_seats(names: Sequence[str]) -> str:
    """A table that waits for its deal."""
    fan = "".join(
        f'<g transform="rotate({16 * place - 24} 0 70) translate(-28 -58)">{face("8", suit)}</g>'
        for place, suit in enumerate("SHCD")
    )
    title = f'<g font-family="Georgia, serif" font-size="24">{_text(0, 62, "Long Suit", GOLD)}</g>'
    seats = [SeatRow(name, "", "", 5) for name in names]
    return _on_felt(_LEAST_WIDTH - 110, "A table of Long Suit", fan + title, seats)


def _centre(centre: Centre) -> str:
    """The stock, the pile and what is in force, around the origin."""
    depth = min(centre.stock_size, 3)
    stock = "".join(_at(-64, -80 - 2 * layer, _back()) for layer in range(depth))
    parts = [
        stock or _at(-64, -80, _gap()),
        _at(8, -80, face(centre.top.rank, centre.top.suit)),
        _text(-36, 16, f"stock {centre.stock_size}", _PALE),
        _text(36, 16, f"pile {centre.pile_size}", _PALE),
        f'<rect x="-64" y="30" width="128" height="28" rx="14" fill="{PAPER}"/>',
        _pip(centre.suit, -44, 44, 0.8),
        _text(8, 49, centre.suit_word, "#1a1c28"),
        *(_text(0, 80 + 18 * line, note, GOLD) for line, note in enumerate(centre.notes)),
    ]
    return "".join(parts)


def _seat(name: str, tally: str, status: str) -> str:
    name = "".join(filter(str.isprintable, name))  # XML cannot hold control characters
    short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    return (
        f'<text y="10" fill="#fff">{escape(short)}'
        f'<tspan dx="8" fill="{_PALE}" font-weight="400">{tally}</tspan>'
        f'<tspan dx="8" fill="{GOLD}">{status}</tspan></text>'
    )


def _row(cards: Sequence[Face] | int, lifted: Collection[Face] = ()) -> str:
    if not cards:
        return _gap()
    if isinstance(cards, int):
        return "".join(_at(_BACK_STEP * place, 0, _back()) for place in range(cards))
    return "".join(
        _at(_STEP * place, -_LIFT if card in lifted else 0, face(card.rank, card.suit))
        for place, card in enumerate(cards)
    )


def face(rank: str, suit: str) -> str:
    """The left strip alone names the card, since the next card of a hand covers the rest."""
    index = (
        f'<text x="13" y="20" font-size="17" letter-spacing="-1" text-anchor="middle" '
        f'fill="{_ink(suit)}">{rank}</text>'
    )
    crown = _CROWN if rank in ("J", "Q", "K") else ""
    return _paper(index + _pip(suit, 13, 32, 0.65) + crown + _pip(suit, 38, 58, 1.25))


def _back() -> str:
    return _paper(_BACK)


def _gap() -> str:
    """The place of an empty stock or hand."""
    return (
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#000" fill-opacity=".12" '
        'stroke="#fff" stroke-opacity=".35" stroke-dasharray="4 4"/>'
    )


def _pip(suit: str, x: float, y: float, scale: float) -> str:
    """A suit's symbol, centred on a point."""
    place = f"translate({x} {y}) scale({scale})"
    return f'<path transform="{place}" fill="{_ink(suit)}" d="{_SUIT_PATHS[suit]}"/>'


def _ink(suit: str) -> str:
    return "#cf1f33" if suit in ("H", "D") else "#1a1c28"


def _paper(drawing: str) -> str:
    size = f'width="{WIDTH}" height="{HEIGHT}" rx="6"'
    shadow = f'<rect x="-1.5" y="1.5" {size} opacity=".16"/>'
    return f'{shadow}<rect {size} fill="{PAPER}" stroke="#b9b4a5" stroke-width=".7"/>{drawing}'


def _width_of(seat: SeatRow) -> int:
    cards = seat.cards
    hand = _BACK_STEP * cards if isinstance(cards, int) else _STEP * len(cards)
    letters = len(seat.name[:_LONGEST_NAME] + seat.tally + seat.status)
    return max(WIDTH + hand + _MARGIN, _LETTER * letters + 2 * _MARGIN)


def _on_felt(
    least_width: int,
    label: str,
    centre: str,
    seats: Sequence[SeatRow],
    lifted: Collection[Face] = (),
) -> str:
    """Five or six seats go in two columns, so that the picture fits a screen."""
    rows = len(seats) if len(seats) <= _MOST_ROWS else (len(seats) + 1) // 2
    hands, left = [], _HANDS_LEFT
    for column in filter(None, (seats[:rows], seats[rows:])):
        for row, seat in enumerate(column):
            drawing = _seat(*seat[:3]) + _at(0, 24, _row(seat.cards, lifted))
            hands.append(_at(left, _MARGIN + 8 + _ROW * row, drawing))
        left += max(map(_width_of, column))
    width, height = max(least_width, left), _ROW * rows + 2 * _MARGIN
    parts = [
        _FELT,
        f'<rect x="3" y="3" width="{width - 6}" height="{height - 6}" rx="18" '
        'fill="url(#longsuit-felt) #14603f" stroke="#4a2c17" stroke-width="6"/>',
        f'<path d="M{_HANDS_LEFT - 24} 28V{height - 28}" stroke="#fff" opacity=".14"/>',
        f'<g text-anchor="middle">{_at(_HANDS_LEFT // 2 - 9, height // 2, centre)}</g>',
        *hands,
    ]
    return _svg(width, height, label, "".join(parts))


def _svg(width: int, height: int, label: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img" '
        f'aria-label="{escape(label)}" font-family="system-ui, sans-serif" font-weight="700" '
        f'font-size="14">{body}</svg>'
    )


def _at(x: int, y: int, drawing: str) -> str:
    return f'<g transform="translate({x} {y})">{drawing}</g>'


def _text(x: int, y: int, text: str, colour: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}">{escape(text)}</text>'
