"""What makes a table a notebook's output: its front end, its still picture, and its lifetime."""

import time
from math import inf
from threading import RLock
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Layout
from traitlets import Unicode

from longsuit_widget.hosts.notebook import cells, front_end, still_picture
from longsuit_widget.hosts.notebook.lifetime import Lifetime

_SILENCE = 60  # seconds. A table that is in sight pings more often than this


class TableOutput(AnyWidget):
    _esm = front_end.LOADER
    _css = front_end.STYLE
    _script = Unicode(front_end.SCRIPT).tag(sync=True)
    _id = Unicode().tag(sync=True)  # the model's, once it is in a notebook's output

    def __init__(self, lock: RLock, on_page: bool, **traits: Any) -> None:
        super().__init__(**traits)
        self._on_page = on_page
        self._heard_at = -inf
        own_layout = [] if isinstance(traits.get("layout"), Layout) else [self.layout]
        self._lifetime = Lifetime(self, own_layout, lock)

    def _is_shown(self) -> bool:
        """Only a cell's own output reports its views. Anywhere else, go by its messages."""
        return (
            self._lifetime.has_views if self._id else time.monotonic() < self._heard_at + _SILENCE
        )

    def _picture(self) -> str:
        """The table as SVG."""
        raise NotImplementedError

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The browser may write no trait, so put back whatever it tried to change."""
        if isinstance(sync_data, dict):
            self.send_state([name for name in sync_data if name in self.keys])

    def close(self) -> None:
        if hasattr(self, "_lifetime"):  # a table whose arguments were refused is closed too
            self._lifetime.close()
            if self.comm and self._id:
                still_picture.remove(self._id)
        super().close()

    @property
    def model_id(self) -> str:
        if hasattr(self, "_lifetime"):
            self._lifetime.keep_loaded()
        return str(super().model_id)

    def _ipython_display_(self) -> None:
        """The widget, and then a picture for a saved or exported notebook, which has no kernel."""
        with self._lifetime.showing():
            bundle = super()._repr_mimebundle_() if self.comm else None
            if bundle and cells.in_kernel() and not self._on_page:
                self._id = self.model_id
        data, metadata = bundle or ({"text/plain": repr(self)}, {})
        cells.publish(data, metadata=metadata)
        if bundle and self._id:
            still_picture.show(self._picture(), self._id)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """For hosts other than IPython. It has the picture too, for those that have no widgets."""
        bundle = super()._repr_mimebundle_(**options) if self.comm else None
        if bundle:
            bundle[0]["image/svg+xml"] = self._picture()
        return bundle
