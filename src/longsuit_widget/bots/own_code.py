"""Telling the user's own code from that of Python, of installed packages and of Long Suit."""

import site
import sysconfig
from pathlib import Path
from types import ModuleType

import longsuit_widget

_LIBRARIES = (
    "<frozen",
    str(Path(longsuit_widget.__file__).parent),
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
)


def is_own_file(name: str) -> bool:
    return not name.startswith(_LIBRARIES)


def is_own_module(module: object) -> bool:
    """A file of Python or a folder of them. A lazy module is not woken to find out."""
    if type(module) is not ModuleType:
        return False
    if file := vars(module).get("__file__"):
        return str(file).endswith(".py") and is_own_file(str(file))
    folders = list(vars(module).get("__path__", ()))
    return bool(folders) and all(map(is_own_file, folders))
