"""Still pictures as SVG, for notebook output and for a saved table that has no kernel."""

from collections.abc import Collection, Sequence
from html import escape
from typing import TYPE_CHECKING

from longsuit_widget.game import shapes
from longsuit_widget.game.cards import Card, Hand
from longsuit_widget.game.shapes import GOLD, HEIGHT, PAPER, WIDTH

if TYPE_CHECKING:
    from longsuit_widget.game.view import View

_STEP, _BACK_STEP, _LIFT = 27, 16, 7
_MARGIN, _ROW = 18, 122
_HANDS_LEFT, _LEAST_WIDTH = 214, 590
_LONGEST_NAME = 16
_PALE = "#cfe6d9"
# Pictures in one page share this id, so each names a plain colour to fall back on.
_FELT = (
    '<radialGradient id="longsuit-felt" r=".8"><stop stop-color="#1a7a4c"/>'
    '<stop offset="1" stop-color="#0b432b"/></radialGradient>'
)


def of_cards(cards: Hand) -> str:
    width = WIDTH + _STEP * max(len(cards) - 1, 0)
    return _svg(width + 4, HEIGHT + 4, str(cards) or "no cards", _at(3, 1, _row(cards)))


def of_round(
    view: "View", hands: Sequence[Hand | int], turn: int | None, names: Sequence[str] = ()
) -> str:
    """The stock, the pile and a row for each hand. A hand given as a number lies face down."""
    names = names or [f"Seat {seat}" for seat in range(len(hands))]
    playable = {move.card for move in view.legal_moves if move.card}
    rows = []
    for seat, hand in enumerate(hands):
        won = view.result is not None and seat in view.result.winners
        status = "wins" if won else "to move" if seat == turn else ""
        rows.append(
            _seat(names[seat], _tally(view, seat), status) + _at(0, 24, _row(hand, playable))
        )
    width = max(_LEAST_WIDTH, _HANDS_LEFT + WIDTH + _STEP * max(view.counts))
    return _on_felt(width, f"A round of Crazy Eights, {view.top} on top", _centre(view), rows)


def of_seats(names: Sequence[str]) -> str:
    """A table that waits for its deal."""
    fan = "".join(
        f'<g transform="rotate({16 * place - 24} 0 70) translate(-28 -58)">{shapes.face(card)}</g>'
        for place, card in enumerate(Hand("8S 8H 8C 8D"))
    )
    title = f'<g font-family="Georgia, serif" font-size="24">{_text(0, 62, "Long Suit", GOLD)}</g>'
    rows = [_seat(name, "", "") + _at(0, 24, _row(5)) for name in names]
    return _on_felt(_LEAST_WIDTH - 110, "A table of Long Suit", fan + title, rows)


def _centre(view: "View") -> str:
    """The stock, the pile and what is in force, around the origin."""
    depth = min(view.stock_size, 3)
    stock = "".join(_at(-64, -80 - 2 * layer, shapes.back()) for layer in range(depth))
    notes = [f"{view.owed} cards owed"] if view.owed else []
    if not view.clockwise:
        notes.append("anticlockwise")
    parts = [
        stock or _at(-64, -80, shapes.gap()),
        _at(8, -80, shapes.face(view.top)),
        _text(-36, 16, f"stock {view.stock_size}", _PALE),
        _text(36, 16, f"pile {len(view.played)}", _PALE),
        f'<rect x="-64" y="30" width="128" height="28" rx="14" fill="{PAPER}"/>',
        shapes.pip(view.suit, -44, 44, 0.8),
        _text(8, 49, view.suit.word, "#1a1c28"),
        *(_text(0, 80 + 18 * line, note, GOLD) for line, note in enumerate(notes)),
    ]
    return "".join(parts)


def _tally(view: "View", seat: int) -> str:
    def counted(number: int, thing: str) -> str:
        return f"{number} {thing}{'' if number == 1 else 's'}"

    if view.result and view.rules.target:
        return counted(view.result.points[seat], "point")
    return counted(view.counts[seat], "card") if view.counts[seat] else "went out"


def _seat(name: str, tally: str, status: str) -> str:
    name = "".join(filter(str.isprintable, name))  # XML cannot hold control characters
    short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    return (
        f'<text y="10" fill="#fff">{escape(short)}'
        f'<tspan dx="8" fill="{_PALE}" font-weight="400">{tally}</tspan>'
        f'<tspan dx="8" fill="{GOLD}">{status}</tspan></text>'
    )


def _row(cards: Hand | int, lifted: Collection[Card] = ()) -> str:
    if not cards:
        return shapes.gap()
    if isinstance(cards, int):
        return "".join(_at(_BACK_STEP * place, 0, shapes.back()) for place in range(cards))
    return "".join(
        _at(_STEP * place, -_LIFT if card in lifted else 0, shapes.face(card))
        for place, card in enumerate(cards)
    )


def _on_felt(width: int, label: str, centre: str, rows: list[str]) -> str:
    height = _ROW * len(rows) + 2 * _MARGIN
    parts = [
        _FELT,
        f'<rect x="3" y="3" width="{width - 6}" height="{height - 6}" rx="18" '
        'fill="url(#longsuit-felt) #14603f" stroke="#4a2c17" stroke-width="6"/>',
        f'<path d="M{_HANDS_LEFT - 24} 28V{height - 28}" stroke="#fff" opacity=".14"/>',
        f'<g text-anchor="middle">{_at(_HANDS_LEFT // 2 - 9, height // 2, centre)}</g>',
        *(_at(_HANDS_LEFT, _MARGIN + 8 + _ROW * seat, row) for seat, row in enumerate(rows)),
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
