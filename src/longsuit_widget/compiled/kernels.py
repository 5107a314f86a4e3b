"""What Numba runs in place of a few built-ins, `copy_of` and each of `belief.arrays`."""

# mypy: allow-untyped-calls, allow-untyped-decorators

from bisect import bisect
from collections.abc import Callable
from math import exp, log, tanh
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable
from numba.np.random.generator_core import next_double

from longsuit_widget.belief import arrays
from longsuit_widget.belief.arrays import FAINTEST, MOST_LIFT
from longsuit_widget.belief.records import copy_of
from longsuit_widget.compiled import parts
from longsuit_widget.game.masks import CARDS

# Sums may be reordered, which lets them be vectorised.
_ANY_ORDER = {"reassoc", "contract"}


@intrinsic
def _population_count(context: Any, number: Any) -> tuple[Any, Callable[..., Any]]:
    return number(number), lambda context, builder, signature, arguments: builder.ctpop(*arguments)


@parts.method_of(types.Integer, "bit_count")
def _bit_count(number: Any) -> Callable[..., Any]:
    def count(number: Any) -> Any:
        return _population_count(number)  # type: ignore[call-arg]  # Numba supplies `context`

    return count


@parts.method_of(types.NumPyRandomBitGeneratorType, "random")
def _random(bits: Any) -> Callable[..., Any]:
    """Let a bit generator replace its `Generator`, whose references Numba counts at every call."""
    return lambda bits: next_double(bits)


@type_callable(copy_of)
def _type_of_copy(context: Any) -> Callable[[Any], Any]:
    return lambda record: record


@lower_builtin(copy_of, types.Record)
def _copy_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Copy a record to the caller's stack. A record only points to its bytes, and owns none."""
    with builder.goto_entry_block():
        copy = builder.alloca(arguments[0].type.pointee)
    copy.align = 8
    size = context.get_constant(types.intp, signature.return_type.size)
    cgutils.raw_memcpy(builder, copy, arguments[0], size, 1)
    return copy


parts.KNOWN.add(copy_of)


def _instead_of(plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    return lambda loop: parts.add(plain, loop, fastmath=_ANY_ORDER)


@_instead_of(arrays.fill)
def _fill(row: Any, cards: int) -> None:
    for card in range(CARDS):
        row[card] = cards >> card & 1


@_instead_of(arrays.weigh)
def _weigh(rows: Any, cards: int, factor: float, floor: float) -> None:
    while cards:
        card = ((cards & -cards) - 1).bit_count()
        cards &= cards - 1
        for row in range(len(rows)):
            rows[row, card] = max(rows[row, card] * factor, min(rows[row, card], floor))


@_instead_of(arrays.mark)
def _mark(row: Any, cards: int) -> None:
    for card in range(CARDS):
        row[card] += cards >> card & 1


@_instead_of(arrays.fade)
def _fade(rows: Any, factor: float) -> None:
    for row in range(len(rows)):
        for card in range(CARDS):
            rows[row, card] *= factor


@_instead_of(arrays.log_into)
def _log_into(row: Any, values: Any, offset: float) -> None:
    for card in range(CARDS):
        row[card] = log(values[card] + offset)


@_instead_of(arrays.temper)
def _temper(rows: Any, trust: Any, lift: Any) -> None:
    for card in range(CARDS):
        power, gain = 1 + tanh(trust[card]), MOST_LIFT * tanh(lift[card] / MOST_LIFT)
        for row in range(len(rows)):
            if rows[row, card] > 0:
                rows[row, card] = exp(power * log(max(rows[row, card], FAINTEST)) + gain)


@_instead_of(arrays.blend)
def _blend(row: Any, other: Any, share: float) -> None:
    for card in range(CARDS):
        row[card] = row[card] * (1 - share) + share * other[card]


@_instead_of(arrays.times)
def _times(rows: Any, vector: Any) -> Any:
    out = np.empty(len(rows))
    for row in range(len(rows)):
        total = 0.0
        for card in range(CARDS):
            total += rows[row, card] * vector[card]
        out[row] = total
    return out


# A record's array has its shape in its type, so the long loop would be compiled for each layer
# of the network. `[:]` makes them all one type.
@_instead_of(arrays.affine)
def _affine(vector: Any, weights: Any, offset: Any) -> Any:
    return _dense(vector, weights[:], offset[:], False)


@_instead_of(arrays.layer)
def _layer(vector: Any, weights: Any, offset: Any) -> Any:
    return _dense(vector, weights[:], offset[:], True)


def _dense(vector: Any, weights: Any, offset: Any, rectify: bool) -> Any:
    out = np.empty(len(offset), np.float32)
    for column in range(len(out)):
        out[column] = offset[column]
    # Over half of the inputs are 0. The rest are taken four at a time, to store `out` less often.
    active, count = np.zeros(len(vector) + 3, np.uint64), 0
    for row in range(len(vector)):
        active[count] = row
        count += vector[row] != 0
    for at in range(0, count - 3, 4):
        a, b, c, d = active[at], active[at + 1], active[at + 2], active[at + 3]
        va, vb, vc, vd = vector[a], vector[b], vector[c], vector[d]
        for column in range(len(out)):
            out[column] += (va * weights[a, column] + vb * weights[b, column]) + (
                vc * weights[c, column] + vd * weights[d, column]
            )
    for at in range(count - count % 4, count):
        a, va = active[at], vector[active[at]]
        for column in range(len(out)):
            out[column] += va * weights[a, column]
    if rectify:
        for column in range(len(out)):
            out[column] = max(out[column], np.float32(0))
    return out


parts.add(_dense, fastmath=_ANY_ORDER)


@_instead_of(arrays.by_card)
def _by_card(rows: Any, weights: Any, offset: Any, least: float) -> Any:
    out = np.empty((len(offset), CARDS))
    for unit in range(len(offset)):
        for card in range(CARDS):
            out[unit, card] = offset[unit]
        for row in range(len(rows)):
            weight = weights[row, unit]
            for card in range(CARDS):
                out[unit, card] += weight * rows[row, card]
        for card in range(CARDS):
            out[unit, card] = max(out[unit, card], least)
    return out


@_instead_of(arrays.shares)
def _shares(rows: Any, scale: Any, total: float, out: Any) -> None:
    sums = arrays.times(rows, scale)
    for card in range(CARDS):
        out[card] = 0.0
    for row in range(len(rows)):
        factor = total / sums[row]
        for card in range(CARDS):
            out[card] += factor * rows[row, card] * scale[card]


@_instead_of(arrays.rebalance)
def _rebalance(rows: Any, scale: Any) -> None:
    for card in range(CARDS):
        total = 0.0
        for row in range(len(rows)):
            total += rows[row, card]
        correction = 1 / max(total, 1e-100)
        scale[card] *= correction
        for row in range(len(rows)):
            rows[row, card] *= correction


@_instead_of(arrays.running_odds)
def _running_odds(rows: Any, scale: Any, rest: Any) -> Any:
    sums, later, out = arrays.times(rows, scale), np.zeros(CARDS), np.empty((len(rows), CARDS))
    for row in range(len(rows) - 1, -1, -1):
        total = 0.0
        for card in range(CARDS):
            own = rows[row, card] * scale[card] / sums[row]
            total += own / (later[card] + rest[card] + 1e-6)
            out[row, card] = total
            later[card] += own
    return out


@_instead_of(arrays.listed)
def _listed(rows: Any) -> Any:
    return rows


@_instead_of(bisect)
def _bisect(rising: Any, value: float) -> int:
    place = 0
    for card in range(CARDS):  # counting has no branch to guess, so it beats halving
        place += rising[card] <= value
    return place


@_instead_of(arrays.write)
def _write(vector: Any, start: int, values: tuple[float, ...]) -> int:
    for value in values:
        vector[start] = value
        start += 1
    return start
