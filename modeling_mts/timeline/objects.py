"""Timelines from what a Python program holds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import chain
from os import PathLike, fspath
from typing import Any

from ..errors import InputError
from .events import Event, Timeline
from .finishing import finish
from .formats.values import read_known_value
from .limits import check_depth
from .options import ReadOptions
from .reader import read_text, read_timelines
from .reading import Reading
from .records import is_timeline


def as_timelines(value: Any, options: ReadOptions) -> Iterator[Timeline]:
    """Read text, a `Path`, a dict with `events`, or a list, DataFrame or `Dataset` of events or of timelines."""
    if isinstance(value, Timeline):
        yield value
    elif isinstance(value, PathLike):
        yield from read_timelines(fspath(value), **asdict(options))
    elif isinstance(value, str):
        yield from read_text(value.splitlines(), options)
    elif hasattr(value, "iloc") and hasattr(value, "columns"):
        rows = [
            {name: _plain(cell) for name, cell in row.items()}
            for row in value.reset_index(drop=value.index.dtype.kind == "i").to_dict("records")
        ]
        yield from as_timelines(rows, options)
    elif isinstance(value, Mapping):
        yield from _read_whole(value, options)
    elif isinstance(value, Iterable) and not isinstance(value, bytes):
        yield from _read_sequence(iter(value), options)
    else:
        raise InputError(f"cannot read a timeline from a {type(value).__name__}")


def _read_sequence(items: Iterator[Any], options: ReadOptions) -> Iterator[Timeline]:
    first = next(items, items)
    if first is items:
        raise InputError("the timeline has no events")
    if isinstance(first, Timeline | PathLike) or is_timeline(first) or hasattr(first, "iloc"):
        for item in chain([first], items):
            yield from as_timelines(item, options)
    else:
        events = [asdict(item) if isinstance(item, Event) else item for item in chain([first], items)]
        yield from _read_whole(events, options)


def _read_whole(value: object, options: ReadOptions) -> list[Timeline]:
    check_depth(value)
    reading = Reading(options)
    return finish(read_known_value(value, reading), reading)


def _plain(cell: Any) -> Any:
    return cell.tolist() if getattr(cell, "ndim", 0) else cell
