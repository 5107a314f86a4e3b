"""A view as an array of pixels, the same size all through an episode, as a video needs."""

from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from longsuit_widget.game import Card, Suit, View
from longsuit_widget.game.picture import GOLD, HEIGHT, PAPER, WIDTH
from longsuit_widget.game.view import notes_on

_FELT, _PALE, _BACK = "#14603f", "#cfe6d9", "#9c2238"
_FRAME_WIDTH, _ROW, _MARGIN, _HANDS_LEFT = 800, 120, 16, 200
_STEP, _LIFT = 28, 7
_FONT = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")  # Pillow's own has no suits
_FINE = 4  # Pillow does not smooth shapes, so they are drawn large and shrunk


def picture_of(view: View) -> NDArray[np.uint8]:
    image = Image.new("RGB", (_FRAME_WIDTH, _ROW * len(view.counts) + 2 * _MARGIN), _FELT)
    _draw_centre(image, view, image.height // 2)
    for seat in range(len(view.counts)):
        _draw_seat(image, view, seat, _MARGIN + _ROW * seat)
    return np.array(image)


def _draw_centre(image: Image.Image, view: View, middle: int) -> None:
    if view.stock_size:
        _place(image, None, 28, middle - 80)
    _place(image, view.top, 100, middle - 80)
    _write(image, 28, middle + 6, f"stock {view.stock_size}", _PALE)
    _write(image, 100, middle + 6, f"pile {len(view.played)}", _PALE)
    for line, note in enumerate([f"suit: {view.suit.word}", *notes_on(view)]):
        _write(image, 28, middle + 36 + 20 * line, note, GOLD)


def _draw_seat(image: Image.Image, view: View, seat: int, top: int) -> None:
    count, own = view.counts[seat], seat == view.seat
    label = f"Seat {seat}: {count} card{'' if count == 1 else 's'}"
    label += f", total {view.totals[seat]}" if view.rules.target else ""
    label += ", to move" if own and view.legal_moves else ""
    _write(image, _HANDS_LEFT, top + 4, label, GOLD if own else _PALE)
    step = min(_STEP, (_FRAME_WIDTH - _HANDS_LEFT - WIDTH - _MARGIN) / max(count - 1, 1))
    playable = {move.card for move in view.legal_moves if move.card}
    for place in range(count):
        card = view.hand[place] if own else None
        _place(
            image, card, _HANDS_LEFT + round(step * place), top + 34 - _LIFT * (card in playable)
        )


def _place(image: Image.Image, card: Card | None, x: int, y: int) -> None:
    image.paste(_card(card), (x, y), _card(card))


def _write(image: Image.Image, x: int, y: int, text: str, colour: str) -> None:
    ImageDraw.Draw(image).text((x, y), text, colour, _font(14))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size)


@cache
def _card(card: Card | None) -> Image.Image:
    """`None` is a back."""
    width, height = WIDTH * _FINE, HEIGHT * _FINE
    image = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), 6 * _FINE, PAPER, "#8d897c", _FINE)
    if card is None:
        inset = 4 * _FINE
        pen.rounded_rectangle((inset, inset, width - inset, height - inset), 3 * _FINE, _BACK)
    else:
        ink = "#cf1f33" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#1a1c28"
        pip = card.suit.symbol
        for text, x, y, size in ((card.rank, 14, 14, 17), (pip, 14, 31, 18), (pip, 37, 57, 36)):
            pen.text((x * _FINE, y * _FINE), text, ink, _font(size * _FINE), "mm", stroke_width=1)
    return image.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
