"""iCalendar (RFC 5545): events, tasks and journal entries."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import TYPE_CHECKING

from ...errors import InputError
from ..entries import Draft, Entry, clean, run_on, with_details
from ..limits import MAX_DEPTH, MAX_TIMELINE_CHARACTERS, TOO_DEEP, check_count, check_events
from ..markup import plain, shorten_addresses
from ..reading import Reading
from ..tables.cells import cell_text

if TYPE_CHECKING:
    from icalendar import Component

KINDS = ("VEVENT", "VTODO", "VJOURNAL")
MOST_LINES = 200_000


def is_calendar(lines: Sequence[str]) -> bool:
    return next(filter(None, map(str.strip, lines)), "").upper() == "BEGIN:VCALENDAR"


def read_calendar(lines: Sequence[str], reading: Reading) -> list[Draft]:
    from icalendar import Calendar

    rows = _checked_rows(lines)
    try:
        calendars = Calendar.from_ical(_without_padding(lines).encode(errors="replace"), multiple=True)
    except Exception as error:  # the parser lets several kinds through
        raise InputError(f"not valid iCalendar ({str(error)[:200]})") from error
    items = [item for calendar in calendars for item in calendar.walk() if item.name in KINDS]
    if len(items) != len(rows) or not calendars:
        raise InputError("not valid iCalendar (a BEGIN has no END; is the file cut short?)")
    entries = [_entry(row, item, reading) for row, item in zip(rows, items, strict=True)]
    if empty := [entry.row for entry in entries if not entry.text]:
        reading.pass_over("events with no text", empty)
    title = _text(calendars[0], "X-WR-CALNAME") or _text(calendars[0], "NAME")
    return [Draft([entry for entry in entries if entry.text], title=title)]


def _without_padding(lines: Sequence[str]) -> str:
    """A space at the end of a line counts only where the line is folded."""
    kept = (line if after[:1].isspace() else line.rstrip() for line, after in pairwise([*lines, ""]))
    return "\r\n".join([*kept, ""]).lstrip()


def _checked_rows(lines: Sequence[str]) -> list[int]:
    """Return the line on which each item begins."""
    check_count(len(lines), MOST_LINES, "lines")
    check_count(sum(map(len, lines)), 10 * MAX_TIMELINE_CHARACTERS, "characters")
    rows, depth = [], 0
    for row, line in enumerate(lines, 1):
        if mark := re.match(r"(?i)(BEGIN|END):(\w+)", line):
            depth += 1 if mark[1].upper() == "BEGIN" else -1
            rows += [row] * (mark[1].upper() == "BEGIN" and mark[2].upper() in KINDS)
        if depth > MAX_DEPTH:
            raise InputError(TOO_DEEP)
    check_events(len(rows))
    return rows


def _entry(row: int, item: "Component", reading: Reading) -> Entry:
    name = "DTSTART" if "DTSTART" in item else "DUE"
    start, end = _moment(item, name), _moment(item, "DTEND")
    if "RRULE" in item or "RDATE" in item:
        reading.remark("a repeating event is read once, on its first date", row)
    last_day = end - timedelta(days=1) if start and end and not isinstance(end, datetime) and end > date.min else None
    status = _text(item, "STATUS").lower()
    details = [
        ("location", _text(item, "LOCATION")),
        ("until", last_day.isoformat() if last_day and str(last_day) > str(start) else ""),
        ("status", "" if status in ("confirmed", "final") else status),
    ]
    text = with_details(run_on([_text(item, "SUMMARY"), _text(item, "DESCRIPTION")]), details)
    return Entry(row, text, start.isoformat() if start else _text(item, name))


def _moment(item: "Component", name: str) -> date | None:
    try:
        value = getattr(item.get(name), "dt", None)
    except ValueError:
        return None
    return value if isinstance(value, date) else None


def _text(item: "Component", name: str) -> str:
    value = item.get(name, "")
    return clean(shorten_addresses(plain(cell_text(value))))
