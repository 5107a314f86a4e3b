"""Beliefs as a notebook shows them: a row for each suit and a column for each rank."""

from collections.abc import Sequence

from longsuit_widget.game import Card, Rules, Suit

# Styles are inline, because a notebook that is not trusted loses its <style> elements.
_GRID = (
    "display:grid;grid-template-columns:2em repeat({},minmax(0,1fr)) 5em;gap:2px;"
    "text-align:center;line-height:2.1;margin:4px 0;font-variant-numeric:tabular-nums"
)


def grid(place: str, chances: Sequence[float], rules: Rules) -> str:
    """`chances` is by card number. Shades let the theme through, so they suit a dark one too."""
    likeliest, ranks = max(chances), rules.ranks.split()
    cells = ["<span></span>", *(f"<b>{rank}</b>" for rank in ranks), "<b>expect</b>"]
    for suit in map(Suit, rules.suits):
        row = [chances[Card(rank + suit).number] for rank in ranks]
        cells += [_symbol(suit), *(_cell(chance, likeliest) for chance in row)]
        cells.append(f"<span>{sum(row):.1f}</span>")
    return (
        '<div style="padding:4px 0">'
        f'<div style="font-weight:bold">Chance in 100 that a card is {place}</div>'
        f'<div style="max-width:{100 + 40 * len(ranks)}px;{_GRID.format(len(ranks))}">'
        f"{''.join(cells)}</div></div>"
    )


def _symbol(suit: Suit) -> str:
    colour = "#d9443c" if suit in "HD" else "inherit"
    return f'<b style="color:{colour};font-size:1.3em;line-height:1.6">{suit.symbol}</b>'


def _cell(chance: float, likeliest: float) -> str:
    if not chance:
        return '<span style="opacity:.5">·</span>'
    # Rounding must not make a possible card look impossible.
    figure = f"{100 * chance:.0f}" if chance > 0.005 else "&lt;1"
    shade = f"rgba(46,158,107,{0.06 + 0.64 * chance / likeliest:.2f})"
    return f'<span style="background:{shade};border-radius:4px">{figure}</span>'
