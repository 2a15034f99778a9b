"""The dates and clock times that prose states, each as far as it is stated."""

import re
from typing import NamedTuple

from .months import MONTH_PATTERN, month_number

_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_ORDINAL = r"(?:st|nd|rd|th)?(?![\w:]|[,.]\d)"
_YEAR = r"(?:1\d{3}|20\d\d)(?!\w|[,.]\d)"
DATE = re.compile(
    r"(?<![\w$£€#])(?<!\d[,.:])(?:"
    r"(?P<iso_year>\d{4})-(?P<iso_month>0\d|1[0-2])-(?P<iso_day>[0-3]\d)"
    rf"|(?:(?P<day>{_DAY}){_ORDINAL} (?:of )?)?(?P<month>{MONTH_PATTERN})"
    rf"(?(day)|(?:\.? (?P<day_after>{_DAY}){_ORDINAL})?)(?:\.?,? (?:of )?(?P<year>{_YEAR}))?"
    rf"|(?P<lone_year>{_YEAR})"
    r"|(?P<hour>[012]?\d):(?P<minute>[0-5]\d)(?::[0-5]\d)?)"
)
CHINESE_DATE = re.compile(
    r"(?<!\d)(?:(?=\d{4}年|\d\d?月)(?:(\d{4})年)?(?:(1[0-2]|0?[1-9])月(?:(\d\d?)[日号號])?)?(?<!\d)(?<=[年月日号號])"
    r"|(?<=日)([012]?\d):([0-5]\d))"
)
# A month's name with no figure beside it may be a person, a verb or a protest.
BEFORE_MONTH = re.compile(
    r"(?i:\b(?:in|on|by|of|from|to|until|since|during|and|early|late|mid|that|last|next|this))[ -]$"
)


class StatedDate(NamedTuple):
    start: int
    end: int
    year: int | None = None
    month: int | None = None
    day: int | None = None
    clock: tuple[int, int] | None = None

    def agrees_with(self, fuller: "StatedDate") -> bool:
        """It may say less."""
        return all(part in (None, other) for part, other in zip(self[2:], fuller[2:], strict=True))


def stated_dates(text: str) -> list[StatedDate]:
    """A clock time is an item of its own, apart from its day."""
    dates = []
    for found in DATE.finditer(text):
        year = _number(found["iso_year"] or found["year"] or found["lone_year"])
        month = month_number(found["month"]) if found["month"] else _number(found["iso_month"])
        day = _number(found["iso_day"] or found["day"] or found["day_after"])
        clock = (int(found["hour"]), int(found["minute"])) if found["hour"] else None
        if year or day or clock or BEFORE_MONTH.search(text, max(0, found.start() - 8), found.start()):
            dates.append(StatedDate(*found.span(), year, month, day, clock))
    for found in () if text.isascii() else CHINESE_DATE.finditer(text):
        if found[0]:
            clock = (int(found[4]), int(found[5])) if found[4] else None
            dates.append(StatedDate(*found.span(), _number(found[1]), _number(found[2]), _number(found[3]), clock))
    return sorted(dates, key=lambda one: one.start)


def _number(digits: str | None) -> int | None:
    return int(digits) if digits else None
