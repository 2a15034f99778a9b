"""A table with its header: an event a row."""

import re
from collections.abc import Iterator, Sequence

from ...errors import InputError
from ..dates.labels import whole_date
from ..dates.stamps import Stamp
from ..entries import Draft, Entry, Row, clean, run_on, under, with_details
from ..limits import MAX_CELLS, check_count, check_events
from ..markup import plain, shorten_addresses
from ..reading import Reading
from . import names
from .cells import joined_date
from .columns import Columns, Table, choose_columns


def read_table(header: Sequence[str], rows: Sequence[Row], reading: Reading) -> list[Draft]:
    """A column with no name has an empty one."""
    _check_shape(header, rows, reading)
    grid = [(cells + [""] * len(header))[: len(header)] for _, cells in rows]
    table = Table(header, grid)
    columns = choose_columns(table, reading.options)
    _count_unread(table, columns, reading)
    groups: dict[str | None, list[Row]] = {}
    key = None
    for (number, _), cells in zip(rows, grid, strict=True):
        if columns.group is not None:
            key = clean(cells[columns.group]) or key  # merged cells name a group on its first row only
            if key is None:
                raise InputError(f"row {number}: the column {header[columns.group]!r} is empty")
        groups.setdefault(key, []).append((number, cells))
    return [_draft(key, header, some, columns, reading) for key, some in groups.items()]


def _check_shape(header: Sequence[str], rows: Sequence[Row], reading: Reading) -> None:
    if not rows or not header:
        raise InputError("the timeline has no events")
    check_count(len(header) * len(rows), MAX_CELLS, "cells")
    if not reading.options.group_by and not set(names.GROUPS) & set(map(names.simple_name, header)):
        check_events(len(rows) // 2)  # some may have no text
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(f"row {number}: more cells than the header has; put quotes around text with a separator")


def _count_unread(table: Table, columns: Columns, reading: Reading) -> None:
    used = columns.used()
    unread = [
        name or f"number {i + 1}"
        for i, name in enumerate(table.header)
        if i not in used and table.names[i] not in names.OUR_OWN and table.size(i)
    ]
    if unread:
        reading.pass_over(f"the column{'s' * (len(unread) > 1)} {', '.join(unread)[:300]}")


def _draft(key: str | None, header: Sequence[str], rows: Sequence[Row], columns: Columns, reading: Reading) -> Draft:
    draft = Draft([], id=key, title=key, place=f"timeline {key!r}" if key else "")
    try:
        check_events(len(rows) // 2)
        draft.entries = list(_entries(header, rows, columns, reading))
    except InputError as error:
        if key is None:
            raise
        draft.fault = error
    for _, cells in rows:
        draft.title = clean(_cell(cells, columns.title)) or draft.title
        if (summary := clean(_cell(cells, columns.summary))) not in (draft.summary or ""):
            draft.summary = f"{draft.summary or ''} {summary}".strip()
    return draft


def _entries(header: Sequence[str], rows: Sequence[Row], columns: Columns, reading: Reading) -> Iterator[Entry]:
    """A year in a column or a row of its own heads the dates that lack one."""
    above: tuple[Stamp, ...] = ()
    dates = _with_early_years([_date(cells, columns) for _, cells in rows])
    for (number, cells), date in zip(rows, dates, strict=True):
        if columns.date is not None and (year := whole_date(_cell(cells, columns.year))):
            above = above if above == (year,) else under((), year)
        if text := _text(header, cells, columns):
            yield Entry(number, text, date, above if date or _cell(cells, columns.year) else ())
        else:
            above = under((), whole_date(date)) or above
            reading.pass_over("rows with no text", [number])


def _with_early_years(dates: list[str]) -> list[str]:
    """Between -44 and 1066, or beside 476, "79" is a year."""
    is_ancient = any(re.fullmatch(r"\d{3}|-\d+|\d+ ?BCE?", date) for date in dates)
    if is_ancient and any(re.fullmatch(r"[12]\d{3}|\d+ ?BCE?", date) for date in dates):
        return [f"AD {date}" if re.fullmatch(r"[1-9]\d?", date) else date for date in dates]
    return dates


def _text(header: Sequence[str], cells: Sequence[str], columns: Columns) -> str:
    if len(columns.text) == 1 and not columns.details:  # untouched, since a tab may set off a date in it
        return text if clean(text := plain(cells[columns.text[0]])) else ""
    text = run_on(clean(plain(cells[i])) for i in columns.text)
    told = [i for i in columns.details if cells[i] != _cell(cells, columns.date)]  # an end on the day of the start
    return with_details(text, ((header[i], clean(shorten_addresses(plain(cells[i])))) for i in told))


def _date(cells: Sequence[str], columns: Columns) -> str:
    clock = _cell(cells, columns.time)
    if columns.month is None:
        return plain(f"{_cell(cells, columns.date).strip()} {clock}".strip())
    return joined_date(_cell(cells, columns.year), cells[columns.month], _cell(cells, columns.day), clock) or clock


def _cell(cells: Sequence[str], column: int | None) -> str:
    return "" if column is None else cells[column]
