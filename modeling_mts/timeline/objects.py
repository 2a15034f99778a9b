"""Timelines from what a Python program holds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import chain
from os import PathLike, fspath
from typing import TYPE_CHECKING, TypeGuard

from ..errors import InputError
from .events import Event, Timeline
from .finishing import Outcome, finish
from .formats.values import read_known_value
from .limits import check_depth
from .options import ReadOptions
from .reader import OnBadRow, good_timelines, read_text, read_timelines
from .reading import Reading
from .records import is_timeline

if TYPE_CHECKING:
    from pandas import DataFrame


def as_timelines(value: object, options: ReadOptions, on_bad_row: OnBadRow = None) -> Iterator[Timeline]:
    """Read text, a `Path`, a dict with `events`, or a list, DataFrame or `Dataset` of events or of timelines."""
    if isinstance(value, Timeline):
        yield value
    elif isinstance(value, PathLike):
        yield from read_timelines(fspath(value), on_bad_row=on_bad_row, **asdict(options))
    elif isinstance(value, str):
        text = value.encode(errors="replace").decode().replace("\0", "")
        yield from read_text(text.splitlines(), options, on_bad_row=on_bad_row)
    elif is_frame(value):
        rows = value.reset_index(drop=value.index.dtype.kind == "i").to_dict("records")
        check_depth(rows)
        yield from as_timelines(_plain(rows), options, on_bad_row)
    elif isinstance(value, Mapping):
        yield from good_timelines(_read_whole(value, options), on_bad_row)
    elif isinstance(value, Iterable) and not isinstance(value, bytes):
        yield from _read_sequence(iter(value), options, on_bad_row)
    else:
        raise InputError(f"cannot read a timeline from a {type(value).__name__}")


def is_frame(value: object) -> TypeGuard["DataFrame"]:
    return hasattr(value, "iloc") and hasattr(value, "columns")


def _read_sequence(items: Iterator[object], options: ReadOptions, on_bad_row: OnBadRow) -> Iterator[Timeline]:
    first = next(items, items)
    if first is items:
        raise InputError("the timeline has no events")
    if isinstance(first, Timeline | PathLike) or is_timeline(first) or hasattr(first, "iloc") or _has_lines(first):
        yield from good_timelines(_each(chain([first], items), options), on_bad_row)
    else:
        held = [asdict(item) if isinstance(item, Event) else item for item in chain([first], items)]
        is_batch = any(map(_has_lines, held)) and all(isinstance(item, str) for item in held)
        yield from good_timelines(_each(held, options) if is_batch else _read_whole(held, options), on_bad_row)


def _has_lines(item: object) -> bool:
    return isinstance(item, str) and "\n" in item.strip()


def _each(items: Iterable[object], options: ReadOptions) -> Iterator[Outcome]:
    for number, item in enumerate(items, 1):
        try:
            yield from as_timelines(item, options)
        except InputError as error:
            yield InputError(f"timeline {number}: {error}")


def _read_whole(value: object, options: ReadOptions) -> list[Outcome]:
    check_depth(value)
    reading = Reading(options)
    return finish(read_known_value(value, reading), reading)


def _plain(value: object) -> object:
    """A DataFrame read from Parquet holds each list as an array."""
    value = value.tolist() if getattr(value, "ndim", 0) and hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {name: _plain(one) for name, one in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value
