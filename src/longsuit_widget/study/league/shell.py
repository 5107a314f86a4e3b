"""IPython as a student's kernel has it, with nobody watching."""

import ast
import builtins
import os
import sys
import sysconfig
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.process import system  # type: ignore[attr-defined]
from traitlets.config import Config

from longsuit_widget.study.league.blame import Blame
from longsuit_widget.study.league.messages import Failed

# Calls that only try a bot out.
_TRIALS = ("Table", "tournament", "review", "check", "check_answer")
_KERNEL_MAGICS = ("autosave", "clear", "connect_info", "less", "man", "more")


class Shell(InteractiveShell):
    """Keeps what IPython would show in red, since magics such as `%run` only show an error."""

    blame: Blame
    errors: list[BaseException]
    notes: list[Failed]
    set_by_loop: tuple[object, str] = None, ""
    """What a loop last left in `bot`, and where the loop is."""

    @classmethod
    def start(cls, blame: Blame) -> "Shell":
        shell = cls.instance(config=Config(HistoryManager={"enabled": False}))
        shell.blame, shell.errors, shell.notes = blame, [], []
        shell.ast_transformers.append(_WatchLoops())
        shell.run_line_magic("load_ext", "storemagic")
        for name in _KERNEL_MAGICS:
            shell.register_magic_function(_nothing, magic_name=name)
        builtins.input = _no_input
        return shell

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        if error := exc_tuple[1] if isinstance(exc_tuple, tuple) else sys.exception():
            self.errors.append(error)

    showsyntaxerror = showindentationerror = showtraceback  # type: ignore[assignment]

    def system(self, cmd: str) -> None:
        status = self.user_ns["_exit_code"] = system(self.var_expand(cmd, depth=1))
        if status:
            self.notes.append(Failed(f"ran a command that failed with status {status}"))

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")

    @contextmanager
    def around_loop(self) -> Iterator[None]:
        before = self.user_ns.get("bot")
        yield
        if self.user_ns.get("bot") is not before:
            self.set_by_loop = self.user_ns.get("bot"), self.blame.place

    async def run_ast_nodes(
        self, nodelist: list[ast.stmt], cell_name: str, *more: Any, **options: Any
    ) -> Any:
        self.blame.meet_cell(cell_name)
        for node in nodelist:
            match node:
                case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name)) as call):
                    if name in _TRIALS:
                        ask = ast.parse("get_ipython().unless_a_trial", mode="eval").body
                        call.func = ast.copy_location(ast.Call(ask, [call.func], []), call)
        return await super().run_ast_nodes(nodelist, cell_name, *more, **options)

    @staticmethod
    def unless_a_trial(function: Callable[..., object]) -> Callable[..., object]:
        """A student's own `check` is called, and the arguments are worked out either way."""
        is_ours = str(getattr(function, "__module__", "")).startswith("longsuit_widget.")
        return _nothing if is_ours and getattr(function, "__name__", "") in _TRIALS else function


class _WatchLoops(ast.NodeTransformer):
    """Puts each loop that is in no function under `Shell.around_loop`."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.For | ast.While):
            watch = ast.parse("get_ipython().around_loop()", mode="eval").body
            return ast.copy_location(ast.With([ast.withitem(watch)], [node]), node)
        return node if isinstance(node, ast.FunctionDef) else self.generic_visit(node)


def set_paths(folder: Path, packages: Path) -> None:
    """Work in `folder`, import as a kernel does, and have `pip install` write to `packages`.

    That is a virtual environment which sees the teacher's, and cannot change it.
    """
    os.chdir(folder)
    venv.create(packages, symlinks=os.name != "nt")
    installed = sysconfig.get_path("purelib", "venv", {"base": str(packages)})
    Path(installed, "teacher.pth").write_text("\n".join(sys.path), encoding="locale")
    os.environ["PIP_PYTHON"] = os.environ["VIRTUAL_ENV"] = str(packages)
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    libraries = (at for at, path in enumerate(sys.path) if path.endswith("-packages"))
    at = next(libraries, len(sys.path))
    sys.path[at:at] = ["", str(folder), installed]


def _nothing(*_: object, **__: object) -> None:
    pass


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() was called, and nobody is at the keyboard")
