"""Still pictures as SVG, for notebook output and for a saved table that has no kernel."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from longsuit_widget.game.cards import Card, Hand, Suit

if TYPE_CHECKING:
    from longsuit_widget.game.view import View

_WIDTH, _HEIGHT, _STEP = 50, 70, 24
_ROW = _HEIGHT + 14
_HANDS_LEFT = 128
_GOLD = "#f2c14e"

# Each in a box of 20 by 20 around the origin.
_SUIT_PATHS = {
    "S": "M0-10C3-5 9-3 9 2.5a4.3 4.3 0 0 1-8 2Q1 8 3.5 10h-7Q-1 8-1 4.5"
    "a4.3 4.3 0 0 1-8-2C-9-3-3-5 0-10Z",
    "H": "M0 10C-3 5-9.5 1.5-9.5-4A4.8 4.8 0 0 1 0-5a4.8 4.8 0 0 1 9.5 1C9.5 1.5 3 5 0 10Z",
    "C": "M-2.6-2a4.5 4.5 0 1 1 5.2 0A4.5 4.5 0 1 1 1 3.8Q1 8 3.5 10h-7"
    "Q-1 8-1 3.8A4.5 4.5 0 1 1-2.6-2Z",
    "D": "M0-10Q3-4.5 8 0 3 4.5 0 10-3 4.5-8 0-3-4.5 0-10Z",
}


def of_cards(cards: Hand) -> str:
    width = _WIDTH + _STEP * max(len(cards) - 1, 0) + 2
    return _svg(width, _HEIGHT + 2, str(cards) or "no cards", _row(cards, 1, 1))


def of_round(
    view: "View", hands: Sequence[Hand | int], turn: int | None, names: Sequence[str] = ()
) -> str:
    """The pile and a row for each hand. A hand given as a number lies face down."""
    names = names or [f"Seat {seat}" for seat in range(len(hands))]
    notes = [f"{view.suit.word} in force", f"{view.stock_size} in stock"]
    if view.owed:
        notes[0] = f"{view.owed} cards owed"
    if not view.clockwise:
        notes.append("anticlockwise")
    parts = [
        _text(16, 54, "Pile", "#fff"),
        _row(min(view.stock_size, 1), _HANDS_LEFT, 14),
        _face(view.top, _HANDS_LEFT + 60, 14),
        *(_text(_HANDS_LEFT + 124, 44 + 18 * line, note) for line, note in enumerate(notes)),
    ]
    for seat, hand in enumerate(hands):
        y = 14 + _ROW * (seat + 1)
        won = view.result is not None and seat in view.result.winners
        status = "wins" if won else "to move" if seat == turn else ""
        parts.append(_seat(names[seat], status, y) + _row(hand, _HANDS_LEFT, y))
    width = max(420, _HANDS_LEFT + _WIDTH + _STEP * max(view.counts))
    return _on_felt(width, len(hands) + 1, f"A round of Crazy Eights, {view.top} on top", parts)


def of_seats(names: Sequence[str]) -> str:
    """A table that waits for its deal."""
    rows = [
        _seat(name, "", 14 + _ROW * seat) + _row(5, _HANDS_LEFT, 14 + _ROW * seat)
        for seat, name in enumerate(names)
    ]
    eights = _row(Hand("8S 8H 8C 8D"), 400, _ROW * len(names) // 2 - 44)
    title = _text(428, _ROW * len(names) // 2 + 52, "Long Suit", _GOLD)
    return _on_felt(560, len(names), "A table of Long Suit", [*rows, eights, title])


def _on_felt(width: int, rows: int, label: str, parts: list[str]) -> str:
    height = _ROW * rows + 14
    felt = f'<rect width="{width}" height="{height}" rx="12" fill="#14603f"/>'
    return _svg(width, height, label, felt + "".join(parts))


def _svg(width: int, height: int, label: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}" '
        f'font-family="system-ui, sans-serif" font-weight="700" font-size="14">{body}</svg>'
    )


def _seat(name: str, status: str, y: int) -> str:
    short = name if len(name) <= 12 else name[:11] + "…"
    return _text(16, y + 34, short, "#fff") + _text(16, y + 52, status, _GOLD)


def _text(x: int, y: int, text: str, colour: str = "#d5eadf") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}">{escape(text)}</text>'


def _row(cards: Hand | int, x: int, y: int) -> str:
    if isinstance(cards, int):
        return "".join(_back(x + _STEP * place, y) for place in range(cards))
    return "".join(_face(card, x + _STEP * place, y) for place, card in enumerate(cards))


def _blank(x: int, y: int, drawing: str) -> str:
    return (
        f'<g transform="translate({x} {y})"><rect width="{_WIDTH}" height="{_HEIGHT}" rx="5" '
        f'fill="#fff" stroke="#9aa39f"/>{drawing}</g>'
    )


def _back(x: int, y: int) -> str:
    return _blank(x, y, '<rect x="4" y="4" width="42" height="62" rx="3" fill="#a32638"/>')


def _face(card: Card, x: int, y: int) -> str:
    colour = "#c8202f" if card.suit in "HD" else "#1c2128"
    index = f'<text x="12" y="18" font-size="15" text-anchor="middle">{card.rank}</text>'
    pips = _pip(card.suit, 12, 29, 0.6) + _pip(card.suit, 35, 53, 1.1)
    return _blank(x, y, f'<g fill="{colour}">{index}{pips}</g>')


def _pip(suit: Suit, x: int, y: int, scale: float) -> str:
    return f'<path transform="translate({x} {y}) scale({scale})" d="{_SUIT_PATHS[suit]}"/>'
