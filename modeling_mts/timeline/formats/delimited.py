"""CSV, TSV and the like."""

import csv
import re
from collections.abc import Sequence
from typing import Literal

from ...errors import InputError
from ..entries import Draft, Row
from ..limits import MAX_CELLS, check_count
from ..options import ReadOptions
from ..reading import Reading
from ..tables.grid import HEADER_ROWS, find_header
from .sheets import read_sheet

DELIMITERS = "\t;|,，"
ONE_COLUMN = "\x1f"  # a delimiter that never occurs
TABLE_RULE = re.compile(r"[\s|:-]*-[\s|:-]*|sep=.")


def find_delimiter(lines: Sequence[str], options: ReadOptions, is_table: bool) -> str | None:
    """Return the delimiter under which a header appears or, for a known table, under which the rows agree."""
    top = [line[:5000] for line in lines[: 10 * HEADER_ROWS] if line.strip()][: 2 * HEADER_ROWS]
    samples = {mark: _sample(top, mark) for mark in DELIMITERS}
    for mark, rows in samples.items():
        at = find_header(rows, options)
        if at is not None and len(cells := rows[at][1]) > 1 and (is_table or max(map(len, cells)) < 30):
            return mark
    if not is_table:
        return None
    for mark, rows in samples.items():
        widths = [len(cells) for _, cells in rows]
        if sum(width > 1 for width in widths) * 2 > len(rows) and find_header(rows, options) is None:
            return mark
    return ONE_COLUMN


def _sample(lines: Sequence[str], delimiter: str) -> list[Row]:
    return [(0, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))) for line in lines]


def read_delimited(lines: Sequence[str], reading: Reading, delimiter: str) -> list[Draft]:
    check_count(sum(line.count(delimiter) for line in lines), MAX_CELLS, "cells")
    return read_sheet(split_rows(lines, delimiter), reading)


def split_rows(lines: Sequence[str], delimiter: str) -> list[Row]:
    """A row's number is the line on which it starts."""
    # Spreadsheets quote every cell that holds a quotation mark; people typing tabs or bars do not.
    typed = delimiter in ("\t", "|", ONE_COLUMN) and any(
        _is_literal_quote(cell) for line in lines if '"' in line for cell in line.split(delimiter)
    )
    quoting: Literal[0, 3] = csv.QUOTE_NONE if typed else csv.QUOTE_MINIMAL
    padding = re.compile(f'" +(?=[{delimiter}]|$)')
    trimmed = (padding.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True, quoting=quoting)
    rows, start = [], 1
    try:
        for cells in reader:
            if not TABLE_RULE.fullmatch(lines[start - 1][:200]):
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"row {start}: a quotation mark is unclosed or misplaced, or a cell is too long ({error})"
        ) from error
    return rows


def _is_literal_quote(cell: str) -> bool:
    return re.match(r'"[^"]+"[^"]', cell.strip()) is not None
