"""The front end's types are those of Python, and Python sends what its types say."""

import runpy
from pathlib import Path

import msgspec

from longsuit_widget import Table, bots
from longsuit_widget.table.frames.findings import InspectionData
from longsuit_widget.table.frames.shapes import Frame


def test_the_generated_types_are_up_to_date():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/protocol.py"))
    files = script["generated"]()
    assert files
    for path, text in files.items():
        assert path.read_text("utf-8") == text, 'Run "python scripts/protocol.py".'


def test_what_is_sent_fits_its_types():
    """A struct checks nothing as it is built, but it does as it is read back."""
    table = Table(people=0, opponents=[bots.LongSuit(), bots.RandomCard()], seed=1, remember=False)
    table.deal()
    while table.step():
        frame = msgspec.convert(table.frame, Frame)
        inspection = msgspec.convert(table._inspection, InspectionData)
    assert frame.round.result
    assert inspection.subject.number == len(table.game.moves)
