import ast
from importlib.util import resolve_name

from .conftest import ROOT

# A module imports only from the lines below its own.
LAYERS = [
    "__main__ __init__",
    "cli",
    "training report evaluation",
    "registration",
    "pipelines",
    "summary dataset metrics",
    "free_decoding hub",
    "mts abs",
    "checkpoint grounding timeline",
    "batching bundle card chinese_script errors text",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}


def test_imports_point_one_way():
    upward = []
    for path in (ROOT / "modeling_mts").rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                target = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1])).split(".")[1]
                if target != parts[1] and DEPTH[target] <= DEPTH[parts[1]]:
                    upward.append((parts, target))
    assert upward == []
