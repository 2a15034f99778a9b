"""YAML. Every scalar stays the text that was typed, so no tag is run and 12:30 is not 750."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...errors import InputError
from ..limits import MAX_BYTES, MAX_DEPTH, MAX_TAGS, TOO_DEEP, check_count
from .json_text import as_mapping

if TYPE_CHECKING:
    from yaml import Event

RECORD_START = re.compile(
    r"(?:(?:[A-Za-z_]+:.*\n)*[A-Za-z_]+:\s*\n)?(?P<indent> *)- [a-z_]+:(?: .*)?\n(?P=indent)  +[a-z_]+:"
)


def is_yaml(lines: Sequence[str]) -> bool:
    top = [line[:200] for line in lines[:50] if line.strip() and not line.lstrip().startswith("#")]
    return "---" not in top[1:] and RECORD_START.match("\n".join(top).removeprefix("---\n")) is not None


def parse_yaml(text: str) -> object:
    """Several documents give a list."""
    import yaml

    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        builder = _Builder(events)
        values = [builder.value(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        raise InputError(f"{f'row {mark.line + 1}: ' if mark else ''}not valid YAML ({problem or error})") from error
    filled = [value for value in values if value is not None]
    return filled if len(filled) > 1 else next(iter(filled), None)


class _Builder:
    """Builds values from the parser's events, so that limits hold before an alias or a deep nest costs anything."""

    def __init__(self, events: Iterator["Event"]) -> None:
        self.events = events
        self.anchors: dict[str, tuple[object, int, int]] = {}  # a value, its nodes and its characters
        self.nodes = self.characters = 0

    def value(self, event: "Event", depth: int) -> object:
        if depth > MAX_DEPTH:
            raise InputError(TOO_DEEP)
        anchor, before = getattr(event, "anchor", None), (self.nodes, self.characters)
        if type(event).__name__ == "AliasEvent":
            if anchor not in self.anchors:
                raise InputError(f"not valid YAML (the alias {anchor!r} comes before the end of its anchor)")
            self._count(*self.anchors[anchor][1:])
            return self.anchors[anchor][0]
        value = self._new_value(event, depth)
        if anchor:
            self.anchors[anchor] = value, self.nodes - before[0], self.characters - before[1]
        return value

    def _new_value(self, event: "Event", depth: int) -> object:
        text = getattr(event, "value", None)
        self._count(1, len(text or ""))
        if text is not None:
            return None if text in ("", "~", "null") else text
        items = []
        while not type(inner := next(self.events)).__name__.endswith("EndEvent"):
            items.append(self.value(inner, depth + 1))
        return items if type(event).__name__ == "SequenceStartEvent" else _mapping(items)

    def _count(self, nodes: int, characters: int) -> None:
        self.nodes, self.characters = self.nodes + nodes, self.characters + characters
        check_count(self.nodes, MAX_TAGS, "values, with its aliases spelled out")
        check_count(self.characters, MAX_BYTES, "characters, with its aliases spelled out")


def _mapping(items: Sequence[object]) -> dict[str, object]:
    pairs = [(str(name), value) for name, value in zip(items[::2], items[1::2], strict=True)]
    merged = [one for name, value in pairs if name == "<<" for one in (value if isinstance(value, list) else [value])]
    inherited = {name: value for one in reversed(merged) if isinstance(one, dict) for name, value in one.items()}
    return inherited | as_mapping([pair for pair in pairs if pair[0] != "<<"])
