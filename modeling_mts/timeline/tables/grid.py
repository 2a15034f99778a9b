"""A sheet as people lay it out: title rows, a header or none, then events."""

import re
from collections.abc import Sequence

from ...errors import InputError
from ..entries import METADATA, Draft, Row, clean
from ..limits import MAX_COLUMNS, check_count
from ..options import ReadOptions
from ..reading import Reading
from .cells import is_date
from .names import is_header
from .rows import read_table

HEADER_ROWS = 20  # how far down a header is looked for


def find_header(rows: Sequence[Row], options: ReadOptions) -> int | None:
    """Return the position of a header with a known name among `rows`, which may begin with title rows."""
    top = [cells for _, cells in rows[:HEADER_ROWS]]
    first_data = next((i for i, cells in enumerate(top) if is_data(cells)), len(top))
    named = [i for i in range(first_data) if is_header(top[i], options)]
    return max(named, key=lambda i: (_width(top[i]), not top[i][0].rstrip().endswith(":")), default=None)


def split_grid(rows: Sequence[Row], reading: Reading) -> tuple[str | None, list[str], list[Row]]:
    """Return the title, the header and the rows under it."""
    check_count(max((len(cells) for _, cells in rows), default=0), MAX_COLUMNS, "columns")
    rows = [row for row in rows if "".join(row[1]).strip()]
    if not rows:
        raise InputError("the table is empty")
    at = find_header(rows, reading.options)
    if at is None:
        at = next((i for i, (_, cells) in enumerate(rows) if _width(cells) > 1 and not _is_metadata(cells)), 0)
        if not (_may_be_names(rows[at][1]) and any(is_data(cells) for _, cells in rows[at:][:3])):
            return _title(rows[:at], reading), [""] * max(len(cells) for _, cells in rows), rows[at:]
    body = [row for row in rows[at + 1 :] if row[1] != rows[at][1]]
    return _title(rows[:at], reading), list(map(clean, rows[at][1])), body


def read_grid(rows: Sequence[Row], reading: Reading) -> list[Draft]:
    title, header, body = split_grid(rows, reading)
    drafts = read_table(header, body, reading)
    drafts[0].title = drafts[0].title or title
    return drafts


def _title(rows: Sequence[Row], reading: Reading) -> str | None:
    title = next((row for row in rows if not _is_metadata(row[1])), None)
    if others := [row[0] for row in rows if row is not title]:
        reading.pass_over("notes above the table", others)
    return clean(" ".join(title[1])).lstrip("# ") if title else None


def _width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def is_data(cells: Sequence[str]) -> bool:
    return _width(cells) > 1 and any(map(is_date, cells)) and not _is_metadata(cells)


def _is_metadata(cells: Sequence[str]) -> bool:
    """Is this "Exported: 2024-03-01", in one cell or two?"""
    filled = [cell.strip().lstrip("# ") for cell in cells if cell.strip()]
    if (
        len(filled) == 2
        and is_date(filled[1])
        and re.match(r"(?i)export|generated|printed|last |as of|date", filled[0])
    ):
        return True
    return METADATA.match(" ".join(filled)[:200]) is not None


def _may_be_names(cells: Sequence[str]) -> bool:
    """An event whose date cannot be read is still no header."""
    return all(
        len(cell.split()) <= 3 and not re.search(r"\d{3}|[.。]\s*$", cell) and not is_date(cell) for cell in cells
    )
