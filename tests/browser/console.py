"""Collects the errors that the table's own code causes in a browser."""


class Console:
    """Jupyter logs errors of its own. The table's script is the one that is loaded from a blob."""

    def __init__(self):
        self._errors = []

    def watch(self, context):
        context.on("console", self._logged)
        context.on("weberror", self._thrown)

    def take_errors(self):
        errors, self._errors = self._errors, []
        return errors

    def _logged(self, message):
        ours = "blob:" in message.location["url"] + message.text or "[anywidget]" in message.text
        if ours and message.type in ("error", "warning"):
            self._errors.append(message.text)

    def _thrown(self, event):
        if "blob:" in (event.error.stack or ""):
            self._errors.append(event.error.stack)
