"""The events that fall between two dates. A partial date, in a bound or an event, covers its whole span."""

import re
from collections.abc import Sequence

from ..errors import InputError
from ..timeline.dates.labels import whole_date
from ..timeline.dates.parser import DateParser
from ..timeline.events import Event, start_of
from ..timeline.options import ReadOptions

ZONE = re.compile(r"T.*?(Z|[+-]\d\d:\d\d)$")


def within(events: Sequence[Event], since: object, until: object) -> list[int]:
    """An undated event goes with the dated one before it, or at the start with the first."""
    first, last = _bound("since", since), _bound("until", until)
    if not (first or last):
        return list(range(len(events)))
    if first and last and _compare(first, last) > 0:
        raise InputError(f"since ({since}) is later than until ({until})")
    dates = [one.date for one in events if one.date]
    if not dates:
        raise InputError("since and until need a timeline with dates")
    numbers, date = [], dates[0]
    for number, event in enumerate(events):
        date = event.date or date
        if (not first or _compare(date, first) >= 0) and (not last or _compare(date, last) <= 0):
            numbers.append(number)
    if not numbers:
        raise InputError(f"no event falls in that period: the timeline runs from {dates[0]} to {dates[-1]}")
    return numbers


def _bound(name: str, value: object) -> str | None:
    if value is None or not (text := str(value).strip()):
        return None
    try:
        stamp = whole_date(text)
        date = DateParser(ReadOptions()).parse(stamp) if stamp and stamp.is_exact else None
    except ValueError:
        date = None
    if date is None:
        raise InputError(
            f"{name}: {text!r} is not a clear date. Write it as 2021, 2021-03, 2021-03-04 or 2021-03-04T09:30"
        )
    return date


def _compare(date: str, bound: str) -> int:
    """Zero if one holds the other. A time that names no zone is compared as it is written."""
    if ZONE.search(date) and ZONE.search(bound):
        date = start_of(date).astimezone(start_of(bound).tzinfo).isoformat()
    return next((one - other for one, other in zip(_parts(date), _parts(bound), strict=False) if one != other), 0)


def _parts(date: str) -> list[int]:
    zone = ZONE.search(date)
    return [int(part) for part in re.findall(r"^-?\d+|\d+", date[: zone.start(1)] if zone else date)][:6]
