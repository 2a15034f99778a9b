"""Reading Wikipedia text: WikiExtractor's two forms, and rows like those of wikimedia/wikipedia."""

import html
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypedDict

import fsspec
import pyarrow.parquet

from ..errors import InputError
from ..timeline.files import opened, text_lines

DOC_START = re.compile(r'<doc id="([^"]*)".*? title="(.*)">')


class Article(NamedTuple):
    id: str
    title: str
    text: str


class RawArticle(TypedDict):
    """As a file holds it, with its HTML entities."""

    id: str | int
    title: str
    text: str


def files_under(source: str | Path) -> list[str]:
    root = Path(source)
    found = [path for path in sorted(root.rglob("*")) if path.is_file()] if root.is_dir() else [root]
    visible = [path for path in found if not any(part.startswith(".") for part in path.relative_to(root).parts)]
    if not root.exists() or not (names := [str(path) for path in visible if path.suffix != ".md"]):
        raise InputError(f"{source}: there are no files here")
    return names


def read_articles(path: str) -> Iterator[Article]:
    if path.endswith(".parquet"):
        yield from _read_parquet(path)
        return
    with opened(path) as stream:
        lines = ((row, line) for row, line in enumerate(text_lines(stream), 1) if line.strip())
        for first in lines:
            reader = _read_docs if first[1].startswith("<doc") else _read_json
            yield from reader(chain([first], lines))


def _read_parquet(path: str) -> Iterator[Article]:
    try:
        with fsspec.open(path) as stream:
            for batch in pyarrow.parquet.ParquetFile(stream).iter_batches(256):
                yield from map(_article, batch.to_pylist())
    except (KeyError, OSError, pyarrow.ArrowException) as error:
        raise InputError(f"{path}: not Parquet with the columns id, title and text ({error})") from error


def _read_json(lines: Iterator[tuple[int, str]]) -> Iterator[Article]:
    for row, line in lines:
        try:
            yield _article(json.loads(line))
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"row {row}: neither <doc> text nor JSON with id, title and text") from error


def _read_docs(lines: Iterator[tuple[int, str]]) -> Iterator[Article]:
    for row, line in lines:
        start, body = DOC_START.match(line), []
        for _, text in lines if start else ():
            if text.strip() == "</doc>":
                break
            body.append(text)
        else:
            raise InputError(f"row {row}: expected a whole <doc> ... </doc>")
        yield _article({"id": start[1], "title": start[2], "text": "\n".join(body[1:])})  # type: ignore[index]


def _article(row: RawArticle) -> Article:
    return Article(str(row["id"]), html.unescape(row["title"]), html.unescape(row["text"]))
