"""Opening a file or standard input, compressed or not, and reading it within limits."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from ..errors import InputError

MAX_BYTES = 64 << 20  # of a file that is read whole, and of one line of a file that is streamed
COMPRESSIONS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, b"BZh9": bz2.open}
TOO_LARGE = f"more than {MAX_BYTES >> 20} MiB, which is the limit; JSON Lines with a timeline a line has none"


@contextmanager
def opened(path: str | Path) -> Iterator[io.BufferedReader]:
    """Give the file's bytes, and put its name in front of any error that reading it causes."""
    name = "standard input" if str(path) == "-" else str(path)
    try:
        with ExitStack() as stack:
            source: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))
            stream = io.BufferedReader(source)
            for magic, unpack in COMPRESSIONS.items():
                if stream.peek(len(magic)).startswith(magic):
                    stream = stack.enter_context(unpack(stream))
            yield stream
    except UnicodeError as error:
        raise InputError(
            f"{name}: not {getattr(error, 'encoding', 'valid')} text; name its encoding, "
            "such as --encoding cp1252, utf-16 or gb18030"
        ) from error
    except (InputError, OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def text_lines(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[str]:
    """Yield lines without their ends, whether those are LF, CRLF or CR."""
    try:
        text = io.TextIOWrapper(stream, encoding or "utf-8-sig")
    except LookupError as error:
        raise InputError(f"there is no encoding {encoding!r}") from error
    with text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_BYTES + 1), ""), 1):
            if len(line) > MAX_BYTES:
                raise InputError(f"row {number} holds {TOO_LARGE}")
            if "\0" in line:
                raise InputError(f"row {number}: not text; if it is UTF-16, pass --encoding utf-16-le")
            yield line.rstrip("\n").lstrip("\ufeff")
