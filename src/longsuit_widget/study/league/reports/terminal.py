"""The ranking as plain text."""

from collections.abc import Iterator

from longsuit_widget.study.league.outcome import Outcome

# The name comes last, where neither its length nor its script can upset the columns.
_ROW = "{:>5}  {:>10}  {:>8}  {:>15}  {:>9}  {}"


def as_text(outcome: Outcome) -> str:
    parts = (_ranking(outcome), _failures(outcome))
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _ranking(outcome: Outcome) -> Iterator[str]:
    if not outcome.standings:
        return
    yield outcome.summary
    if outcome.caveat:
        yield outcome.caveat
    yield ""
    yield _ROW.format("Place", "Could be", "Win rate", "95% interval", "Games", "Bot")
    for each in outcome.standings:
        yield _ROW.format(
            each.place,
            each.could_be,
            f"{each.win_rate:.1%}",
            f"{each.low:.1%} to {each.high:.1%}",
            f"{each.games:,}",
            each.entry.name + ("" if each.entry.code else " (baseline)"),
        )
        for note in outcome.notes.get(each.entry, ()):
            yield _ROW.format("", "", "", "", "", f"  ! {note}")
    yield ""
    yield '"Could be" gives the places that these games cannot tell apart for that bot.'


def _failures(outcome: Outcome) -> Iterator[str]:
    if outcome.failures:
        yield "Out of the league. Their games count for nobody:"
    for failure in outcome.failures:
        yield f"  {failure.entry.name}: {failure.cause}"
        yield f"      in {failure.where or failure.entry.file or 'the built-in bot'}"
        if failure.view:
            yield f"      at {failure.view}"
        yield from (f"      ! {note}" for note in outcome.notes.get(failure.entry, ()))
