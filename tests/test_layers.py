import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from typing import NamedTuple

from .conftest import ROOT

# From the top down. A part imports from its own floor and those below.
FLOORS = [
    "__main__ __init__ cli server",
    "pipelines training report news hub",
    "summarize metrics dataset",
    "mts abs checkpoint backbones timeline text errors generation_options staging",
]
FLOOR = {name: depth for depth, names in enumerate(FLOORS) for name in names.split()}
NETWORKS = {"mts", "abs", "checkpoint", "backbones", "generation_options"}
# Released methods of the models. Each imports from above when it is called, and hands over.
THIN_CALLS = {"summarize", "grounded", "headlines", "save_pretrained", "export", "push_to_hub"}


class Import(NamedTuple):
    file: str
    part: str
    target: str


def imports_between_parts():
    for path in (ROOT / "modeling_mts").rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        calls = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name in THIN_CALLS]
        excused = {line for call in calls for line in call.body} if parts[1] in NETWORKS else set()
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.level and node not in excused:
                module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                target = f"{module}.{node.names[0].name}".split(".")[1]
                if target != parts[1]:
                    yield Import("/".join(parts[1:]), parts[1], target)


IMPORTS = list(imports_between_parts())


def test_imports_point_down():
    assert IMPORTS and [one for one in IMPORTS if FLOOR[one.target] < FLOOR[one.part]] == []


def test_no_parts_import_each_other_in_a_circle():
    TopologicalSorter({part: {one.target for one in IMPORTS if one.part == part} for part in FLOOR}).prepare()


def test_the_networks_import_no_rules_or_readers():
    theirs = [one for one in IMPORTS if one.part in NETWORKS]
    assert {"mts", "abs", "checkpoint"} <= {one.part for one in theirs}
    assert [one for one in theirs if one.target not in {*NETWORKS, "errors"}] == []
