"""Rows and columns, from wherever they came, to timelines."""

import re
import warnings
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from ..errors import InputError
from .columns import Columns, choose_columns, is_header
from .entries import Draft, Entry, clean, whole_date
from .options import ReadOptions

Row = tuple[int, list[str]]  # its number in the file, and its cells
HEADER_ROWS = 20  # how far down a header is looked for


def cell_text(value: Any) -> str:
    """Spell a value from JSON, a spreadsheet or a DataFrame as it would be typed."""
    if isinstance(value, list | tuple):
        return " ".join(map(cell_text, value))
    if value is None or str(value) in ("nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, datetime) and value.time() == time() and not value.tzinfo:
        return value.date().isoformat()
    if isinstance(value, datetime | time):
        return value.isoformat(timespec="seconds" if value.second else "minutes")
    if isinstance(value, date):
        return value.isoformat()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def find_header(rows: Sequence[Row], options: ReadOptions) -> int | None:
    """Return the position of the header among `rows`, which may begin with title rows."""
    top = [cells for _, cells in rows[:HEADER_ROWS]]
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in top]
    first_data = next((i for i, cells in enumerate(top) if filled[i] > 1 and _has_date(cells)), len(top))
    named = [i for i in range(first_data) if is_header(top[i], options)]
    return max(named, key=filled.__getitem__, default=None)


def read_grid(rows: Sequence[Row], options: ReadOptions) -> list[Draft]:
    """Read a sheet or a CSV file: title rows, a header or none, then events."""
    rows = [row for row in rows if any(cell.strip() for cell in row[1])]
    if not rows:
        raise InputError("the table is empty")
    at = find_header(rows, options)
    if at is None:  # a header of names that we do not know, or none
        wide = next((i for i, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
        at = wide if not _has_date(rows[wide][1]) and any(_has_date(cells) for _, cells in rows[wide:][:3]) else None
        body, above = rows[wide + (at is not None) :], rows[:wide]
    else:
        body, above = rows[at + 1 :], rows[:at]
    width = max(len(cells) for _, cells in rows)
    header = [f"column {i + 1}" for i in range(width)] if at is None else [clean(cell) for cell in rows[at][1]]
    drafts = read_table(header, [row for row in body if at is None or row[1] != rows[at][1]], options)
    if above and len(drafts) == 1:
        drafts[0].title = drafts[0].title or clean(" ".join(above[0][1])).lstrip("# ")
    return drafts


def read_table(header: Sequence[str], rows: Sequence[Row], options: ReadOptions) -> list[Draft]:
    if not rows:
        raise InputError("the timeline has no events")
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(f"row {number}: more cells than the header has; put quotes around text with a separator")
    grid = [(cells + [""] * len(header))[: len(header)] for _, cells in rows]
    columns = choose_columns(header, grid, options)
    unread = [
        name or f"column {i + 1}"
        for i, name in enumerate(header)
        if i not in columns.used() and name != "row" and any(row[i] for row in grid)
    ]
    if unread:
        warnings.warn(f"columns not read: {', '.join(unread)} (see --text-column and --group-by)", stacklevel=2)
    drafts: dict[str | None, Draft] = {}
    key = None
    for (number, _), cells in zip(rows, grid, strict=True):
        if columns.group is not None:
            key = clean(cells[columns.group]) or key  # merged cells name a group on its first row only
            if key is None:
                raise InputError(f"row {number}: the column {header[columns.group]!r} is empty")
        _add_row(drafts.setdefault(key, Draft([], id=key, title=key)), number, cells, columns)
    if empty := [name for name, draft in drafts.items() if name and not draft.entries]:
        raise InputError(f"the timeline {empty[0]!r} has no events")
    return list(drafts.values())


def _add_row(draft: Draft, number: int, cells: list[str], columns: Columns) -> None:
    if columns.title is not None:
        draft.title = clean(cells[columns.title]) or draft.title
    if columns.summary is not None and (summary := clean(cells[columns.summary])) not in (draft.summary or ""):
        draft.summary = f"{draft.summary or ''} {summary}".strip()
    if clean(cells[columns.text]):
        draft.entries.append(Entry(number, cells[columns.text], _joined_date([cells[i] for i in columns.date])))
    else:
        warnings.warn(f"row {number} has no text, and is left out", stacklevel=2)


def _joined_date(cells: list[str]) -> str:
    parts = [cell.strip() for cell in cells if cell.strip()]
    clock = [parts.pop()] if len(parts) > 1 and re.search(r"(?i):|\d\s?[ap]m", parts[-1]) else []
    return " ".join(["-".join(parts) if all(map(str.isdigit, parts)) else " ".join(reversed(parts)), *clock])


def _has_date(cells: Sequence[str]) -> bool:
    return any(whole_date(clean(cell)) for cell in cells if len(cell) < 100)
