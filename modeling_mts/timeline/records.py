"""Lists and mappings, from JSON, YAML or Python, to drafts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from .dates.labels import cell_date, whole_date
from .dates.stamps import Stamp
from .entries import Draft, Entry, clean, run_on, under
from .formats.lines import read_lines
from .formats.pandas_json import as_records
from .limits import MAX_CELLS, MAX_TIMELINES, check_count, check_events
from .markup import plain
from .reading import Reading
from .summary_label import label_text, read_label
from .tables import names
from .tables.cells import cell_text, is_date
from .tables.grid import read_grid
from .tables.rows import read_table

EVENT_LISTS = ("events", "document")  # the second is the paper's corpus, whose summary is `summ`
WIDEST_ROW = 50
Fields = dict[str, object]


def fields_of(value: Mapping[object, object]) -> Fields:
    return {str(name).lower(): item for name, item in value.items()}


def is_timeline(value: object) -> bool:
    """Is this a whole timeline, as opposed to one event or one period's events?"""
    if isinstance(value, Mapping):
        fields = fields_of(value)
        return any(isinstance(fields.get(name), list | tuple) for name in EVENT_LISTS) and not _period(fields)
    return isinstance(value, list | tuple) and not _is_pair(value) and not _is_dated_row(value)


def is_timeline_object(value: object) -> bool:
    return isinstance(value, Mapping) and is_timeline(value)


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple) and not any(isinstance(cell, Mapping | list | tuple) for cell in value)


def _is_dated_row(value: Sequence[object]) -> bool:
    """A timeline's events are more than bare dates."""
    return 1 < len(value) <= WIDEST_ROW and _is_row(value) and any(is_date(cell_text(cell)) for cell in value[:4])


def _is_pair(value: object) -> bool:
    """[date, text], or news-tls's [date, [sentences]]."""
    if not isinstance(value, list | tuple) or len(value) != 2 or isinstance(value[0], list | tuple | Mapping):
        return False
    return value[0] is None or isinstance(value[1], list) or bool(whole_date(cell_text(value[0])))


def _period(fields: Fields) -> tuple[Stamp, object] | None:
    """Read {"year": 2019, "events": [...]}, or {"2019": [...]}."""
    if len(fields) == 1 and (stamp := whole_date(name := next(iter(fields)))):
        return stamp, fields[name]
    dates = [name for name in fields if name in names.DATES] if len(fields) == 2 else []
    lists = [item for name, item in fields.items() if isinstance(item, list | tuple) and name not in names.OUR_OWN]
    is_nested = dates and lists and ("events" in fields or any(isinstance(item, Mapping) for item in lists[0]))
    stamp = cell_date(cell_text(fields[dates[0]])[:100]) if is_nested and lists[0] is not fields[dates[0]] else None
    return (stamp, lists[0]) if stamp else None


def read_value(value: object, reading: Reading) -> list[Draft]:
    """Read a timeline object, a list of events, or a list of either."""
    if isinstance(value, Mapping):
        value = as_records(value) or value
    if isinstance(value, Mapping):
        return _read_object(value, reading)
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list of events or an object with `events`, not {cell_text(value)[:40]!r}")
    if value and (all(map(is_timeline, value)) or sum(map(is_timeline_object, value)) * 2 > len(value)):
        check_count(len(value), MAX_TIMELINES, "timelines")
        return [draft for number, one in enumerate(value, 1) for draft in _one_of_many(number, one, reading)]
    return read_items(list(enumerate(value, 1)), reading)


def _one_of_many(number: int, value: object, reading: Reading) -> list[Draft]:
    try:
        if not is_timeline(value):
            raise InputError("it has no list of `events`, as the others have")
        drafts = read_value(value, reading)
    except InputError as error:
        drafts = [Draft([], fault=error)]
    return [replace(draft, place=f"timeline {number}") for draft in drafts]


def events_field(fields: Fields) -> str | None:
    """Name the field that holds the events: by its name, or as the one list of records."""
    if named := next((name for name in EVENT_LISTS if name in fields), None):
        return named
    if isinstance(fields.get("timeline"), Mapping | list | tuple) or isinstance(fields.get("data"), Mapping):
        return "timeline" if "timeline" in fields else "data"
    lists = {name: item if isinstance(item, list | tuple) else _named_records(item) for name, item in fields.items()}
    of_records = [name for name, items in lists.items() if any(isinstance(item, Mapping) for item in items)]
    return max(of_records, key=lambda name: (_has_dates(lists[name][0]), len(lists[name])), default=None)


def _has_dates(record: object) -> bool:
    return isinstance(record, Mapping) and any(names.simple_name(str(name)) in names.DATES for name in record)


def _named_records(value: object) -> list[Fields]:
    """Read {"1.0": {"date": ...}, "1.1": {"date": ...}}. Each key becomes a field of its record."""
    if not isinstance(value, Mapping) or len(value) < 2 or not all(map(_has_dates, value.values())):
        return []
    taken = {str(field).lower() for record in value.values() for field in record}
    free = next((name for name in names.HEADLINES if name not in taken), "")
    return [{free: str(name), **record} for name, record in value.items()]


def is_by_date(value: Mapping[object, object]) -> bool:
    return sum(bool(whole_date(str(name))) for name in list(value)[:100]) * 2 > min(len(value), 100)


def _read_object(value: Mapping[object, object], reading: Reading) -> list[Draft]:
    if is_by_date(value):
        check_events(len(value))
        return [Draft(list(_by_date(value, (), reading)))]
    if records := _named_records(value):
        return read_items(list(enumerate(records, 1)), reading)
    fields = fields_of(value)
    name = events_field(fields)
    if name is None or _period(fields):
        return read_items([(1, value)], reading)
    events = fields[name] or []
    with reading.without_summary_column():
        drafts = read_lines(events.splitlines(), reading) if isinstance(events, str) else read_value(events, reading)
    summary = fields.get((reading.options.summary_column or "summary").lower(), fields.get("summ"))
    key, label = fields.get("id"), read_label(fields)
    if label and len(drafts) > 1:
        raise InputError("one label cannot serve several timelines")
    for draft in drafts:
        draft.id = draft.id or (key if isinstance(key, int) else cell_text(key) or None)
        draft.title = clean(cell_text(fields.get("title"))) or draft.title
        draft.summary = clean(cell_text(summary)) or (label_text(label) if label else "") or draft.summary
        draft.label = label or draft.label
    return drafts


def _by_date(value: Mapping[object, object], above: tuple[Stamp, ...], reading: Reading) -> Iterator[Entry]:
    for row, (date, item) in enumerate(value.items(), 1):
        if isinstance(item, Mapping | list | tuple) and (stamp := whole_date(cell_text(date))):
            yield from _under(row, under(above, stamp), item, reading)
        else:
            yield from _entry(row, item, cell_text(date), above, reading)


def _under(row: int, above: tuple[Stamp, ...], value: object, reading: Reading) -> Iterator[Entry]:
    """Read what a date heads. Its events share the date's row."""
    if isinstance(value, Mapping) and is_by_date(value):
        entries = list(_by_date(value, (), reading))
    else:
        items = value if isinstance(value, list | tuple) else [value]
        entries = read_items([(row, item) for item in items], reading)[0].entries if items else []
    return (entry._replace(row=row, above=above + entry.above) for entry in entries)


def read_items(items: Sequence[tuple[int, object]], reading: Reading) -> list[Draft]:
    """Read numbered events: strings, pairs or records."""
    if not items:
        raise InputError("the timeline has no events")
    records = [(row, item) for row, item in items if isinstance(item, Mapping)]
    if len(records) == len(items) and not _period(fields_of(records[0][1])):
        return _read_records(records, reading)
    check_events(len(items) // 2)  # some may have no text
    rows = [(row, item) for row, item in items if isinstance(item, list | tuple) and _is_row(item)]
    if len(rows) == len(items) and _is_table([cells for _, cells in rows]):
        return read_grid([(row, list(map(cell_text, cells))) for row, cells in rows], reading)
    return [Draft([entry for row, item in items for entry in _read_item(row, item, reading)])]


def _is_table(rows: Sequence[Sequence[object]]) -> bool:
    """Is this more than [date, text] pairs: wider, under a header, or with the date last?"""
    if len(set(map(len, rows))) > 1 or not any(map(_is_dated_row, rows)):
        return False
    has_header = names.simple_name(cell_text(rows[0][0])) in names.DATES
    return has_header or not any(map(_is_pair, rows))


def _read_records(records: Sequence[tuple[int, Mapping[object, object]]], reading: Reading) -> list[Draft]:
    keys = list(dict.fromkeys(name for _, record in records for name in record))
    check_count(len(keys) * len(records), MAX_CELLS, "cells")
    if not keys:
        raise InputError("the timeline has no events")
    rows = [(row, [_field_text(record.get(name), reading) for name in keys]) for row, record in records]
    return read_table([str(name) for name in keys], rows, reading)


def _field_text(value: object, reading: Reading) -> str:
    """A list of points reads as sentences, unlike a list of words or of a date's parts."""
    inner = value if isinstance(value, list) else [value]
    records = [fields_of(one) for one in inner if isinstance(one, Mapping)]
    if len(records) == len(inner) > 0 and all(map(_is_point, records)):
        return run_on(_point_text(record, reading) for record in records)
    points = [one for one in value if isinstance(one, str)] if isinstance(value, list) else []
    is_points = points and points == value and all(point[:1].isupper() or " " in point for point in points)
    return run_on(points) if is_points else cell_text(value)


def _is_point(fields: Fields) -> bool:
    """Is this a record inside an event, with a text and no date of its own?"""
    return any(isinstance(fields.get(name), str) for name in names.TEXTS) and not _has_dates(fields)


def _point_text(fields: Fields, reading: Reading) -> str:
    told = [name for name in (*names.HEADLINES, *names.TEXTS, *names.NOTES) if name in fields]
    if any(value for name, value in fields.items() if name not in told):
        reading.pass_over("fields beside the text of an inner record")
    return run_on(cell_text(fields[name]) for name in told)


def _read_item(row: int, item: object, reading: Reading) -> Iterator[Entry]:
    if isinstance(item, Mapping) and (period := _period(fields_of(item))):
        yield from _under(row, under((), period[0]), period[1], reading)
    elif isinstance(item, Mapping) and not is_timeline(item):
        yield from _read_records([(row, item)], reading)[0].entries
    elif isinstance(item, list | tuple) and len(item) == 2 and (_is_pair(item) or isinstance(item[0], str)):
        # news-tls writes whole days as midnight.
        yield from _entry(row, item[1], cell_text(item[0]).removesuffix("T00:00:00"), (), reading)
    elif item is None or isinstance(item, str):
        yield from _entry(row, item, "", (), reading)
    else:
        raise InputError(f"row {row}: an event is a text, a [date, text] pair or a record, not {str(item)[:40]!r}")


def _entry(row: int, value: object, date: str, above: tuple[Stamp, ...], reading: Reading) -> Iterator[Entry]:
    if clean(text := plain(cell_text(value))):
        yield Entry(row, text, date, above)
    else:
        reading.pass_over("rows with no text", [row])
