"""Giving each entry of a timeline its date, in the order of the file."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from .dates.context import complete, runs_newest_first
from .dates.parser import USUAL_FIRST_YEAR, DateParser, as_iso
from .dates.stamps import Stamp
from .entries import Entry
from .events import Event
from .placing import Placed
from .reading import Reading

DATE_BEFORE = "the date before it"


class Dater:
    """Walks one timeline, keeping the date that it has reached."""

    def __init__(self, stamps: Sequence[Stamp], context: Stamp | None, parser: DateParser, reading: Reading) -> None:
        self.parser, self.reading, self.newest_first = parser, reading, runs_newest_first(stamps)
        self.year = next((one.year for one in stamps if (one.year or 0) > 0 and not one.lacks_century), None)
        self.headings: dict[int, Stamp | None] = {}  # by identity, since two headings may read alike
        self.context = Stamp("", parser.first_year) if parser.first_year and not context else context
        self.first_day = next((one for one in stamps if one.year == self.year and _is_plain_day(one)), None)
        self.last: Stamp | None = None
        self.numbered: Stamp | None = None  # the last day that had a number, as "Day 2" has
        self.source = DATE_BEFORE  # of what a date lacks, in words

    def event(self, entry: Entry, placed: Placed) -> Event:
        """The date still has its fraction of a second, or its minus sign, for sorting."""
        heading = None
        for above in entry.above:
            if id(above) not in self.headings:
                self.headings[id(above)] = self._whole(above, heading, entry.row)
            heading = self.headings[id(above)] or heading
        if placed.stamp and (own := self._whole(placed.stamp, heading, entry.row, bool(placed.label))):
            return Event(as_iso(own), entry.lead + (placed.text if own.is_exact else placed.whole_text), entry.row)
        if placed.otherwise and (stated := self._whole(placed.otherwise, heading, entry.row, is_label=False)):
            return Event(as_iso(stated), entry.lead + placed.whole_text, entry.row)
        if placed.label and not placed.stamp:
            self.reading.remark(f"{unreadable(placed.label)}; the event is undated", entry.row)
            return Event(None, entry.lead + placed.whole_text, entry.row)
        innermost = entry.above[-1] if entry.above else None
        is_told = not innermost or (innermost.is_exact and self.headings[id(innermost)])
        words = "" if is_told or not innermost else f"{innermost.written}: "
        return Event(as_iso(heading) if heading else None, words + entry.lead + placed.whole_text, entry.row)

    def _whole(self, stamp: Stamp, heading: Stamp | None, row: int, is_label: bool = True) -> Stamp | None:
        try:
            whole = self._completed(stamp, heading, row, is_label)
            if whole:
                as_iso(whole)
        except InputError as error:
            if is_label or stamp.is_unordered:
                raise InputError(f"row {row}: {error}") from error
            return None
        except (ValueError, OverflowError):
            if is_label:  # in a sentence, "build 2024.13.45" is text
                order = f" with the {self.parser.first_part} first" * stamp.is_unordered
                self.reading.remark(f"{stamp.written!r} is not a real date{order}, and stays in the text", row)
            return None
        if whole and (whole.year or 0) < 0:
            self.reading.remark("a year BC is sorted, but stays in the text, and its event has no date", row)
        self.last = whole or self.last
        self.numbered = whole if whole and whole.day_number is not None else self.numbered
        return whole

    def _completed(self, stamp: Stamp, heading: Stamp | None, row: int, is_label: bool) -> Stamp | None:
        if stamp.may_be_version and not self.parser.first_year:
            self.reading.remark("a number such as 2.4.11 is taken for a version; for a date, pass --first-year", row)
            return None
        if stamp.lacks_century and stamp.rank == 2 and heading and heading.rank == 1 and "-" in stamp.written:
            stamp = replace(stamp, year=None, day=stamp.year, lacks_century=False)  # "Mar-19" under a year
        if stamp.year is not None:
            self.source = DATE_BEFORE
            near = self.last.year if self.last else self.year
            if stamp.lacks_century and not self.parser.first_year:
                usual = f"is taken to be from {USUAL_FIRST_YEAR} to {USUAL_FIRST_YEAR + 99} (see --first-year)"
                century = "takes the century of the dates near it" if self.year else usual
                self.reading.remark(f"a two-digit year {century}", row)
            return self.parser.settle(stamp, near if self.year else None)
        return self._from_context(stamp, heading, row, is_label)

    def _from_context(self, stamp: Stamp, heading: Stamp | None, row: int, is_label: bool) -> Stamp | None:
        last = self.last or (self.context and self.parser.settle(self.context))
        looks_back = self.newest_first or bool(not self.last and last and last.month)  # a report follows its events
        if not last and is_label and stamp.month and stamp.day and self.first_day:
            last, looks_back = self.first_day, not self.newest_first
        if stamp.day_number is not None and not stamp.day:
            since = (self.numbered.day_number or 0) if self.numbered else min(stamp.day_number, 1)
            stamp, last = replace(stamp, days_on=stamp.day_number - since), self.numbered or last
        done = complete(self.parser.settle(stamp), heading, last, looks_back) if last else None
        if not done and is_label:
            missing = "no year (pass --first-year)" if stamp.month else "no month" if stamp.day else "no day"
            self.reading.remark(f"the date has {missing}, so the event keeps its place in the file", row)
        elif done and done.is_assumed and not (stamp.month and self.parser.first_year):
            self.source = self.source if self.last or not last else repr(last.written)
            self.reading.remark(f"a date that lacks its year or its day takes it from {self.source}", row)
        return done.stamp if done else None


def _is_plain_day(stamp: Stamp) -> bool:
    return bool(stamp.year and stamp.day and not stamp.is_unordered)


def unreadable(cell: str) -> str:
    hint = " (format that column as dates)" if re.fullmatch(r"\d{5}(\.\d+)?", cell) else ""
    return f"cannot read {cell[:60]!r} as a date{hint}"
