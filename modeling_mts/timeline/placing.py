"""Where an entry's date is written: in its cell, before its text, in a heading above it, or in its sentence."""

import re
from typing import NamedTuple

from .dates.labels import bare_day, cell_date, leading_date, opening_date
from .dates.mentions import find_date
from .dates.stamps import Stamp
from .entries import UNSEEN, Entry, clean

NO_DATE = frozenset(
    ["", "-", "–", "—", "?", "n/a", "na", "nan", "nat", "none", "null", "tbd", "tba", "unknown", "undated", "不详"]
)


class Placed(NamedTuple):
    """An entry's own date, its text if that date holds, and its text with every word of the date."""

    stamp: Stamp | None
    text: str
    whole_text: str
    label: str = ""  # the date as written, if it stands apart from the sentence
    otherwise: Stamp | None = None  # a whole date later in the sentence, for when nothing can complete the first


def place(entry: Entry) -> Placed:
    cell, text = clean(entry.cell).lstrip("'"), clean(entry.text)
    if entry.is_undated:
        return Placed(None, text, text)
    under_month = bool(entry.above) and entry.above[-1].rank == 2
    if cell.lower() not in NO_DATE:
        day = bare_day(cell) if under_month else None
        return Placed(day[0] if day and not day[1] else cell_date(cell), text, f"{cell}: {text}", cell)
    line = UNSEEN.sub("", entry.text).strip()
    label = leading_date(line) or (bare_day(line) if under_month else None)
    if label and entry.above and _is_identifier(label[0], entry.above[-1]):
        return Placed(None, text, text)
    if label and label[1]:
        stamp, rest = label[0], clean(label[1])
        return Placed(stamp, rest, f"{stamp.written}: {rest}" if stamp.is_exact else text, stamp.written)
    if opening := opening_date(text):
        otherwise = None if opening.year or entry.above else find_date(text)
        return Placed(opening, _without_partial(opening, text), text, otherwise=otherwise)
    stated = find_date(text)
    return Placed(stated if stated and (not entry.above or _is_within(stated, entry.above[-1])) else None, text, text)


def _without_partial(stamp: Stamp, text: str) -> str:
    """Once 3月5日 has its year, the sentence need not open with it."""
    is_partial = stamp.year is None and stamp.days_on is None and stamp.years_on is None
    return re.sub(f"^{re.escape(stamp.written)}，(?=.)", "", text) if is_partial else text


def _is_identifier(stamp: Stamp, heading: Stamp) -> bool:
    """Under a day, a bare number that is no likely year is a commit, a ticket or a status code."""
    is_number = stamp.written.isdecimal() and not re.fullmatch(r"(?:1[5-9]|20)\d\d", stamp.written)
    return is_number and heading.rank > 2 and abs((stamp.year or 0) - (heading.year or 0)) > 1


def _is_within(stamp: Stamp, heading: Stamp) -> bool:
    outer, inner = (heading.year, heading.month, heading.day), (stamp.year, stamp.month, stamp.day)
    return stamp.rank > heading.rank and not stamp.is_unordered and outer[: heading.rank] == inner[: heading.rank]
