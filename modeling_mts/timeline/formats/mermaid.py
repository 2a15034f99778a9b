"""Mermaid's timelines and Gantt charts."""

import re
from collections.abc import Iterator, Sequence

from ...errors import InputError
from ..dates.labels import cell_date, heading_date
from ..dates.stamps import Stamp
from ..documents.choice import document_date
from ..entries import Draft, Entry, clean, under
from ..markup import plain
from ..reading import Reading
from ..tables.cells import cell_text
from .front_matter import split_front_matter
from .gantt import Schedule

OPENING = re.compile(r"(?:---\n(?:.*\n)*?---\n)?(?P<kind>timeline|gantt)(?: (?:LR|TD))?(?:\n|$)")
COMMENT = re.compile(r"%%\{(?:[^%]|%(?!%))*+%%|%%[^\n]*|accDescr\s*\{[^{}]*\}")
SETTING = re.compile(r"#|(?:accTitle|accDescr|dateFormat|axisFormat|excludes|tickInterval|todayMarker|weekday|click)\b")


def is_mermaid(lines: Sequence[str]) -> bool:
    """Plain text may open with the word "timeline" too, but its colons have no space before them."""
    return _kind(lines) is not None and any(
        re.search(r"\s:|^\s*(?:title|section) ", line[:500]) for line in lines[:200]
    )


def _kind(lines: Sequence[str]) -> str | None:
    top = COMMENT.sub("", "\n".join(line[:200] for line in lines[:60]))
    opening = OPENING.match("\n".join(filter(None, map(str.strip, top.split("\n")))))
    return opening["kind"] if opening else None


def read_mermaid(lines: Sequence[str], reading: Reading) -> list[Draft]:
    kind = _kind(lines)
    if kind is None:
        raise InputError("of Mermaid's diagrams, only `timeline` and `gantt` are read")
    fields, lines = split_front_matter(lines, reading)
    draft, period = Draft([], title=clean(cell_text(fields.get("title")))), ""
    above: tuple[Stamp, ...] = ()
    schedule = Schedule()
    for row, line in list(_statements(lines, schedule, reading))[1:]:
        word, _, rest = line.partition(" ")
        if word == "title":
            draft.title = clean(plain(rest))
        elif word == "section":
            stamp, words = heading_date(clean(plain(rest))) or (None, rest)
            above = under((), stamp)
            if words:
                reading.pass_over("names of sections", [row])
        elif kind == "gantt":
            draft.entries.append(schedule.task(row, line))
        else:
            first, *events = (clean(plain(part)) for part in re.split(r":(?:\s|$)|(?<=\s):|(?<=^\d{4}):", line))
            period = first or period
            draft.entries += (entries := _events(row, period, list(filter(None, events)), above))
            if not entries:
                reading.pass_over("dates with no text beside them", [row])
    draft.context = document_date([], draft.title)
    return [draft]


def _statements(lines: Sequence[str], schedule: Schedule, reading: Reading) -> Iterator[tuple[int, str]]:
    bare = COMMENT.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(lines)).split("\n")
    for row, (line, written) in enumerate(zip(map(str.strip, bare), lines, strict=False), 1):
        if re.match(r"dateFormat\s+[DM]", line):
            reading.assume(day_first=line.split()[1][0] == "D")
        if line and not SETTING.match(line):
            yield row, line
        elif written.strip():
            schedule.set(*line.partition(" ")[::2])
            reading.pass_over("comments and settings", [row])


def _events(row: int, period: str, events: Sequence[str], above: tuple[Stamp, ...]) -> list[Entry]:
    """A period that is no date, such as "Bronze Age", goes before the text."""
    if cell_date(period):
        return [Entry(row, text, period, above) for text in events]
    lead = f"{period}: " if period and events else ""
    return [Entry(row, text, above=above, lead=lead) for text in events or [period] if text]
