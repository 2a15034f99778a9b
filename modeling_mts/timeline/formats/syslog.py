"""Syslog, by RFC 5424 or RFC 3164."""

import re
from collections.abc import Sequence

from ...text.months import MONTH_PATTERN
from ..entries import Draft
from ..reading import Reading
from .lines import read_lines

PRIORITY = r"<\d{1,3}>"
NEWER = re.compile(
    rf"{PRIORITY}\d{{1,2}} (?P<time>\S+) (?P<host>\S+) (?P<app>\S+) \S+ (?P<kind>\S+) "
    r"(?P<data>-|(?:\[(?:[^\]\\]|\\.)*+\])++)(?: (?P<message>.*))?"
)
START = re.compile(rf"{PRIORITY}\s?(?:\d|{MONTH_PATTERN})|{MONTH_PATTERN} [ \d]\d \d\d:\d\d:\d\d ")


def is_syslog(lines: Sequence[str]) -> bool:
    filled = [line for line in lines[:50] if line.strip() and line[0] not in "# \t"]
    return sum(bool(START.match(line)) for line in filled) * 2 > len(filled)


def read_syslog(lines: Sequence[str], reading: Reading) -> list[Draft]:
    return read_lines([_as_dated_line(row, line, reading) for row, line in enumerate(lines, 1)], reading)


def _as_dated_line(row: int, line: str, reading: Reading) -> str:
    found = NEWER.fullmatch(line)
    if not found:
        return re.sub(rf"^{PRIORITY}\s?", "", line)
    time, host, app, kind, data = (re.sub("^-$", "", found[name]) for name in ("time", "host", "app", "kind", "data"))
    if data and found["message"]:
        reading.pass_over("structured data", [row])
    source = f"{host} {app}".strip()
    return f"{time or '-'} {source}{': ' * bool(source)}{found['message'] or f'{kind} {data}'}"
