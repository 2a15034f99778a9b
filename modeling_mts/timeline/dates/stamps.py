"""A date as it is written, before the rest of its file has settled what it leaves open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from ...text.months import month_number
from .clock import Clock, clock_at, number
from .forms import WEEKDAY

WEEKDAY_BEFORE = re.compile(rf"{WEEKDAY},?\s*", re.IGNORECASE)
WEEKDAY_AFTER = re.compile(
    rf"\s?[(（]{WEEKDAY}[)）]|,?\s?{WEEKDAY}(?=\s*(?:$|[:：,，\t\]>]|[-–—]\s|\d\d?:\d\d))", re.IGNORECASE
)
BEFORE_CLOCK = re.compile(
    r"\s[-–—|]\s(?=[\d:]+(?:\s?[AP]M)?(?:\s(?-i:[A-Z]{3,4}))?\s?(?:[-–—|:]\s|$))|[T_:]"
    r"|,?\s+(?:at\s+|@\s*)?(?P<rough>[~≈]\s?|(?:about|around|approx\.?)\s)?|(?<=[日号號天)）当當])",
    re.IGNORECASE,
)
DAY_MILLISECONDS = 86_400_000


@dataclass(frozen=True)
class Stamp:
    """A year BC is negative. What is not written is None."""

    written: str
    year: int | None = None
    month: int | None = None
    day: int | None = None
    clock: Clock | None = None
    years_on: int | None = None  # 同年 and 次年 count from the date before,
    days_on: int | None = None  # as do 当晚 and 次日
    day_number: int | None = None  # "Day 2" counts from the first numbered day
    is_weekday: bool = False  # "Monday", and nothing more
    is_exact: bool = True  # or else its words say more than a date can hold, as "Spring 1990" and "1990–95" do
    is_unordered: bool = False  # `month` and `day` are the first and the second figure
    lacks_century: bool = False

    @property
    def rank(self) -> int:
        """From 1 for a year to 4 for a time of day."""
        is_day = self.day or self.is_weekday or self.days_on is not None or self.day_number is not None
        return 4 if self.clock else 3 if is_day else 2 if self.month else 1

    @property
    def may_be_version(self) -> bool:
        return re.fullmatch(r"\d\.\d\d?\.\d\d|\d\d\.\d\.\d\d", self.written) is not None


def stamp_at(text: str, start: int, forms: Sequence[re.Pattern[str]]) -> tuple[Stamp, int] | None:
    """Return the longest date of these forms that starts here, with its weekday and time, and where it ends."""
    weekday = WEEKDAY_BEFORE.match(text, start)
    matches = [found for form in forms if (found := form.match(text, weekday.end() if weekday else start))]
    if not matches:
        return None
    found = max(matches, key=re.Match.end)
    stamp, end = _read(found), found.end()
    if stamp.rank == 3 and stamp.is_exact:
        end = after.end() if (after := WEEKDAY_AFTER.match(text, end)) else end
        if (gap := BEFORE_CLOCK.match(text, end)) and (clock := clock_at(text, gap.end())):
            stamp, end = replace(stamp, clock=clock[0], is_exact=not gap["rough"]), clock[1]
    return replace(stamp, written=text[start:end]), end


def _read(found: re.Match[str]) -> Stamp:
    parts = {name: value for name, value in found.groupdict().items() if value}
    if "epoch" in parts:
        return _from_epoch(parts["epoch"])
    if "bc" in parts:
        return Stamp(found[0], -int(parts["bc"].replace(",", "")), is_exact=False)
    year, day = _number(parts.get("year") or parts.get("short_year")), _number(parts.get("day") or parts.get("second"))
    month = _month(parts.get("month") or parts.get("first"))
    if year and month and month > (_month(parts.get("end_month")) or month):
        year -= 1  # "December–January 2021"
    return Stamp(
        found[0],
        year,
        month,
        day,
        _inner_clock(parts),
        years_on=_steps(parts.get("years_on")),
        days_on=_steps(parts.get("days_on") or parts.get("day_after")),
        is_exact="more" not in parts,
        is_unordered="first" in parts,
        lacks_century="short_year" in parts,
    )


def _number(text: str | None) -> int | None:
    return number(text) if text else None


def _month(text: str | None) -> int | None:
    return (month_number(text) or (0 if text.isalpha() and text.isascii() else number(text))) if text else None


def _steps(word: str | None) -> int | None:
    return int(word[0] in "次翌第NnFf") if word else None


def _inner_clock(parts: dict[str, str]) -> Clock | None:
    """The time of 20210304T0930, or of "Thu Mar 4 09:30:00 2021 +0100"."""
    if "digits" in parts:
        text = re.sub(r"(\d\d)(?=\d)", r"\1:", parts["digits"])
    else:
        text = parts.get("clock", "") + parts.get("offset", parts.get("zone", ""))
    return found[0] if text and (found := clock_at(text, 0)) else None


def _from_epoch(text: str) -> Stamp:
    """The number of digits tells seconds from milli-, micro- and nanoseconds, except for whole days early in 1970."""
    whole = text.partition(".")[0]
    digits = len(whole.lstrip("-"))
    per_second = {10: 1 if int(whole) % DAY_MILLISECONDS else 1e3, 16: 1e6, 19: 1e9}.get(digits, 1e3)
    at = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=float(text) / per_second)
    return Stamp(text, at.year, at.month, at.day, Clock(at.timetz().isoformat()))
