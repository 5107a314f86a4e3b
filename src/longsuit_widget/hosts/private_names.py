"""Every use of another library's private names. None of these has a public equivalent.

tests/hosts/test_private_names.py fails when a release moves one, or another module uses one.
"""

from ipywidgets import Widget
from ipywidgets.widgets import widget as widget_module


def open_widgets() -> list[Widget]:
    """Every widget that has a comm. ipywidgets 7 lists them in the class, and 8 privately."""
    registry = getattr(widget_module, "_instances", None)
    return list((Widget.widgets if registry is None else registry).values())


def comm_is_closed(widget: Widget) -> bool:
    """Whether the host has closed the widget's comm without closing the widget, as marimo does."""
    return bool(getattr(widget.comm, "_closed", False))


def close_for_now(widget: Widget) -> None:
    """Close the widget's comm so that `open()` brings it back, under the id that it had."""
    Widget.close(widget)
    # `close` has blanked the first in ipywidgets 8, and the second in 7.
    for method in ("_repr_mimebundle_", "_ipython_display_"):
        vars(widget).pop(method, None)
