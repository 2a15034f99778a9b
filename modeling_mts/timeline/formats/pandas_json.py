"""The shapes in which pandas' `to_json` and `to_dict` write a table."""

from collections.abc import Mapping, Sequence

from ..dates.labels import whole_date
from ..tables.names import DATES, simple_name

Record = Mapping[object, object]


def as_records(value: Record) -> list[Record] | None:
    """Return the rows, or None if this is no such table."""
    columns, data, items = value.get("columns"), value.get("data"), list(value.values())
    if isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        index = value.get("index")
        rows: list[Record] = [dict(zip(map(str, columns), row, strict=False)) for row in data]
        return _indexed(index if isinstance(index, list) and len(index) == len(rows) else range(len(rows)), rows)
    if items and all(isinstance(item, Mapping) for item in items):
        return _from_mappings({name: item for name, item in value.items() if isinstance(item, Mapping)})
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


def _from_mappings(value: Mapping[object, Record]) -> list[Record] | None:
    """By row, the outer keys are the index. By column, the inner ones are."""
    first = next(iter(value.values()))
    if all(_is_index(name) for name in value):
        is_flat = all(not _is_index(name) and not isinstance(one, list | Mapping) for name, one in first.items())
        return _indexed(list(value), list(value.values())) if is_flat else None
    if not all(map(_is_index, first)) or any(column.keys() != first.keys() for column in value.values()):
        return None
    if any(isinstance(cell, list | Mapping) for column in value.values() for cell in column.values()):
        return None
    return _indexed(list(first), [{name: column[key] for name, column in value.items()} for key in first])


def _is_index(key: object) -> bool:
    return str(key).isdecimal() or whole_date(str(key)) is not None


def _indexed(index: Sequence[object], rows: Sequence[Record]) -> list[Record]:
    """An index of dates becomes the date column, where there is no other."""
    has_dates = any(simple_name(str(name)) in DATES for row in rows[:1] for name in row)
    if has_dates or not all(whole_date(str(key)) for key in index[:1]):
        return list(rows)
    return [{"date": key, **row} for key, row in zip(index, rows, strict=True)]
