"""Making a student's words safe to show."""

import unicodedata

# Controls, undecodable bytes and line separators, then the marks that reorder the text after them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_LONGEST = 400


def printable(text: str) -> str:
    """One short line, with whatever a terminal would obey spelt out as an escape."""
    line = "".join(map(_shown, unicodedata.normalize("NFC", text[:_LONGEST])))
    return line + "..." * (len(text) > _LONGEST)


def _shown(character: str) -> str:
    if (
        unicodedata.category(character) in _UNPRINTABLE
        or unicodedata.bidirectional(character) in _REORDERING
    ):
        return ascii(character)[1:-1]
    return character
