"""Simplified and Traditional Chinese."""

from collections.abc import Callable
from functools import cache


@cache
def _converter(direction: str) -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC(direction).convert


def to_simplified(text: str) -> str:
    return _converter("t2s")(text)


def to_traditional(text: str) -> str:
    return _converter("s2t")(text)


def in_script_of(source: str, text: str) -> str:
    """Write the characters of `text` that `source` lacks in the script that most of the source is in."""
    if text.isascii():
        return text
    known = set(source)
    changes = {convert: sum(convert(char) != char for char in known) for convert in (to_traditional, to_simplified)}
    if not any(changes.values()):
        return text
    converted = min(changes, key=changes.__getitem__)(text)
    return "".join(old if old in known else new for old, new in zip(text, converted, strict=True))
