"""From a file, its bytes or its text to timelines."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any

from ..errors import InputError
from .entries import COLOUR, Draft
from .events import Timeline
from .files import checked, errors_named, name_of, opened, unchecked_lines, unpacked, whole_lines
from .finishing import Outcome, finish
from .formats.archives import read_archive
from .formats.detection import read_any_text
from .formats.json_text import parse_json
from .formats.timeline_lines import LINES_AHEAD, goes_on_as_timelines, read_timeline_lines
from .formats.values import read_file_value, read_json, read_json_lines
from .formats.workbook import read_workbook
from .limits import MAX_BYTES, TOO_LARGE
from .options import ReadOptions
from .reading import Reading
from .records import is_timeline

OnBadRow = Callable[[InputError], None] | None
BINARY_READERS = {b"PK\x03\x04": read_archive, b"\xd0\xcf\x11\xe0": read_workbook}
JSON_START = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|$))')
FENCE = re.compile(r"```\w*\s*")


def read_timelines(path: str | Path, *, on_bad_row: OnBadRow = None, **options: Any) -> Iterator[Timeline]:
    """Yield the timelines of a file, or of standard input for "-", each with its events in time order.

    `options` are the command's flags with underscores, such as `day_first=True`; see docs/inputs.md.
    Raises `InputError`, which names the file, the row and the cause, once every timeline before a bad one is yielded.
    With `on_bad_row`, a bad timeline's error goes there and reading goes on. A fault of the whole file is still raised.
    """
    yield from good_timelines(_read_path(path, ReadOptions(**options)), on_bad_row, name_of(path))


def read_bytes(
    data: bytes, name: str, options: ReadOptions | None = None, on_bad_row: OnBadRow = None
) -> Iterator[Timeline]:
    """Read an upload as `read_timelines` reads a file. `name` tells its format and opens its errors, and is no path."""
    return good_timelines(_read_upload(data, name, options or ReadOptions()), on_bad_row, name)


def read_text(
    lines: Iterable[str], options: ReadOptions, suffixes: Iterable[str] = (), on_bad_row: OnBadRow = None
) -> Iterator[Timeline]:
    return good_timelines(_read_lines(lines, options, set(suffixes)), on_bad_row)


def good_timelines(outcomes: Iterable[Outcome], on_bad_row: OnBadRow, name: str = "") -> Iterator[Timeline]:
    for outcome in outcomes:
        if isinstance(outcome, Timeline):
            yield outcome
            continue
        error = InputError(f"{name}: {outcome}") if name else outcome
        if on_bad_row is None:
            raise error
        on_bad_row(error)


def _read_path(path: str | Path, options: ReadOptions) -> Iterator[Outcome]:
    with opened(path) as stream:
        yield from _read_stream(stream, str(path), options)


def _read_upload(data: bytes, name: str, options: ReadOptions) -> Iterator[Outcome]:
    with errors_named(name), unpacked(io.BytesIO(data)) as stream:
        yield from _read_stream(stream, name, options)


def _read_stream(stream: io.BufferedReader, name: str, options: ReadOptions) -> Iterable[Outcome]:
    read_binary = BINARY_READERS.get(stream.peek(4)[:4])
    if not read_binary:
        return _read_lines(unchecked_lines(stream, options.encoding), options, set(PurePath(name.lower()).suffixes))
    if len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise InputError(f"it holds {TOO_LARGE}")
    reading = Reading(options)
    return finish(read_binary(data, reading), reading)


def _read_lines(lines: Iterable[str], options: ReadOptions, suffixes: set[str]) -> Iterator[Outcome]:
    """JSON Lines with a timeline a line is streamed. Anything else is read whole."""
    numbered = enumerate(_unwrapped(lines), 1)
    filled = ((row, line) for row, line in numbered if line.strip())
    top = list(islice(filled, 1))
    if not top:
        raise InputError("it is empty")
    row, first = top[0]
    is_json = options.layout == "json" or (
        options.layout is None and (suffixes & {".json", ".jsonl", ".ndjson"} or JSON_START.match(first[:1000]))
    )
    value = _value_or_error(first, row) if is_json else None
    top += islice(filled, LINES_AHEAD) if is_json and not is_timeline(value) else []
    if is_timeline(value) or goes_on_as_timelines([line for _, line in top[1:]]):
        del value  # it may be large, and is parsed again
        yield from read_timeline_lines(chain(top, filled), options)
        return
    held = dict(top)
    rows = chain(((i, held.get(i, "")) for i in range(1, top[-1][0] + 1)), numbered)
    whole, reading = whole_lines(checked(i, line, options.encoding) for i, line in rows), Reading(options)
    drafts = _read_json(whole, value, len(top), reading) if is_json else read_any_text(whole, reading, suffixes)
    yield from finish(drafts, reading)


def _read_json(lines: list[str], first: object, filled: int, reading: Reading) -> list[Draft]:
    """`first` is the value of the first line, or the error that it gives alone."""
    if not isinstance(first, InputError):
        return read_json_lines(lines, reading) if filled > 1 else read_file_value(first, reading)
    if filled == 1:
        raise first
    return read_json(lines, reading)


def _value_or_error(line: str, row: int) -> object:
    try:
        return parse_json(line, row)
    except InputError as error:
        return error


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """Take away a terminal's colours, and the fence if the whole text is pasted code."""
    is_fenced = None
    for line in lines:
        if is_fenced is None and line.strip():
            is_fenced = FENCE.fullmatch(line) is not None
        yield "" if is_fenced and FENCE.fullmatch(line) else COLOUR.sub("", line) if "\x1b" in line else line
