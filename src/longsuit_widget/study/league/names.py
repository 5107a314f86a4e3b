"""Which of a file's global names each of its statements sets and uses."""

import ast
import re
from collections.abc import Iterator, Sequence

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DEFINES_BOT = re.compile(r"^\s*(?:def\s+bot\b|bot\s*=)", re.MULTILINE)


def seems_to_define_bot(code: str) -> bool:
    """A guess, for code that does not parse."""
    return bool(_DEFINES_BOT.search(code))


def defined_by(statement: ast.AST) -> set[str]:
    names = set()
    for node in _in_same_scope(statement):
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def imported_by(statement: ast.AST) -> set[str]:
    aliases = (node for node in _in_same_scope(statement) if isinstance(node, ast.alias))
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}


def modules_in(statement: ast.AST) -> Iterator[str]:
    """The top-level modules that it imports, inside functions too."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def behind_bot(statements: Sequence[ast.stmt]) -> set[ast.stmt]:
    """The statements that may change `bot`, or a name that those use, and so on."""
    functions = {each.name: each for each in statements if isinstance(each, ast.FunctionDef)}
    plain = [each for each in statements if not isinstance(each, _DEFINITIONS)]
    variables = set[str]().union(*map(defined_by, plain))
    changes = {
        each: defined_by(each) | imported_by(each) | (_altered_by(each, functions) & variables)
        for each in statements
    }
    needed, found = {"bot"}, set[ast.stmt]()
    while more := {each for each in statements if changes[each] & needed} - found:
        found |= more
        needed = needed.union(*map(_used_by, more))
    return found


def _altered_by(statement: ast.stmt, functions: dict[str, ast.FunctionDef]) -> set[str]:
    """As by `weights[0] = 1`, `model.fit()`, or `train(model)` if the file defines `train`."""
    names = set[str]()
    for node in _in_same_scope(statement):
        match node:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                names |= _used_by(node.value)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=owner))):
                names.add(owner)
            case ast.Global():
                names.update(node.names)
            case ast.Call(func=ast.Name(id=called)) if called in functions:
                others = {name: each for name, each in functions.items() if name != called}
                names = names.union(
                    *map(_used_by, [*node.args, *node.keywords]),
                    *(_altered_by(each, others) for each in functions[called].body),
                )
    return names


def _used_by(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    children = list(ast.iter_child_nodes(node))
    used = set[str]().union(*map(_used_by, children))
    if not isinstance(node, _SCOPES):
        return used
    parameters = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    # A default is read outside the function, as in `def bot(view, rng, weights=weights)`.
    defaults = [_used_by(child) for child in children if isinstance(child, ast.arguments)]
    return used.difference(parameters, *map(defined_by, children)).union(*defaults)


def _in_same_scope(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        return  # it never runs in the league
    if not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _in_same_scope(child)
