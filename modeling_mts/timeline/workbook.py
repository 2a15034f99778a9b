"""Spreadsheets to rows."""

import io
import warnings
import zipfile

from python_calamine import CalamineError, CalamineWorkbook

from ..errors import InputError
from .tables import Row, cell_text

MAX_UNPACKED_BYTES = 256 << 20
MAX_CELLS = 10_000_000


def sheet_rows(data: bytes, sheet: str | None) -> list[Row]:
    """Read the named sheet, or else the first that is not empty."""
    try:
        if (
            data.startswith(b"PK")
            and sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES
        ):
            raise InputError(f"the workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB, which is the limit")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(f"there is no sheet {sheet!r}; the sheets are {', '.join(book.sheet_names)}")
        filled = [one for one in map(book.get_sheet_by_name, [sheet] if sheet else book.sheet_names) if one.height]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot read it as a workbook: {error}") from error
    if len(filled) > 1:
        others = ", ".join(one.name for one in filled[1:])
        warnings.warn(f"read the sheet {filled[0].name!r}, not {others} (see --sheet)", stacklevel=2)
    if filled and (filled[0].total_height + 1) * (filled[0].total_width + 1) > MAX_CELLS:
        raise InputError(f"the sheet spans more than {MAX_CELLS:,} cells, which is the limit")
    cells = filled[0].to_python(skip_empty_area=False) if filled else []
    return [(number, [cell_text(value) for value in row]) for number, row in enumerate(cells, 1)]
