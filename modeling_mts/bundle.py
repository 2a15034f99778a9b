"""Joining a module and all that it imports from this package into one file.

Remote code on the Hub cannot follow imports into other folders. So every module that a model imports may use only the
standard library, torch, transformers and `from .name import ...` at its top, and their top-level names must differ.
"""

import ast
import inspect
import sys
from importlib.util import resolve_name

BUNDLE_HEADER = "# Generated from the modeling-mts package (Apache-2.0) when this model was saved. Do not edit.\n"


def bundle_module(name: str) -> str:
    source = inspect.getsource(sys.modules[name])
    if source.startswith(BUNDLE_HEADER):
        return source
    parts: dict[str, str] = {}
    _add_module(name, parts)
    return "\n\n".join([BUNDLE_HEADER, *parts.values()])


def _add_module(name: str, parts: dict[str, str]) -> None:
    module = sys.modules[name]
    source = inspect.getsource(module)
    dropped: set[int] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            dropped.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
            needed = resolve_name("." * node.level + (node.module or ""), module.__package__)
            if needed not in parts:
                _add_module(needed, parts)
    lines = [line for number, line in enumerate(source.splitlines(keepends=True), 1) if number not in dropped]
    parts[name] = f"# ---- {name} ----\n" + "".join(lines)
