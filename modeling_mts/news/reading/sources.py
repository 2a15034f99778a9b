"""Opening the input, and telling which reader it needs."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from os import PathLike, fspath
from pathlib import Path, PurePath
from typing import IO

from ...errors import InputError
from ...timeline.files import errors_named, name_of, opened, text_lines, unpacked
from ...timeline.limits import MAX_UNPACKED_BYTES, check_count
from ...timeline.reader import JSON_START
from ...timeline.tables.grid import HEADER_ROWS
from ..article import Article
from .collecting import collect, held, warn_of
from .documents import read_document
from .options import MAX_ARTICLES, ArticleOptions
from .records import items_of, read_records
from .tables import json_items, table_items, table_layout

PACKED = re.compile(r"(?i)\.(?:gz|xz|bz2)$")
JSON, TABLES = {".json", ".jsonl", ".ndjson"}, {".csv", ".tsv"}
MARKUP = {".md", ".markdown", ".html", ".htm", ".xhtml"}
DEFAULTS = ArticleOptions()


def read_articles(path: str | Path, options: ArticleOptions = DEFAULTS) -> list[Article]:
    """Read a file, a folder, or standard input for "-". The articles keep the order of the input.

    Raises `InputError`, which names the file, the row and the cause.
    """
    name, folder = name_of(path), Path(path)
    if str(path) not in ("-", "") and folder.is_dir():
        with errors_named(name):
            files = (one.relative_to(folder).as_posix() for one in folder.rglob("*") if one.is_file())
            return collect(_read_folder(files, lambda file: (folder / file).open("rb"), options), options)
    with opened(path) as stream:
        return collect(_read_file(stream, PurePath(name).name, options), options)


def articles_from_bytes(data: bytes, name: str, options: ArticleOptions = DEFAULTS) -> list[Article]:
    """Read an upload as `read_articles` reads a file. `name` tells its format and opens its errors, and is no path."""
    with errors_named(name), unpacked(io.BytesIO(data)) as stream:
        return collect(_read_file(stream, name, options), options)


def as_articles(items: object, options: ArticleOptions = DEFAULTS) -> list[Article]:
    """Read a path, or a list, `Dataset` or DataFrame of dicts, (date, text) pairs or strings."""
    if isinstance(items, str | PathLike):
        return read_articles(fspath(items), options)
    return collect(read_records(items_of(items), options), options)


def _suffix(name: str) -> str:
    return PurePath(PACKED.sub("", name)).suffix.lower()


def _read_file(stream: io.BufferedReader, name: str, options: ArticleOptions) -> Iterable[Article]:
    is_zip = stream.peek(4).startswith((b"PK\x03\x04", b"PK\x05\x06"))
    return _read_zip(stream, options) if is_zip else _read_text(stream, name, options)


def _read_text(stream: IO[bytes], name: str, options: ArticleOptions) -> Iterable[Article]:
    rest, suffix = text_lines(stream, options.encoding), _suffix(name)
    top = list(islice(rest, 2 * HEADER_ROWS))
    lines, first = chain(top, rest), "\n".join(top).lstrip()[:1000]
    if suffix in JSON or (suffix not in MARKUP and JSON_START.match(first)):
        return read_records(json_items(lines), options)
    if first and suffix not in MARKUP and (layout := table_layout(top, options, is_table=suffix in TABLES)):
        return read_records(table_items(held(lines), *layout), options)
    whole = held(lines)
    return [read_document(whole, name, suffix)] if any(map(str.strip, whole)) else []


def _read_zip(stream: IO[bytes], options: ArticleOptions) -> Iterator[Article]:
    data = stream.read(MAX_UNPACKED_BYTES + 1)
    check_count(len(data), MAX_UNPACKED_BYTES, "bytes")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_count(sum(one.file_size for one in archive.infolist()), MAX_UNPACKED_BYTES, "bytes unpacked")
            yield from _read_folder((one for one in archive.namelist() if one[-1:] != "/"), archive.open, options)
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise InputError(f"cannot read it as a zip file: {error}") from error


def _read_folder(names: Iterable[str], open_: Callable[[str], IO[bytes]], options: ArticleOptions) -> Iterator[Article]:
    """Each document is an article. Where there is none but a README, the tables are read."""
    files = sorted((one for one in names if not re.search(r"(?:^|/)(?:\.(?!/)|__MACOSX/)", one)), key=PurePath)
    documents = [one for one in files if _suffix(one) in {".txt", ".text", *MARKUP}]
    tables = [one for one in files if _suffix(one) in JSON | TABLES]
    chosen = tables if tables and all("readme." in one.lower() for one in documents) else documents
    if not chosen:
        raise InputError("it holds no text, Markdown, HTML, JSON or CSV file")
    check_count(len(chosen), MAX_ARTICLES, "articles")
    warn_of("passed over files of other kinds", sorted(set(files) - set(chosen)))
    for name in chosen:
        with errors_named(name), open_(name) as file, unpacked(file) as stream:
            if chosen is documents:
                yield read_document(held(text_lines(stream, options.encoding)), name, _suffix(name))
            else:
                yield from (replace(one, place=f"{name}: {one.place}") for one in _read_text(stream, name, options))
