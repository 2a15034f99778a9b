"""Markwhen: "date or range: text" lines with their descriptions, in groups, under a header."""

import re
from collections.abc import Sequence

from ..dates.labels import whole_date
from ..entries import Draft, Entry, clean, run_on
from ..markup import plain, shorten_addresses
from ..reading import Reading
from ..tables.cells import cell_text
from .front_matter import split_front_matter

SURE_SIGN = re.compile(r"\s*(?:end(?:Group|Section)\s*$|#\w+:\s*#?\w+\s*$|dateFormat:)")
STRUCTURE = re.compile(r"//|#+\s|#\w+:|end(?:group|section)$|(?:group|section)\b|_-_-_break|id:\s*\w+$", re.IGNORECASE)
AMOUNT = r"(?:\d+\s?(?:work\s?|week\s?)?(?:milli)?(?:second|minute|hour|day|week|month|year)s?\s?)+"
RELATIVE = re.compile(rf"(?:(?:after|before|by)\s)?(?:![\w.]+\s?(?:{AMOUNT})?|{AMOUNT}|now\b)", re.IGNORECASE)
LENGTH = re.compile(rf"\s?[-/]\s?(?:{AMOUNT}|![\w.]+)$|\severy\s.*$", re.IGNORECASE)
TAG = re.compile(r"(?:^|\s)(?:#[^\W\d]\w*|![A-Za-z]\w*)(?=\s|$)|^(?:- )?\[[ xX]?\]\s|^- ")


def is_markwhen(lines: Sequence[str]) -> bool:
    return any(SURE_SIGN.match(line[:100]) for line in lines[:500]) and any(map(_event, map(str.strip, lines[:500])))


def read_markwhen(lines: Sequence[str], reading: Reading) -> list[Draft]:
    fields, lines = split_front_matter(lines, reading)
    header, is_open = dict(fields), False
    events: list[tuple[int, str, list[str]]] = []
    for row, line in enumerate(map(str.strip, lines), 1):
        if event := _event(line):
            events.append((row, event[0], [event[1]]))
            is_open = True
        elif line and is_open and not STRUCTURE.match(line):
            events[-1][2].append(line)
        elif line:
            name, _, value = line.partition(":")
            header.setdefault(name, value.strip())
            is_open = is_open and line.startswith(("//", "id:"))
            if name != "title":
                reading.pass_over("the header, comments and groups", [row])
    reading.assume(day_first=cell_text(header.get("dateFormat")).startswith("d"))
    entries = [Entry(row, run_on(map(_words, told)), date) for row, date, told in events]
    if empty := [entry.row for entry in entries if not entry.text]:
        reading.pass_over("dates with no text beside them", empty)
    return [Draft([entry for entry in entries if entry.text], title=clean(cell_text(header.get("title"))))]


def _event(line: str) -> tuple[str, str] | None:
    """A date relative to another event is kept as it is written, and so leaves its event undated."""
    for colon in reversed(list(re.finditer(":", line[:120]))):
        when = line[: colon.start()].strip()
        start = LENGTH.sub("", when)
        if whole_date(start) or (RELATIVE.match(when) and ":" not in when):
            return when if start == when or not whole_date(start) else start, line[colon.end() :]
    return None


def _words(text: str) -> str:
    linked = re.sub(r"\]\((?:location|map)\)", "](.)", text.strip())
    return clean(shorten_addresses(TAG.sub("", plain(linked))))
