"""What the dates of one file have in common: the order of day and month, and the century."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta

from ...errors import InputError
from ..options import ReadOptions
from .stamps import Stamp

YEAR_AND_NUMBER = re.compile(r"(\d{4})[-/](\d\d?)")
USUAL_FIRST_YEAR = 1950  # for "Mar-19", as spreadsheets write it. In figures alone, even which is the year is unsure


class DateParser:
    """Reads the dates of one file."""

    def __init__(self, options: ReadOptions) -> None:
        self.day_first, self.first_year = options.day_first, options.first_year
        self.is_disputed = False  # as many dates have the day first as the month
        self.span_digits = 0  # "1941-5" and "1904-05" are spans of years if this many digits or fewer follow the dash

    def learn(self, stamps: Sequence[Stamp]) -> None:
        """Take the order from the dates that can be read one way only."""
        if self.day_first is None:
            figures = [(one.month or 0, one.day or 0) for one in stamps if one.is_unordered and self._counts(one)]
            votes = Counter(first > 12 for first, second in figures if (first > 12) != (second > 12))
            self.day_first = votes.most_common(1)[0][0] if votes else None
            self.is_disputed = votes[True] == votes[False] > 0
        months = [one for one in stamps if one.month and not _span_digits(one)]
        has_spans = any(not one.month and YEAR_AND_NUMBER.fullmatch(one.written) for one in stamps)
        if has_spans and not any(YEAR_AND_NUMBER.fullmatch(one.written) for one in months):
            self.span_digits = 2
        else:
            self.span_digits = 0 if months else 1

    def parse(self, stamp: Stamp) -> str | None:
        """Return the ISO date of a stamp that needs no context. Raises `ValueError` if it is no real date."""
        return as_iso(self.settle(stamp)) if stamp.year else None

    def settle(self, stamp: Stamp, near_year: int | None = None) -> Stamp:
        """Raises `InputError` where only the user can decide."""
        if stamp.is_unordered:
            stamp = self._ordered(stamp)
        if stamp.lacks_century:
            stamp = replace(stamp, year=self._full_year(stamp, near_year), lacks_century=False)
        if 0 < _span_digits(stamp) <= self.span_digits:
            stamp = replace(stamp, month=None, is_exact=False)
        return stamp

    def _counts(self, stamp: Stamp) -> bool:
        return self.first_year is not None or not stamp.may_be_version

    def _ordered(self, stamp: Stamp) -> Stamp:
        first, second = stamp.month or 0, stamp.day or 0
        if self.day_first is None and first != second and max(first, second) <= 12:
            raise InputError(
                f"{stamp.written!r} could have the day or the month first, and no other date in the file settles it: "
                "pass --day-first or --month-first"
            )
        month, day = (second, first) if self.day_first else (first, second)
        if self.is_disputed and month > 12:
            raise InputError(f"{stamp.written!r} is not a real date with the {self.first_part} first")
        return replace(stamp, month=month, day=day, is_unordered=False)

    @property
    def first_part(self) -> str:
        return "day" if self.day_first else "month"

    def _full_year(self, stamp: Stamp, near_year: int | None) -> int:
        first = self.first_year or (near_year and near_year - 50)
        if first is None and re.search(r"[A-Za-z]{3}\W+\d\d(?![:\d])|年", stamp.written):
            first = USUAL_FIRST_YEAR
        if first is None:
            raise InputError(
                f"{stamp.written!r} does not say its century: pass --first-year, such as --first-year 1950"
            )
        return first + ((stamp.year or 0) - first) % 100


def as_iso(stamp: Stamp) -> str:
    """Spell a whole, settled date, with any fraction of a second. Raises `ValueError` if it is no real date."""
    if stamp.year and stamp.year < 0:
        return f"{stamp.year:05}"
    numbers = [number for number in (stamp.year, stamp.month, stamp.day) if number is not None]
    day = date(*(*numbers, 1, 1)[:3])
    if not stamp.clock:
        return day.isoformat()[: 1 + 3 * len(numbers)]
    time.fromisoformat(stamp.clock.iso)
    return f"{day + timedelta(days=stamp.clock.is_next_day)}T{stamp.clock.iso}"


def _span_digits(stamp: Stamp) -> int:
    """Return the number of digits after the dash if they could be a later year's last ones, or else 0."""
    found = YEAR_AND_NUMBER.fullmatch(stamp.written) if stamp.month else None
    return len(found[2]) if found and found[2] > found[1][-len(found[2]) :] else 0
