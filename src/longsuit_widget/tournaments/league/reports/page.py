"""The ranking as one HTML file that needs nothing else."""

from base64 import b64encode
from math import ceil, floor

import jinja2

from longsuit_widget.game import View
from longsuit_widget.tournaments.league.outcome import Outcome


def as_html(outcome: Outcome) -> str:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    ticks = _ticks(outcome)
    pages.filters["percent"] = "{:.1%}".format
    pages.filters["along"] = lambda rate: f"{(100 * rate - ticks[0]) / (ticks[-1] - ticks[0]):.2%}"
    pages.filters["picture"] = _picture
    template = pages.get_template("page.html.j2")
    return template.render(outcome=outcome, ticks=ticks)


def _ticks(outcome: Outcome) -> range:
    """Percentages, in tens, that span every interval and an even score."""
    low = min([0.49, *(each.low for each in outcome.standings)])
    high = max([0.51, *(each.high for each in outcome.standings)])
    return range(10 * floor(10 * low), 10 * ceil(10 * high) + 1, 10)


def _picture(view: View) -> str:
    return "data:image/svg+xml;base64," + b64encode(view._repr_svg_().encode()).decode()
