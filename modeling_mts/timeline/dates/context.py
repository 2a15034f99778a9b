"""Filling in the year, month or day that a date leaves to its heading or to the date before it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from .clock import Clock
from .stamps import Stamp

BARE_HOUR = re.compile(r"([1-9]):\d\d")
WEEKDAYS = [
    re.compile(f"(?i){english}|(?:星期|[周週])[{chinese}]")
    for english, chinese in zip("mon tue wed thu fri sat sun".split(), [*"一二三四五六", "日天"], strict=True)
]


class Completed(NamedTuple):
    stamp: Stamp
    is_assumed: bool = False  # neither a heading nor a word such as 次日 vouches for it


def runs_newest_first(stamps: Sequence[Stamp]) -> bool:
    """One step back could be New Year or midnight, so it takes two."""
    if len(numbers := [one.day_number for one in stamps if one.day_number is not None]) > 1:
        return numbers[0] > numbers[-1]
    if any(one.is_weekday for one in stamps):  # times under different days say nothing of the order
        stamps = [one for one in stamps if one.day]
    comparable = [one for one in stamps if not one.is_unordered and (one.day or _weekday(one) is None)]
    fields = [(one.year, one.month, one.day, one.clock) for one in comparable]
    steps = []
    for before, after in pairwise(fields):
        shared = [(a, b) for a, b in zip(before, after, strict=True) if a is not None and b is not None and a != b]
        steps += [a > b for a, b in shared[:1]]  # type: ignore[operator]
    return steps.count(True) > max(1, steps.count(False))


def complete(stamp: Stamp, heading: Stamp | None, last: Stamp, newest_first: bool) -> Completed | None:
    """`last` is the whole date before this one, which is `heading` if there is none since."""
    if not last.year or last.year < 0:
        return None
    if stamp.years_on is not None:
        return Completed(replace(stamp, year=last.year + stamp.years_on))
    if stamp.month:
        whole = replace(stamp, year=_year(stamp, heading, last, newest_first))
    elif stamp.day and last.month:
        whole = _in_month(stamp, heading if heading and heading.rank == 2 else last, newest_first)
    elif not stamp.day and last.month and last.day:
        stamp = stamp if newest_first else _after_noon(stamp, last)
        day = date(last.year, last.month, last.day)
        days = stamp.days_on if stamp.days_on is not None else _days_to_weekday(stamp, day, newest_first)
        day += timedelta(days=_passes_midnight(stamp, last, newest_first) if days is None else days)
        whole = replace(stamp, year=day.year, month=day.month, day=day.day)
    else:
        return None
    given = 1 if stamp.month else 2 if stamp.day else 3
    vouched = heading and heading.is_exact and _day(heading)[:given] == _day(whole)[:given]
    return Completed(whole, not vouched and (stamp.days_on is None or stamp.day_number is not None))


def _day(stamp: Stamp) -> tuple[int | None, ...]:
    return stamp.year, stamp.month, stamp.day


def _year(stamp: Stamp, heading: Stamp | None, last: Stamp, newest_first: bool) -> int | None:
    year, step = last.year or 0, (stamp.month or 0) - (last.month or stamp.month or 0)
    if heading and heading.rank == 1 and heading.is_exact:
        # Only a log runs on past the year of its heading.
        runs_on = stamp.clock and last.clock and not newest_first and (step == -11 or year != heading.year)
        return year + (step < -6) if runs_on else heading.year
    return year - (step > 6) if newest_first else year + (step < -6)


def _in_month(stamp: Stamp, last: Stamp, newest_first: bool) -> Stamp:
    step = (stamp.day or 0) - (last.day or stamp.day or 0)
    months = 12 * (last.year or 0) + (last.month or 1) - 1 + (-(step > 15) if newest_first else step < -15)
    return replace(stamp, year=months // 12, month=months % 12 + 1)


def _after_noon(stamp: Stamp, last: Stamp) -> Stamp:
    """After "12:10" or "1:30 PM", a bare "2:00" is in the afternoon too."""
    bare, before = BARE_HOUR.fullmatch(stamp.written), re.search(r"(\d\d?):\d\d", last.written)
    if not (bare and before and stamp.clock and last.clock) or int(before[1]) > 12:
        return stamp
    later = f"{int(bare[1]) + 12}{stamp.clock.iso[2:]}"
    is_soon_after = "12" <= last.clock.iso <= later and int(later[:2]) - int(last.clock.iso[:2]) <= 5
    return replace(stamp, clock=Clock(later)) if is_soon_after else stamp


def _weekday(stamp: Stamp) -> int | None:
    return next((i for i, name in enumerate(WEEKDAYS) if name.match(stamp.written)), None)


def _days_to_weekday(stamp: Stamp, last: date, newest_first: bool) -> int | None:
    """After a Friday, "Monday 09:00" is three days on."""
    if (named := _weekday(stamp)) is None:
        return None
    return -((last.weekday() - named) % 7) if newest_first else (named - last.weekday()) % 7


def _passes_midnight(stamp: Stamp, last: Stamp, newest_first: bool) -> int:
    if not (stamp.clock and last.clock):
        return 0
    if stamp.clock.is_next_day and last.clock.is_next_day:
        return int(stamp.clock.iso < last.clock.iso and not newest_first)
    hours = int(stamp.clock.iso[:2]) + 24 * stamp.clock.is_next_day - int(last.clock.iso[:2])
    return last.clock.is_next_day + (-(hours > 15) if newest_first else hours < -12)
