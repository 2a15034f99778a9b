"""Knight Lab's TimelineJS: its JSON, of version 3 or 2, and its spreadsheet."""

import re
from collections.abc import Mapping, Sequence

from ..entries import Draft, Entry, Row, clean, run_on, with_details
from ..limits import check_events
from ..markup import plain
from ..reading import Reading
from ..tables.cells import cell_text, joined_date
from ..tables.names import simple_name

Slide = Mapping[object, object]
DATE_PARTS = ("year", "month", "day", "time")


def is_timelinejs(value: Slide) -> bool:
    slides = value.get("events") or _mapping(value.get("timeline")).get("date")
    first = _mapping(slides[0]) if isinstance(slides, list) and slides else {}
    return isinstance(first.get("start_date"), Mapping) or ("startDate" in first and "timeline" in value)


def read_timelinejs(value: Slide, reading: Reading) -> list[Draft]:
    older = _mapping(value.get("timeline"))
    cover = _mapping(_mapping(value.get("title")).get("text")) or older
    slides = value.get("events") or older.get("date")
    draft = Draft([], title=_text(cover.get("headline")))
    if cover.get("text") or value.get("eras") or older.get("era"):
        reading.pass_over("the title slide's text, or eras")
    check_events(len(slides) if isinstance(slides, list) else 0)
    for row, slide in enumerate(map(_mapping, slides if isinstance(slides, list) else []), 1):
        start, end = (_date(slide.get(f"{name}_date") or slide.get(f"{name}Date")) for name in ("start", "end"))
        words = _mapping(slide.get("text")) or slide
        media = _mapping(slide.get("media") or slide.get("asset"))
        fields = {"displaydate": slide.get("display_date"), "group": slide.get("group"), "media": media.get("url")}
        fields |= {"headline": words.get("headline"), "text": words.get("text"), "mediacaption": media.get("caption")}
        draft.entries += _entries(row, start, end, fields, reading)
    return [draft]


def is_timelinejs_sheet(header: Sequence[str]) -> bool:
    names = set(map(simple_name, header))
    return {"headline", "text"} <= names and bool(names & {"year", "startdate"} and names & {"endyear", "media"})


def read_timelinejs_sheet(header: Sequence[str], rows: Sequence[Row], reading: Reading) -> list[Draft]:
    check_events(len(rows) // 2)
    draft = Draft([])
    for row, cells in rows:
        fields = dict(zip(map(simple_name, header), cells, strict=False))
        kind = fields.get("type", "").strip().lower()
        if kind in ("title", "era"):
            draft.title = _text(fields.get("headline")) if kind == "title" else draft.title
            reading.pass_over("the title slide's text, or eras", [row])
        else:
            start, end = _sheet_date(fields, ""), _sheet_date(fields, "end")
            draft.entries += _entries(row, start, end, fields, reading)
    return [draft]


def _entries(row: int, start: str, end: str, fields: Mapping[str, object], reading: Reading) -> list[Entry]:
    text = run_on([_text(fields.get("headline")), _text(fields.get("text"))]) or _text(fields.get("mediacaption"))
    if fields.get("media"):
        reading.pass_over("media", [row])
    if not text:
        reading.pass_over("rows with no text", [row])
        return []
    shown = _text(fields.get("displaydate"))
    details = [("until", end * (end != start and not shown)), ("group", _text(fields.get("group")))]
    return [Entry(row, with_details(text, details), start, lead=f"{shown}: " * bool(shown))]


def _sheet_date(fields: Mapping[str, str], prefix: str) -> str:
    year, month, day, clock = (fields.get(prefix + name, "").strip() for name in DATE_PARTS)
    return joined_date(_padded(year), month, day, clock) or fields.get(f"{prefix or 'start'}date", "")


def _date(value: object) -> str:
    """Version 2 writes "2011,12,10"."""
    if isinstance(value, str) and re.fullmatch(r"-?\d+(?:,\s?\d+)*", value):
        value = dict(zip("year month day hour minute second".split(), re.split(r",\s?", value), strict=False))
    if isinstance(value, Mapping):
        return cell_text({**value, "year": _padded(cell_text(value.get("year")))})
    return cell_text(value)


def _padded(year: str) -> str:
    """Here 79 is the year 79."""
    return f"{year:0>4}" if year.isdecimal() else year


def _text(value: object) -> str:
    return clean(plain(cell_text(value)))


def _mapping(value: object) -> Slide:
    return value if isinstance(value, Mapping) else {}
