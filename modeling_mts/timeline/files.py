"""Opening a file or standard input, compressed or not, and reading it within limits."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from .limits import MAX_BYTES, MAX_ROWS, TOO_LARGE

COMPRESSIONS: dict[bytes, Any] = {rb"\x1f\x8b": gzip.open, rb"\xfd7zXZ": lzma.open, rb"BZh[1-9]": bz2.open}
UNDECODED = re.compile("[\udc80-\udcff]")
NAME_THE_ENCODING = "name its encoding, such as --encoding cp1252, utf-16 or gb18030"


def name_of(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def opened(path: str | Path) -> Iterator[io.BufferedReader]:
    """Give the file's bytes, and put its name in front of any error that reading it causes."""
    with errors_named(name_of(path)), ExitStack() as stack:
        source = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))
        yield stack.enter_context(unpacked(source))


@contextmanager
def unpacked(source: Any) -> Iterator[io.BufferedReader]:
    with ExitStack() as stack:
        stream = io.BufferedReader(source)
        for magic, unpack in COMPRESSIONS.items():
            if re.match(magic, stream.peek(5)):
                stream = stack.enter_context(unpack(stream))
        yield stream


@contextmanager
def errors_named(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise InputError(f"{name}: not {getattr(error, 'encoding', 'valid')} text; {NAME_THE_ENCODING}") from error
    except (InputError, OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def text_lines(stream: IO[bytes], encoding: str | None = None) -> Iterator[str]:
    """Yield lines without their ends, whether those are LF, CRLF or CR."""
    return (checked(row, line, encoding) for row, line in enumerate(unchecked_lines(stream, encoding), 1))


def checked(row: int, line: str, encoding: str | None) -> str:
    if not line.isascii() and UNDECODED.search(line):
        raise InputError(f"row {row}: not {encoding or 'utf-8'} text; {NAME_THE_ENCODING}")
    if "\0" in line:
        raise InputError(f"row {row}: not text; if it is UTF-16, pass --encoding utf-16-le")
    return line


def unchecked_lines(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    """Bytes that are not text are left for `checked` to refuse, so that one bad line costs no other."""
    try:
        text = io.TextIOWrapper(stream, encoding or "utf-8-sig", errors="surrogateescape")
    except LookupError as error:
        raise InputError(f"there is no encoding {encoding!r}") from error
    last_filled = blank_size = 0
    with text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_BYTES + 1), ""), 1):
            if len(line) > MAX_BYTES:
                raise InputError(f"row {number} holds {TOO_LARGE}")
            line = line.rstrip("\n").lstrip("\ufeff")
            last_filled, blank_size = (number, 0) if line.strip() else (last_filled, blank_size + len(line))
            if number - last_filled > MAX_ROWS or blank_size > MAX_BYTES:
                limit = f"{MAX_ROWS:,} rows or {MAX_BYTES >> 20} MiB"
                raise InputError(f"from row {last_filled + 1} it is blank for more than {limit}, which is the limit")
            yield line


def whole_lines(lines: Iterable[str]) -> list[str]:
    """Hold a file that cannot be streamed."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line)
        if size > MAX_BYTES or len(kept) > MAX_ROWS:
            raise InputError(f"it holds more than {MAX_ROWS:,} rows or {TOO_LARGE}")
    return kept
