"""From a file or from text to timelines."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import InputError
from .dates.parser import DateParser
from .entries import COLOUR
from .events import Timeline
from .files import opened, text_lines, whole_lines
from .finishing import finish
from .formats.archives import read_archive
from .formats.detection import read_any_text
from .formats.json_text import parse_json
from .formats.values import read_file_value, read_json, read_json_lines
from .formats.workbook import read_workbook
from .limits import MAX_BYTES, TOO_LARGE
from .options import ReadOptions
from .reading import Reading
from .records import is_timeline

BINARY_READERS = {b"PK\x03\x04": read_archive, b"\xd0\xcf\x11\xe0": read_workbook}
JSON_START = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|$))')
FENCE = re.compile(r"```\w*\s*")


def read_timelines(path: str | Path, **options: Any) -> Iterator[Timeline]:
    """Yield the timelines of a file, or of standard input for "-", each with its events in time order.

    `options` are the command's flags with underscores, such as `day_first=True`; see docs/inputs.md.
    Raises `InputError`, which names the file, the row and the cause.
    """
    given = ReadOptions(**options)
    with opened(path) as stream:
        if read_binary := BINARY_READERS.get(stream.peek(4)[:4]):
            if len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise InputError(f"it holds {TOO_LARGE}")
            reading = Reading(given)
            yield from finish(read_binary(data, reading), reading)
        else:
            yield from read_text(text_lines(stream, given.encoding), given, Path(str(path).lower()).suffixes)


def read_text(lines: Iterable[str], options: ReadOptions, suffixes: Iterable[str] = ()) -> Iterator[Timeline]:
    """JSON Lines with a timeline a line is streamed. Anything else is read whole."""
    numbered, named = enumerate(_unwrapped(lines), 1), set(suffixes)
    row, first = next(((row, line) for row, line in numbered if line.strip()), (0, ""))
    if not row:
        raise InputError("it is empty")
    is_json = options.layout == "json" or (
        options.layout is None and (named & {".json", ".jsonl"} or JSON_START.match(first[:1000]))
    )
    value = _parse_if_whole(first, row) if is_json else None
    if is_timeline(value):
        yield from _stream(chain([(row, first)], numbered), options)
        return
    whole, reading = whole_lines(chain([""] * (row - 1), [first], (line for _, line in numbered))), Reading(options)
    if not is_json:
        drafts = read_any_text(whole, reading, named)
    elif value is not None and any(map(str.strip, whole[row:])):
        drafts = read_json_lines(whole, reading)
    else:
        drafts = read_json(whole, reading) if value is None else read_file_value(value, reading)
    yield from finish(drafts, reading)


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """Take away a terminal's colours, and the fence if the whole text is pasted code."""
    is_fenced = None
    for line in lines:
        if is_fenced is None and line.strip():
            is_fenced = FENCE.fullmatch(line) is not None
        yield "" if is_fenced and FENCE.fullmatch(line) else COLOUR.sub("", line) if "\x1b" in line else line


def _stream(numbered: Iterable[tuple[int, str]], options: ReadOptions) -> Iterator[Timeline]:
    dates = DateParser(options)
    for row, line in numbered:
        yield from _read_json_line(row, line, options, dates) if line.strip() else ()


def _read_json_line(row: int, line: str, options: ReadOptions, dates: DateParser) -> list[Timeline]:
    value, reading = parse_json(line, row), Reading(options, row if row > 1 else None)
    try:
        if not is_timeline(value):
            raise InputError("it has no list of `events`, as the first row has")
        return finish(read_file_value(value, reading), reading, dates)
    except InputError as error:
        raise InputError(f"row {row}: {re.sub('^row', 'event', str(error))}") from error


def _parse_if_whole(line: str, row: int) -> object:
    """Return None for a line that only begins a value. One that is past a limit is refused here."""
    try:
        return parse_json(line, row)
    except InputError as error:
        if "not valid JSON" not in str(error):
            raise
        return None
