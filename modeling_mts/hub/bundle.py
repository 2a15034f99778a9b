"""Joining a module and all that it imports from this package into one file.

Remote code on the Hub cannot follow imports into other folders. So every module that an embedded model imports, at its
top or inside a function, may use only the standard library, torch, transformers, what those two install, and
`from .name import ...`; and their top-level names must differ. An `if TYPE_CHECKING:` block is left out, so it may
import anything.
"""

import ast
import inspect
from importlib import import_module
from importlib.util import resolve_name

BUNDLE_HEADER = "# Generated from the modeling-mts package (Apache-2.0) when this model was saved. Do not edit.\n"


def bundle_module(name: str) -> str:
    source = inspect.getsource(import_module(name))
    if source.startswith(BUNDLE_HEADER):
        return source
    parts: dict[str, str] = {}
    waiting = [name]
    while waiting:
        _add_module(waiting.pop(0), parts, waiting)
    return "\n\n".join([BUNDLE_HEADER, *parts.values()])


def _add_module(name: str, parts: dict[str, str], waiting: list[str]) -> None:
    """What a module imports at its top comes before it. What its functions import may come later, so it waits."""
    if name in parts:
        return
    module = import_module(name)
    source = inspect.getsource(module)
    tree = ast.parse(source)
    for_types = [node for node in tree.body if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"]
    dropped = {number for node in for_types for number in _lines_of(node)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level and node.lineno not in dropped:
            dropped.update(_lines_of(node))
            needed = resolve_name("." * node.level + (node.module or ""), module.__package__)
            if node in tree.body:
                _add_module(needed, parts, waiting)
            else:
                waiting.append(needed)
    lines = [line for number, line in enumerate(source.splitlines(keepends=True), 1) if number not in dropped]
    parts[name] = f"# ---- {name} ----\n" + "".join(lines)


def _lines_of(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)
