"""The table as a web page, and JupyterLab on the example notebooks."""


class StartError(Exception):
    """A server cannot start. The message tells the person at the terminal what to do."""
