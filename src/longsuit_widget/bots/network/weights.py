"""Reading a network from a file of plain arrays."""

import reprlib
import zlib
from functools import cache
from importlib.resources import as_file, files
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from longsuit_widget.belief.records import as_record
from longsuit_widget.bots.network import Network
from longsuit_widget.bots.network.features import (
    FIRST_MOVE_FEATURES,
    FIRST_POSITION_FEATURES,
    MOVE_FEATURES,
    POSITION_FEATURES,
)


@cache
def shipped_network() -> Network:
    with as_file(files(__package__) / "champion.npz") as path:
        return read_network(path)


@cache
def shipped_record() -> Any:
    """The same network, as compiled code takes it."""
    return as_record(shipped_network())


def read_network(path: str | PathLike[str]) -> Network:
    if not isinstance(path, str | PathLike):
        raise TypeError(f"weights must be the path of a weights.npz, not {reprlib.repr(path)}")
    with Path(path).expanduser().open("rb") as file:
        try:
            with np.load(file) as arrays:
                network = Network(*(arrays[name].astype(np.float32) for name in Network._fields))
        except (ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error):
            raise ValueError(f"{path} is not the weights.npz of a training run") from None
    network = _with_every_feature(network)
    # Compiled code checks no index, so a wrong shape would read stray memory.
    if [array.shape for array in network] != _shapes_for(network):
        raise ValueError(f"{path} was trained on other features or layers than this release has")
    if not all(np.isfinite(array).all() for array in network):
        raise ValueError(f"{path} holds weights that are not finite: its training diverged")
    return network


def _with_every_feature(network: Network) -> Network:
    """Weights that were trained on the first features alone give the later ones no weight."""
    position, move = network.position, network.move
    if (position.shape[:-1], move.shape[:-1]) != (
        (FIRST_POSITION_FEATURES,),
        (FIRST_MOVE_FEATURES,),
    ):
        return network
    return network._replace(
        position=np.pad(position, [(0, POSITION_FEATURES - len(position)), (0, 0)]),
        move=np.pad(move, [(0, MOVE_FEATURES - len(move)), (0, 0)]),
    )


def _shapes_for(network: Network) -> list[tuple[int, ...]]:
    """What each array's shape has to be, given the widths of the layers."""
    summary, move = network.position_bias.size, network.context_bias.size
    deep, outlook = network.deep_bias.size, network.outlook_bias.size
    return [
        (POSITION_FEATURES, summary), (summary,),
        (summary, move), (move,),
        (MOVE_FEATURES, move),
        (move, deep), (deep,),
        (deep, 1), (1,),
        (summary, outlook), (outlook,),
        (outlook, 1), (1,),
    ]  # fmt: skip
