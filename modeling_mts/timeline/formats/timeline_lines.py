"""JSON Lines with a timeline a line, which is the one layout that is streamed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ...errors import InputError
from ..dates.parser import DateParser
from ..files import checked
from ..finishing import Outcome, finish
from ..options import ReadOptions
from ..reading import Reading
from ..records import is_timeline, is_timeline_object
from .json_text import parse_json
from .values import read_file_value

LINES_AHEAD = 4


def goes_on_as_timelines(lines: Sequence[str]) -> bool:
    """Judge the `LINES_AHEAD` after a bad first one. In one JSON value, a comma or a bracket follows each object."""
    wholes = [*map(_is_whole_timeline, lines), len(lines) < LINES_AHEAD]
    return any(one and after for one, after in pairwise(wholes))


def _is_whole_timeline(line: str) -> bool:
    try:
        return line.rstrip().endswith("}") and is_timeline_object(parse_json(line, 1))
    except InputError:
        return False


def read_timeline_lines(numbered: Iterable[tuple[int, str]], options: ReadOptions) -> Iterator[Outcome]:
    dates = DateParser(options)
    for row, line in numbered:
        try:
            value = parse_json(checked(row, line, options.encoding), row)
        except InputError as error:
            yield error
            continue
        for outcome in _outcomes(value, Reading(options, row if row > 1 else None), dates):
            is_bad = isinstance(outcome, InputError)
            yield InputError(f"row {row}: {re.sub('^row', 'event', str(outcome))}") if is_bad else outcome


def _outcomes(value: object, reading: Reading, dates: DateParser) -> list[Outcome]:
    if not is_timeline(value):
        return [InputError("it has no list of `events`, as the other rows have")]
    try:
        return finish(read_file_value(value, reading), reading, dates)
    except InputError as error:
        return [error]
