"""Word documents. A row is a paragraph or a table's row, counted from 1."""

import io
import re

from ...errors import InputError
from ..entries import Draft
from ..reading import Reading
from .html import read_html

STYLES = "p[style-name='Title'] => h1:fresh\np[style-name^='toc'] => nav > p:fresh"
STYLES += "".join(f"\np[style-name='List {kind}'] => ul > li:fresh" for kind in ("Bullet", "Number"))
ROW = re.compile(r"<tr>.*?</tr>|<(?:p|li|h[1-6])[ >]")


def read_word(data: bytes, reading: Reading) -> list[Draft]:
    """Images are never opened, nor any file that the document links to."""
    import mammoth

    try:
        page = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=STYLES,
            include_embedded_style_map=False,
            external_file_access=False,
            convert_image=lambda image: [mammoth.html.element("img")],
        ).value
    except RecursionError as error:
        raise InputError("the document is nested too deep") from error
    except Exception as error:  # a damaged document fails in many ways
        raise InputError(f"cannot read it as a Word document ({str(error)[:200]})") from error
    return read_html(ROW.sub("\n\\g<0>", page.replace("\n", " ")).replace("\n", "", 1).split("\n"), reading)
