"""CommonMark with GitHub's tables. It is rendered as HTML in which everything stays on its own line."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...errors import InputError
from ..dates.labels import cell_date
from ..documents.blocks import numbers_in_dates
from ..documents.outline import read_document
from ..entries import Draft, clean
from ..limits import MAX_DEPTH, TOO_DEEP, check_events
from ..markup import HAS_MARKDOWN, inline_html, parse_html
from ..reading import Reading
from ..tables.cells import cell_text
from .front_matter import split_front_matter
from .html import blocks_of
from .lines import with_year_labels
from .mermaid import is_mermaid, read_mermaid

if TYPE_CHECKING:
    from markdown_it.token import Token

TABLE_RULE = r"\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?$"
SURE_SIGN = re.compile(rf"#{{2,6}} |={{3,}}\s*$|```|{TABLE_RULE}")
BULLET_CHARACTER = re.compile(r"^(\s*)[•·‣◦]\s*")
DAY_IN_ITEM = re.compile(r"^(\s*[-*+] \d{1,4})([.)]\s)")
LINE_START = re.compile(r"# |\s*[-*+] |\s*\d+\. |\*\*|!\[")


def is_markdown(lines: Sequence[str]) -> bool:
    top = [line[:500] for line in lines[:200]]
    if any(map(SURE_SIGN.match, top)) or (top[0] == "---" and re.match(r"\w+:", "".join(top[1:2]))):
        return True
    return any(LINE_START.match(line) and (line[0] == "#" or HAS_MARKDOWN.search(line)) for line in top)


def read_markdown(lines: Sequence[str], reading: Reading) -> list[Draft]:
    fields, lines = split_front_matter(lines, reading)
    blocks = blocks_of(parse_html(_as_html(_with_days_escaped(with_year_labels(lines)), reading)), reading)
    title, date = (clean(cell_text(fields.get(name))) for name in ("title", "date"))
    return read_document(blocks, reading, title, cell_date(date))


def _with_days_escaped(lines: Sequence[str]) -> list[str]:
    """To CommonMark "14. March 2020" is item 14 of a list, and a bullet character is none."""
    days = numbers_in_dates(lines)
    listed = (re.sub(r"\d", r"- \g<0>", line, count=1) if i in days else line for i, line in enumerate(lines))
    return [DAY_IN_ITEM.sub(r"\1\\\2", BULLET_CHARACTER.sub(r"\1- ", line)) for line in listed]


def _as_html(lines: Sequence[str], reading: Reading) -> str:
    from markdown_it import MarkdownIt

    check_events(sum(bool(re.match(r"[-*+|] ?\S", line)) for line in lines) // 2)
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 2, "inline_definitions": True}).enable("table")
    definitions: dict[str, object] = {}
    tokens: list[Token] = []
    parser.block.parse("\n".join(lines) + "\n", parser, definitions, tokens)
    if any(token.level >= MAX_DEPTH for token in tokens):  # where the parser would drop the text
        raise InputError(TOO_DEEP)
    pieces, row = ["<body>"], 0
    for start, piece in _pieces(tokens, lines, definitions, reading):
        pieces.append("\n" * (start - row) + piece)
        row = max(row, start) + piece.count("\n")
    return "".join(pieces)


def _pieces(
    tokens: Sequence["Token"], lines: Sequence[str], definitions: dict[str, object], reading: Reading
) -> Iterator[tuple[int, str]]:
    """Yield HTML, each piece with its line from 0."""
    row = width = 0
    for i, token in enumerate(tokens):
        row = token.map[0] if token.map else row
        width = 0 if token.type == "table_open" else width + (token.type == "th_open")
        if token.type == "inline":
            extra = _cells_past(width, lines[row]) if tokens[min(i + 2, len(tokens) - 1)].type == "tr_close" else ""
            yield row, inline_html(token.content + extra, definitions)
        elif token.type in ("fence", "code_block"):
            yield row + (token.type == "fence"), f"<pre>{_code(token.content, reading)}</pre>"
        elif token.type == "definition":
            reading.pass_over("link definitions", [row + 1])
        else:
            yield row, token.content if token.type == "html_block" else f"<{'/' * (token.nesting < 0)}{token.tag}>"


def _cells_past(width: int, line: str) -> str:
    """The parser drops what follows a stray bar in a table's last cell."""
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return "".join(f" | {cell.strip()}" for cell in cells[width:] if cell.strip())


def _code(text: str, reading: Reading) -> str:
    """Spell a Mermaid timeline as dated lines, so that it is read if the document has no other."""
    lines = text.splitlines()
    if not is_mermaid(lines):
        return html.escape(text.rstrip("\n"))
    events = [""] * len(lines)
    for entry in read_mermaid(lines, Reading(reading.options))[0].entries:
        date = entry.cell or "".join(stamp.written for stamp in entry.above)
        events[entry.row - 1] += html.escape(f"{date}\t{entry.lead}{entry.text}") + "<br>"
    return "\n".join(events)
