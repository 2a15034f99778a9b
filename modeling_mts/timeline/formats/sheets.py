"""The rows of a CSV file or a workbook."""

from collections.abc import Sequence

from ..entries import Draft, Row
from ..reading import Reading
from ..tables.grid import HEADER_ROWS, read_grid, split_grid
from .timelinejs import is_timelinejs_sheet, read_timelinejs_sheet


def read_sheet(rows: Sequence[Row], reading: Reading) -> list[Draft]:
    options = reading.options
    is_told = options.text_column or options.date_column or options.group_by or options.summary_column
    if is_told or not any(is_timelinejs_sheet(cells[:100]) for _, cells in rows[:HEADER_ROWS]):
        return read_grid(rows, reading)
    title, header, body = split_grid(rows, reading)
    (draft,) = read_timelinejs_sheet(header, body, reading)
    draft.title = draft.title or title
    return [draft]
