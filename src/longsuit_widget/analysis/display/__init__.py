"""How analyses and reviews draw themselves in a notebook, in its light or its dark theme."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **values: object) -> str:
    return templates_in(__name__).get_template(f"{template}.html.j2").render(values)


@cache
def templates_in(package: str) -> "Environment":
    """The templates in a package's folder. They escape whatever they are given."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(package, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
