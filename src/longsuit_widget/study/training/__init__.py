"""The training commands: this package trains the Champion, and `values` and `beliefs` follow it."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from importlib.util import find_spec

from longsuit_widget.learning.training import NEEDS_TORCH


def parser_for(module: str, description: str | None) -> ArgumentParser:
    """The command's parser. Without PyTorch, it says so and exits."""
    parser = ArgumentParser(
        prog=f"python -m {module}",
        description=description,
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    if find_spec("torch") is None:
        parser.exit(1, f"{NEEDS_TORCH}\n")
    return parser
