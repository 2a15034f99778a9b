"""The YAML or TOML that may open Markdown, Mermaid and Markwhen."""

import re
import tomllib
from collections.abc import Mapping, Sequence

from ...errors import InputError
from ..reading import Reading
from .yaml_text import parse_yaml


def split_front_matter(lines: Sequence[str], reading: Reading) -> tuple[Mapping[str, object], list[str]]:
    """Return its fields, and the lines with it blanked, so that they keep their numbers."""
    start = next((i for i, line in enumerate(lines) if line.strip()), 0)
    fence = "".join(lines[start : start + 1]).strip()
    end = next((i for i in range(start + 1, len(lines)) if lines[i].strip() == fence), None)
    if fence not in ("---", "+++") or end is None or not re.match(r"\s*(?:#|[A-Za-z][\w-]*\s*[:=])", lines[start + 1]):
        return {}, list(lines)
    text = "\n".join(lines[start + 1 : end])
    try:
        fields = parse_yaml(text) if fence == "---" else tomllib.loads(text)
    except (InputError, tomllib.TOMLDecodeError, RecursionError):
        fields = {}  # only a title or a date is lost, and the notice counts the lines
    if not isinstance(fields, Mapping | None):
        return {}, list(lines)
    reading.pass_over("front matter", range(start + 1, end + 2))
    return fields or {}, [""] * (end + 1) + list(lines[end + 1 :])
