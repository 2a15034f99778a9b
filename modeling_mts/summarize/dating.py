"""Saying no more of a date than the reader lacks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..text.stated_dates import stated_dates

FAR_MONTHS, FAR_DAYS = 3, 10  # after a stated month, and a stated day


class Day(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None

    def then(self, year: int | None, month: int | None, day: int | None) -> "Day":
        """Where a reader takes a partial date to be, who had this one in mind."""
        return Day(year or self.year, month, day) if year or month else self


def day_reached(text: str) -> Day:
    """The date that a reader has in mind at the end of `text`."""
    reached = Day()
    for date in stated_dates(text):
        reached = reached.then(date.year, date.month, date.day)
    return reached


def with_new_year(text: str, written: str, entry: str) -> str:
    """ "In April" gets the year of its `entry`, where a reader of what is `written` would have another in mind."""
    true = day_reached(entry)
    for date in stated_dates(text):
        is_lost = true.year not in (None, day_reached(f"{written} {text[: date.start]}").year)
        if is_lost and date.month and date.month == true.month and not date.year:
            return f"{text[: date.end]} {true.year}{text[date.end :]}"
    return text


def hides_a_new_date(text: str, written: Sequence[str], entry: str) -> bool:
    """A sentence without a date reads as of the year last `written`, and as soon after the sentence before it."""
    true, last = day_reached(entry), day_reached("".join(written[-1:]))
    months = true.month - last.month if true.month and last.month else 0
    is_far = months >= FAR_MONTHS or bool(true.day and last.day and 30 * months + true.day - last.day >= FAR_DAYS)
    return not stated_dates(text) and (is_far or true.year not in (None, day_reached(" ".join(written)).year))


def without_entry_date(text: str, entry: str) -> str:
    """For a bullet of one event, which has the date `entry` beside it: "It opened in May 2020." is "It opened."."""
    given, dates = stated_dates(entry), stated_dates(text)
    is_given = all(any(map(date.agrees_with, given)) for date in dates)
    for date in reversed(dates if is_given else []):
        lead = re.search(r" (?:in|on|at) $", text[: date.start])
        if lead and re.match(r"[,.]| (?:in|on|at|and|after|when|that|with|as)\b", text[date.end :]):
            text = text[: lead.start()] + text[date.end :]
    return without_opening_date(text)


def without_opening_date(text: str) -> str:
    """For a list whose entries have their dates beside them. A sentence with several dates keeps them all."""
    dates = stated_dates(text)
    if len(dates) != 1 or text[: dates[0].start] not in ("In ", "On ", "At "):
        return text
    rest = text[dates[0].end :].lstrip(", ")
    first = rest.partition(" ")[0]
    return rest[0].upper() + rest[1:] if first.isalpha() and first.islower() else rest
