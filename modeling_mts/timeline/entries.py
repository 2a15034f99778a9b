"""What every reader produces, and the one place where that becomes a timeline: dates, limits and order."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import InputError
from .date_parser import DateParser
from .date_patterns import DATE, NUMBER, PLAIN_DATE, YEARLESS_DATE, find_date
from .events import MAX_EVENT_CHARACTERS, MAX_EVENTS, MAX_TIMELINE_CHARACTERS, Event, Timeline, in_time_order

NO_DATE = frozenset(
    ["", "-", "–", "—", "?", "n/a", "na", "nan", "nat", "none", "null", "tbd", "tba", "unknown", "undated", "不详"]
)
LINE_START = re.compile(r"[\[(【]?\s*")
SEPARATOR = re.compile(r"\s*[\])】]\s*[:：–—|-]?\s*|\s*(?:[:：|–—→]|--?(?!\d))\s*|\t\s*|\s{2,}")
RANGE_END = re.compile(r"\d{4}|\d\d(?!:\d)|present|now", re.IGNORECASE)
LOOSE_SEPARATOR = re.compile(r"[,;.]?\s+|[,;]")


class Entry(NamedTuple):
    """An event as found: `cell` is its date field, and `heading` the date line above it."""

    row: int
    text: str
    cell: str = ""
    heading: str = ""


@dataclass
class Draft:
    entries: list[Entry]
    id: str | int | None = None
    title: str | None = None
    summary: str | None = None


def whole_date(text: str) -> re.Match[str] | None:
    """Match text that is a date and nothing else."""
    return PLAIN_DATE.fullmatch(text) or DATE.fullmatch(text) or YEARLESS_DATE.fullmatch(text)


def leading_date(line: str) -> tuple[re.Match[str], str] | None:
    """Match a date that labels a line, as opposed to one that opens its sentence, and return the rest too."""
    start = LINE_START.match(line).end()  # type: ignore[union-attr]
    found = DATE.match(line, start) or PLAIN_DATE.match(line, start) or YEARLESS_DATE.match(line, start)
    if not found:
        return None
    parts = {name for name, value in found.groupdict().items() if value}
    gap = SEPARATOR.match(line, found.end())
    is_segmented = " 年" in found[0]  # every word of such a line has a space after it
    if not gap and not is_segmented and parts not in ({"year"}, {"yearless"}):
        gap = LOOSE_SEPARATOR.match(line, found.end())
        if gap and parts <= {"named", "month"} and line[gap.end() : gap.end() + 1].islower():
            return None  # "April 2, 1987 was a Thursday."
    rest = line[gap.end() :] if gap else ""
    until = DATE.match(rest) or RANGE_END.match(rest)
    is_range = gap and gap[0].strip() in ("–", "—", "-") and until and SEPARATOR.match(rest, until.end())
    return (found, rest) if rest and not is_range else None


def finish(drafts: Sequence[Draft], dates: DateParser, title: str | None = None) -> list[Timeline]:
    """Date and sort drafts that come from one file, so that any of its dates can settle day against month."""
    for draft in drafts:
        check_size(draft.entries)
    located = [[_locate(entry) for entry in draft.entries] for draft in drafts]
    dates.learn_order(found for places in located for found, _, _ in places)
    dates.learn_order(whole_date(entry.heading) for draft in drafts for entry in draft.entries if entry.heading)
    timelines = []
    for draft, places in zip(drafts, located, strict=True):
        events = [_event(entry, *place, dates) for entry, place in zip(draft.entries, places, strict=True)]
        timelines.append(Timeline(draft.id, title or draft.title, in_time_order(events), draft.summary))
    return timelines


def check_size(entries: Sequence[Entry]) -> None:
    if not entries:
        raise InputError("the timeline has no events")
    if len(entries) > MAX_EVENTS:
        raise InputError(f"the timeline has more than {MAX_EVENTS:,} events, which is the limit: split it")
    if sum(len(entry.text) for entry in entries) > MAX_TIMELINE_CHARACTERS:
        raise InputError(f"the timeline has more than {MAX_TIMELINE_CHARACTERS:,} characters, the limit: split it")
    for entry in entries:
        if len(entry.text) + len(entry.cell) > MAX_EVENT_CHARACTERS:
            raise InputError(f"row {entry.row}: an event has more than {MAX_EVENT_CHARACTERS:,} characters, the limit")


def clean(text: str) -> str:
    """One line, with single spaces and composed accents."""
    text = re.sub("[\x00-\x08\x0e-\x1f\u200b\ufeff]", "", re.sub("\x1b\\[[\\d;]*m", "", text))
    return " ".join(unicodedata.normalize("NFC", text).encode(errors="replace").decode().split())


def _locate(entry: Entry) -> tuple[re.Match[str] | None, str, bool]:
    """Return the entry's date, its text, and whether that date is a label and not part of the sentence."""
    cell, text = clean(entry.cell).lstrip("'"), clean(entry.text)
    if cell.lower() not in NO_DATE:
        if found := whole_date(cell):
            return found, text, True
        if (found := DATE.search(cell) or NUMBER.search(cell)) and not _has_more_of_a_date(cell, found):
            return found, f"{cell}: {text}", True  # "Spring 1990" and "1990–95" say more than a date can hold
        hint = "; format that column as dates" if re.fullmatch(r"\d{5}(\.\d+)?", cell) else ""
        raise InputError(f"row {entry.row}: cannot read {cell[:60]!r} as a date{hint}")
    if label := leading_date(entry.text.strip()):
        return label[0], clean(label[1]), True
    if entry.heading:
        return whole_date(entry.heading), text, True
    return find_date(text), text, False


def _has_more_of_a_date(cell: str, found: re.Match[str]) -> bool:
    """In "2 avril 1987" or "1987-02-31x" only the year is understood, and taking it alone would misplace the event."""
    rest = cell[: found.start()] + re.sub(r"^\s*(?:[-–—/~]|to|or)\s*(?:\d{4}|\d\d)$", "", cell[found.end() :])
    return found.re is NUMBER and re.search(r"(?<![QH])\d", rest) is not None


def _event(entry: Entry, found: re.Match[str] | None, text: str, is_label: bool, dates: DateParser) -> Event:
    try:
        above = whole_date(entry.heading) if entry.heading else None
        date = dates.parse(found, dates.parse(above) if above else None) if found else None
    except InputError as error:
        if not is_label and "--day-first" not in str(error):  # "build 2024.13.45" is text
            return Event(None, text, entry.row)
        raise InputError(f"row {entry.row}: {error}") from error
    if found and not date:
        missing = "no day" if found.groupdict().get("only_clock") else "no year (pass --first-year)"
        warnings.warn(f"some dates have {missing}; their events keep the order of the file", stacklevel=2)
        text = f"{found[0]}: {text}"
    return Event(date, text, entry.row)
