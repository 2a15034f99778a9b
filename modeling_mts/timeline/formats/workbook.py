"""Spreadsheets: xlsx, xls, xlsb and ods."""

import io
from typing import TYPE_CHECKING

from ...errors import InputError
from ..entries import Draft, Row
from ..limits import MAX_CELLS, check_count
from ..options import ReadOptions
from ..reading import Reading
from ..tables.cells import SAMPLED_CELLS, cell_text
from ..tables.grid import find_header, is_data
from .sheets import read_sheet

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def read_workbook(data: bytes, reading: Reading) -> list[Draft]:
    """Read the named sheet, or else the first that is neither hidden, nor empty, nor mere notes."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    asked = reading.options.sheet
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if asked is not None and asked not in book.sheet_names:
            raise InputError(f"there is no sheet {asked!r}; the sheets are {', '.join(book.sheet_names)}")
        shown = {sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
        names = [asked] if asked else sorted(book.sheet_names, key=lambda name: name not in shown)
        filled = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]
    except CalamineError as error:
        raise InputError(f"cannot read it as a workbook ({error}); a document must be saved as .docx") from error
    if not filled:
        raise InputError("the table is empty")
    sheet = next((one for one in filled if one.name in shown and _holds_events(one, reading.options)), filled[0])
    if others := ", ".join(one.name for one in filled if one is not sheet):
        reading.pass_over(f"all but the sheet {sheet.name!r} (see --sheet): {others}")
    return read_sheet(_rows(sheet), reading)


def _holds_events(sheet: "CalamineSheet", options: ReadOptions) -> bool:
    """A sheet of notes has no header and no row of a date and a text."""
    top = [row for row in _rows(sheet, SAMPLED_CELLS) if any(row[1])]
    return find_header(top, options) is not None or any(is_data(cells) for _, cells in top)


def _rows(sheet: "CalamineSheet", most: int | None = None) -> list[Row]:
    check_count((sheet.total_height + 1) * (sheet.total_width + 1), MAX_CELLS, "cells")
    rows = sheet.to_python(skip_empty_area=False, nrows=most)
    return [(number, list(map(cell_text, row))) for number, row in enumerate(rows, 1)]
