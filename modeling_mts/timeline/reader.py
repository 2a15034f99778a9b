"""Choosing the reader for a file."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import InputError
from .date_parser import DateParser
from .delimited import find_delimiter, split_rows
from .entries import Draft, finish
from .events import MAX_EVENTS, MAX_TIMELINE_CHARACTERS, Timeline
from .files import MAX_BYTES, TOO_LARGE, opened, text_lines
from .lines import read_lines
from .options import ReadOptions
from .records import is_timeline, read_items, read_value
from .tables import read_grid
from .workbook import sheet_rows

WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
JSON_START = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|$))')
WRAPPING = re.compile(r"^```\w*\s*$|\x1b\[[\d;]*m")  # the fence of pasted code, and a terminal's colours
MAX_ROWS = 1_000_000


def read_timelines(path: str | Path, **options: Any) -> Iterator[Timeline]:
    """Yield the timelines of a file, or of standard input for "-", each with its events in time order.

    `options` are the command's flags with underscores, such as `day_first=True`; see docs/inputs.md.
    Raises `InputError`, which names the file, the row and the cause.
    """
    given = ReadOptions(**options)
    with opened(path) as stream:
        if stream.peek(4).startswith(WORKBOOK_MAGIC):
            if len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise InputError(f"it holds {TOO_LARGE}")
            yield from finish(read_grid(sheet_rows(data, given.sheet), given), DateParser(given), given.title)
        else:
            yield from read_text(text_lines(stream, given.encoding), given, Path(str(path).lower()).suffixes)


def read_text(lines: Iterable[str], options: ReadOptions, suffixes: Iterable[str] = ()) -> Iterator[Timeline]:
    numbered, dates = enumerate((WRAPPING.sub("", line) for line in lines), 1), DateParser(options)
    row, first = next(((row, line) for row, line in numbered if line.strip()), (0, ""))
    if not row:
        raise InputError("it is empty")
    named = set(suffixes)
    is_json = options.layout == "json" or (
        options.layout is None and (named & {".json", ".jsonl"} or JSON_START.match(first[:1000]))
    )
    if is_json and is_timeline(_parse_if_whole(first)):
        for number, line in chain([(row, first)], numbered):
            yield from _read_json_line(number, line, options, dates) if line.strip() else ()
        return
    whole = _within_limits(chain([""] * (row - 1), [first], (line for _, line in numbered)))
    if is_json:
        drafts = _read_json(whole, first, options)
    else:
        drafts = _read_plain(whole, options, bool({".csv", ".tsv"} & named))
    yield from finish(drafts, dates, options.title)


def _within_limits(lines: Iterable[str]) -> list[str]:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line)
        if size > MAX_BYTES or len(kept) > MAX_ROWS:
            raise InputError(f"it holds more than {MAX_ROWS:,} rows or {TOO_LARGE}")
    return kept


def _read_plain(lines: list[str], options: ReadOptions, named_as_table: bool) -> list[Draft]:
    if options.layout in (None, "table"):
        named = options.date_column or options.text_column or options.group_by or options.layout
        if delimiter := find_delimiter(lines, options, named_as_table or bool(named)):
            return read_grid(split_rows(lines, delimiter), options)
    if sum(map(len, lines)) > 2 * MAX_TIMELINE_CHARACTERS or sum(map(bool, lines)) > 10 * MAX_EVENTS:
        raise InputError(f"the limit is {MAX_EVENTS:,} events or {MAX_TIMELINE_CHARACTERS:,} characters: split it")
    return [read_lines(lines, options.layout)]


def _read_json(lines: list[str], first: str, options: ReadOptions) -> list[Draft]:
    filled = [(row, line) for row, line in enumerate(lines, 1) if line.strip()]
    if len(filled) > 1 and _parse_if_whole(first) is not None:
        return read_items([(row, parse_json(line, row)) for row, line in filled], options)
    return read_value(parse_json("\n".join(lines), 1), options)


def _read_json_line(row: int, line: str, options: ReadOptions, dates: DateParser) -> list[Timeline]:
    value = parse_json(line, row)
    try:
        if not is_timeline(value):
            raise InputError("it has no list of `events`, as the first row has")
        return finish(read_value(value, options), dates, options.title)
    except InputError as error:
        raise InputError(f"row {row}: {re.sub('^row', 'event', str(error))}") from error


def parse_json(text: str, row: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        row += getattr(error, "lineno", 1) - 1
        raise InputError(f"row {row}: not valid JSON ({getattr(error, 'msg', 'too deep or too long')})") from error


def _parse_if_whole(line: str) -> Any:
    try:
        return parse_json(line, 0)
    except InputError:
        return None
