"""The shapes in which pandas' `to_json` and `to_dict` write a table."""

from collections.abc import Mapping, Sequence

from ..dates.labels import whole_date
from ..limits import MAX_CELLS, check_count
from ..tables.names import DATES, simple_name

Record = Mapping[object, object]


def as_records(value: Record) -> list[Record] | None:
    """Return the rows, or None if this is no such table."""
    columns, data, items = value.get("columns"), value.get("data"), list(value.values())
    if isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        index = value.get("index")
        rows: list[Record] = [dict(zip(map(str, columns), row, strict=False)) for row in data]
        return _indexed(index if isinstance(index, list) and len(index) == len(rows) else range(len(rows)), rows)
    mappings = {name: item for name, item in value.items() if isinstance(item, Mapping)}
    if mappings and not any(isinstance(item, list | tuple) for item in items):
        return _by_row(mappings) if len(mappings) == len(value) and all(map(_is_index, value)) else _by_column(value)
    lists = [
        item for item in items if isinstance(item, list) and not any(isinstance(one, Mapping | list) for one in item)
    ]
    if (
        len(lists) == len(items) > 1
        and len(set(map(len, lists))) == 1
        and any(simple_name(str(name)) in DATES for name in value)
    ):
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    return None


def _by_row(value: Mapping[object, Record]) -> list[Record] | None:
    first = next(iter(value.values()))
    is_flat = all(not _is_index(name) and not isinstance(one, list | Mapping) for name, one in first.items())
    return _indexed(list(value), list(value.values())) if is_flat else None


def _by_column(value: Record) -> list[Record] | None:
    """The inner keys are the index. A field that is no column holds for every row."""
    columns = [column for column in value.values() if isinstance(column, Mapping)]
    index = list(dict.fromkeys(key for column in columns for key in column))
    if not index or len(columns) * 2 <= len(value) or not all(map(_is_index, index)):
        return None
    if len(columns) == 1 and "events" in value:
        return None
    if any(isinstance(cell, list | Mapping) for column in columns for cell in column.values()):
        return None
    check_count(len(index) * len(value), MAX_CELLS, "cells")
    rows: list[Record] = [
        {name: one.get(key) if isinstance(one, Mapping) else one for name, one in value.items()} for key in index
    ]
    return _indexed(index, rows)


def _is_index(key: object) -> bool:
    return str(key).isdecimal() or whole_date(str(key)) is not None


def _indexed(index: Sequence[object], rows: Sequence[Record]) -> list[Record]:
    """An index of dates becomes the date column, where there is no other."""
    has_dates = any(simple_name(str(name)) in DATES for row in rows[:1] for name in row)
    if has_dates or not all(whole_date(str(key)) for key in index[:1]):
        return list(rows)
    return [{"date": key, **row} for key, row in zip(index, rows, strict=True)]
