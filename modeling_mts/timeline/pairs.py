"""Sentences with their headlines, for ABS."""

from collections.abc import Iterator
from itertools import zip_longest

from ..errors import InputError
from .entries import clean
from .files import opened, text_lines
from .formats.json_text import parse_json
from .options import ReadOptions


def read_pairs(path: str, options: ReadOptions) -> Iterator[dict[str, str]]:
    """Read JSON Lines with `text` and `summary`, or NAMAS's `NAME.article.txt` beside its `NAME.title.txt`."""
    if "article." in path:
        titles = "title.".join(path.rsplit("article.", 1))
        for row, (text, title) in enumerate(zip_longest(read_lines(path, options), read_lines(titles, options)), 1):
            if text is None or title is None:
                raise InputError(f"{path} and {titles} do not line up: one ends before row {row}")
            yield {"text": text, "summary": title}
        return
    names = options.text_column or "text", options.summary_column or "summary"
    with opened(path) as stream:
        for row, line in enumerate(text_lines(stream, options.encoding), 1):
            if line.strip():
                pair = parse_json(line, row)
                if not isinstance(pair, dict) or not all(isinstance(pair.get(name), str) for name in names):
                    raise InputError(f"row {row}: expected an object with the texts {names[0]!r} and {names[1]!r}")
                yield {"text": clean(pair[names[0]]), "summary": clean(pair[names[1]])}


def read_lines(path: str, options: ReadOptions) -> Iterator[str]:
    with opened(path) as stream:
        yield from map(clean, text_lines(stream, options.encoding))
