"""Cells as text."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time

from ...text.months import MONTHS, month_number
from ..dates.labels import leading_date, whole_date
from .names import MACHINERY

SAMPLED_CELLS = 100


def cell_text(value: object) -> str:
    """Spell a value from JSON, a spreadsheet or a DataFrame as it would be typed."""
    if isinstance(value, str):
        return "" if value in ("nan", "NaT", "<NA>") else value
    if isinstance(value, Mapping):
        return _mapping_text(value)
    if isinstance(value, list | tuple):
        return " ".join(map(cell_text, value))
    if value is None or str(value) in ("nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, datetime) and value.time() == time() and not value.tzinfo:
        return value.date().isoformat()
    if isinstance(value, datetime | time):
        return value.isoformat(timespec="auto" if value.second or value.microsecond else "minutes")
    if isinstance(value, date):
        return value.isoformat()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _mapping_text(value: Mapping[object, object]) -> str:
    if "year" not in value:
        return " ".join(cell_text(one) for name, one in value.items() if not MACHINERY.search(str(name)))
    year, month, day, *clock = (cell_text(value.get(name)) for name in "year month day hour minute second".split())
    shown = ":".join(f"{part:0>2}" for part in clock[: 3 if clock[2] else 2]) if clock[0] else ""
    milliseconds = cell_text(value.get("millisecond"))
    return joined_date(year, month, day, shown + f".{milliseconds:0>3}" * bool(shown and clock[2] and milliseconds))


def joined_date(year: str, month: str, day: str, clock: str) -> str:
    """Spell a date whose parts have columns of their own. Any may be empty."""
    year, month, day = (re.sub(r"[年月日]$|\.0$", "", part.strip()) for part in (year, month, day))
    number = int(month) if re.fullmatch(r"\d\d?", month) else month_number(month) or 0
    if re.fullmatch(r"-\d+", year):
        return f"{year[1:]} BC"
    if not 1 <= number <= 12:
        return " ".join(filter(None, [year, month * (month != "0"), day * (day != "0")]))
    if year.isdecimal() and len(year) > 2 and (day.isdecimal() or not day):
        known = f"{year:0>4}-{number:02}" + f"-{day:0>2}" * bool(day.strip("0"))
    else:
        known = " ".join(filter(None, [day, MONTHS[number - 1], year]))
    return f"{known} {clock.strip()}".strip()


def holds_dates(cells: Sequence[str]) -> bool:
    """Are at least half of the filled cells dates, as opposed to versions or counts?"""
    filled = [cell.strip() for cell in cells[:SAMPLED_CELLS] if cell.strip()]
    return sum(map(is_date, filled)) * 2 >= len(filled) > 0


def is_date(cell: str) -> bool:
    label = leading_date(cell) if len(cell) < 30 else None  # "09:12 CST"
    stamp = whole_date(cell) or (label[0] if label and len(label[1]) < 9 else None)
    return bool(stamp and not stamp.may_be_version and not re.fullmatch(r"\d{3}|[3-9]\d{3}|-\d{1,2}", cell.strip()))
