"""The numbered rows of JSON and CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ...errors import InputError
from ...timeline.formats.delimited import DELIMITERS, find_delimiter, split_rows
from ...timeline.formats.json_text import parse_json
from ...timeline.options import ReadOptions
from ...timeline.tables.grid import is_data
from .collecting import held
from .options import MAX_CHARACTERS, ArticleOptions
from .records import DATES, TEXTS, Item, column, items_of


def json_items(lines: Iterable[str]) -> Iterable[Item]:
    """JSON Lines is streamed, and its rows are lines. Those of a list are its items."""
    numbered = enumerate(lines, 1)
    filled = ((row, line) for row, line in numbered if line.strip())
    top = list(islice(filled, 2))
    if len(top) != 1 and all(line.rstrip()[-1] in "}]" for _, line in top[:1]):
        return ((row, parse_json(line, row)) for row, line in chain(top, filled))
    gap = [""] * (top[-1][0] - top[0][0] - 1)
    whole = held(chain([top[0][1]], gap, (line for _, line in chain(top[1:], numbered))))
    return items_of(parse_json("\n".join(whole), top[0][0]))


def table_layout(top: Sequence[str], options: ArticleOptions, is_table: bool) -> tuple[str, int] | None:
    """Return the delimiter and the row of the header. A file not named as a table needs a date and a text column."""
    is_table |= bool(options.text_column or options.date_column)
    for row, line in enumerate(top, 1):
        for mark in DELIMITERS:
            cells = next(csv.reader([line[:5000]], delimiter=mark, skipinitialspace=True))
            if len(cells) < 2 or not column(cells, TEXTS, options.text_column) or is_data(cells):
                continue
            if column(cells, DATES, options.date_column) or (is_table and row == 1):
                return mark, row
    return (find_delimiter(top, ReadOptions(), is_table=True) or ",", 1) if is_table else None


def table_items(lines: Sequence[str], delimiter: str, header_row: int) -> Iterator[Item]:
    usual_limit = csv.field_size_limit(MAX_CHARACTERS)
    try:
        rows = split_rows([""] * (header_row - 1) + list(lines[header_row - 1 :]), delimiter)
    finally:
        csv.field_size_limit(usual_limit)
    rows = [(row, cells) for row, cells in rows if lines[row - 1].strip(" ") and cells]
    while rows and not "".join(rows[-1][1]).strip(" `"):  # a spreadsheet's empty rows, or the end of a pasted fence
        rows.pop()
    header = rows[0][1] if rows else []
    if len(header) == 2 and is_data(header):  # pairs, with no header
        yield from rows
        return
    for row, cells in rows[1:]:
        if "".join(cells[len(header) :]).strip():
            raise InputError(f"row {row}: more cells than the header has; put quotes around text with a separator")
        if cells != header:
            yield row, dict(zip(header, chain(cells, [""] * len(header)), strict=False))
