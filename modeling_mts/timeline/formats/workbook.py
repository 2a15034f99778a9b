"""Spreadsheets: xlsx, xls, xlsb and ods."""

import io

from ...errors import InputError
from ..entries import Draft
from ..limits import MAX_CELLS, check_count
from ..reading import Reading
from ..tables.cells import cell_text
from .sheets import read_sheet


def read_workbook(data: bytes, reading: Reading) -> list[Draft]:
    """Read the named sheet, or else the first that is neither hidden nor empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    asked = reading.options.sheet
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if asked is not None and asked not in book.sheet_names:
            raise InputError(f"there is no sheet {asked!r}; the sheets are {', '.join(book.sheet_names)}")
        in_order = sorted(book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        names = [asked] if asked else [sheet.name for sheet in in_order]
        filled = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]
    except CalamineError as error:
        raise InputError(f"cannot read it as a workbook ({error}); a document must be saved as .docx") from error
    if not filled:
        raise InputError("the table is empty")
    if others := ", ".join(sheet.name for sheet in filled[1:]):
        reading.pass_over(f"all but the sheet {filled[0].name!r} (see --sheet): {others}")
    check_count((filled[0].total_height + 1) * (filled[0].total_width + 1), MAX_CELLS, "cells")
    rows = enumerate(filled[0].to_python(skip_empty_area=False), 1)
    return read_sheet([(number, list(map(cell_text, row))) for number, row in rows], reading)
