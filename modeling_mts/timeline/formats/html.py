"""HTML, to which Markdown and Word are converted too."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..dates.labels import leading_date, whole_date
from ..documents.blocks import BOLD_LINE, SENTENCE_END, Block, text_blocks
from ..documents.outline import read_document
from ..entries import Draft, Row, clean, run_on
from ..limits import MAX_CELLS, check_count
from ..markup import BLOCK_TAGS, BREAK, parse_html, shorten_addresses, text_of
from ..reading import Reading
from .html_furniture import strip_furniture

if TYPE_CHECKING:
    from lxml.html import HtmlElement

START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|table|[uod]l)[\s>]", re.IGNORECASE)
ONLY_TAGS = re.compile(r"\s*<(?:!--|div|p|h[1-6]|section|article|main)\b", re.IGNORECASE)
NOT_WORDS = re.compile(r"\[\^[\w-]+\]|\{%[^%\n]*%\}|\{\{<[^>\n]*>\}\}|\{[#:][\w .#-]+\}|^\s*\[[ xX]\]\s")
LARGEST_CARD = 8  # blocks
WIDEST_SPAN = 1000


def is_html(lines: Sequence[str]) -> bool:
    filled = [line for line in lines[:200] if line.strip()]
    has_markdown = any(re.match(r"#+ |[-*] |\|", line) for line in filled)
    return bool(START.match("\n".join(filled)[:1000]) or ONLY_TAGS.match(filled[0])) and not has_markdown


def read_html(lines: Sequence[str], reading: Reading) -> list[Draft]:
    root = parse_html("\n".join(lines))
    title = clean(root.findtext("head/title") or "")
    return read_document(blocks_of(root, reading), reading, title)


def blocks_of(root: "HtmlElement", reading: Reading) -> list[Block]:
    strip_furniture(root, reading)
    _spell_times(root)
    _spell_date_attributes(root)
    holders = set()
    for element in root.iter(*BLOCK_TAGS):
        while element is not None and element not in holders:
            holders.add(element)
            element = element.getparent()
    return _Walker(holders).inside(root, 0)


def _spell_times(root: "HtmlElement") -> None:
    """What a <time> shows may be "2 years ago" or "4 Mar". Its attribute has the date."""
    for time in root.findall(".//time[@datetime]"):
        shown, meant = whole_date(clean(text_of(time))), time.get("datetime")
        if whole_date(meant) and not (shown and shown.year and not (shown.is_unordered or shown.lacks_century)):
            time[:], time.text = [], meant


def _spell_date_attributes(root: "HtmlElement") -> None:
    """A style sheet may draw each box's date from an attribute, so that the text has none."""
    for box in root.xpath("(.//li|.//div|.//article|.//section)[@data-date or @data-year]"):
        date = clean(box.get("data-date") or box.get("data-year") or "")
        texts = list(filter(None, map(clean, box.itertext())))
        if date and texts and not any(whole_date(text) or leading_date(text) for text in texts[:LARGEST_CARD]):
            line = box.makeelement("p")
            line.text, line.tail, line.sourceline, box.text = date, box.text, box.sourceline, None
            box.insert(0, line)


class _Walker:
    def __init__(self, holders: set["HtmlElement"]) -> None:
        self.holders = holders  # the elements that are blocks, or that have one inside

    def blocks(self, element: "HtmlElement", depth: int) -> list[Block]:
        if re.fullmatch("h[1-6]", element.tag) and len(lines := _lines(text_of(element), 0)) == 1:
            return [Block("heading", element.sourceline, clean(lines[0][1]), int(element.tag[1]))]
        if element.tag == "pre":
            code = [
                (row, [line]) for row, line in _lines(text_of(element).replace("\n", f"{BREAK}\n"), element.sourceline)
            ]
            return [Block("code", element.sourceline, "", cells=code)] if code else []
        if element.tag == "table" and (table := _table(element)):
            return [*(one for caption in element.findall("caption") for one in self.inside(caption, 0)), table]
        if element.tag == "p" and not depth and _is_bold_line(element):
            return [Block("heading", element.sourceline, clean(_words(text_of(element))), BOLD_LINE)]
        blocks = self.inside(element, depth + (element.tag == "li"))
        for block in blocks[1:] if element.tag == "li" else ():
            block.level += block.kind == "item" and block.level == depth + 1  # its later paragraphs are details
        return blocks

    def inside(self, element: "HtmlElement", depth: int) -> list[Block]:
        groups, row, text = [], element.sourceline or 1, element.text or ""
        for child in element:
            if child in self.holders:
                groups += [list(text_blocks(_lines(text, row), depth)), self.blocks(child, depth)]
                row, text = groups[-1][-1].rows[-1] if groups[-1] else child.sourceline, ""
            else:
                text += _inline_text(child, opens_line=not text[-200:].rpartition(BREAK)[2].strip())
            text += child.tail or ""
        groups.append(list(text_blocks(_lines(text, row), depth)))
        if len(cards := list(filter(_is_card, groups))) > 1:
            shapes = set(map(_shape, cards))
            groups = [_as_card(group, depth) if _shape(group) in shapes else group for group in groups]
        return [block for group in groups for block in group]


def _inline_text(element: "HtmlElement", opens_line: bool) -> str:
    """A date in an element of its own labels the line, whether or not punctuation follows it."""
    text = text_of(element)
    stamp = whole_date(clean(text)) if opens_line and len(text) < 200 else None
    return text + "\t" * bool(stamp and not re.match(r"\s*[^\w\s]|\s*[a-z\d]", element.tail or ""))


def _lines(text: str, row: int) -> list[tuple[int, str]]:
    lines = []
    for line in text.split(BREAK):
        if clean(words := _words(line)):
            lines.append(
                (row + line[: len(line) - len(line.lstrip())].count("\n"), re.sub(r" *\n\s*", "\n", words.strip()))
            )
        row += line.count("\n")
    return lines


def _words(text: str) -> str:
    return shorten_addresses(NOT_WORDS.sub("", text))


def _is_bold_line(paragraph: "HtmlElement") -> bool:
    if len(paragraph) != 1 or paragraph[0].tag not in ("b", "strong") or (paragraph.text or "").strip():
        return False
    text = text_of(paragraph[0]).strip()
    return 0 < len(text) < 80 and not (paragraph[0].tail or "").strip(" :：\n") and not SENTENCE_END.search(text)


def _is_card(group: Sequence[Block]) -> bool:
    """Pages draw a timeline as boxes, each with one date somewhere in it."""
    dates = sum(block.date_line is not None for block in group[: LARGEST_CARD + 1])
    return 1 < len(group) <= LARGEST_CARD and dates == 1 and not any(block.cells for block in group)


def _shape(group: Sequence[Block]) -> tuple[tuple[str, int], ...]:
    return tuple((block.kind, block.level) for block in group[: LARGEST_CARD + 1])


def _as_card(group: list[Block], depth: int) -> list[Block]:
    """A box that is built like the dated ones is an event too, though its date cannot be read."""
    if not _is_card(group):
        is_plain = not any(block.labels or block.date_line for block in group)
        text = run_on(clean(block.text) for block in group)
        return [Block("item", group[0].row, text, depth + 1)] if is_plain else group
    date = next(block for block in group if block.date_line)
    rest = [block for block in group if block is not date]
    if sum(block.kind == "item" and block.level > date.level for block in rest) > 1 or any(
        one.labels for one in rest if one.kind != "heading"
    ):
        return [date, *rest]
    label = date.date_line.written if date.date_line else ""
    return [Block("item", group[0].row, f"{label}\t{run_on(clean(block.text) for block in rest)}", depth + 1)]


def _table(table: "HtmlElement") -> Block | None:
    """Return None for a table that only lays out the page."""
    rows = [] if table.find(".//table") is not None else list(_rows(table))
    if max((len(cells) for _, cells in rows), default=0) < 2 or (len(rows) == 1 and len("".join(rows[0][1])) > 500):
        return None
    return Block("table", table.sourceline, "\n".join(": ".join(cells) for _, cells in rows[:20]), cells=rows)


def _rows(table: "HtmlElement") -> Iterator[Row]:
    """A cell that spans rows is repeated in each; one that spans columns fills the first."""
    spanning: dict[int, tuple[str, int]] = {}  # by column: the text, and the row before which it ends
    size = 0
    for i, row in enumerate(table.iter("tr")):
        cells: list[str] = []
        for cell in [*row.iterchildren("td", "th"), None]:
            while i < spanning.get(len(cells), ("", 0))[1]:
                cells.append(spanning[len(cells)][0])
            if cell is not None:
                text = _cell_text(cell)
                spanning[len(cells)] = text, i + _span(cell, "rowspan")
                cells += [text, *[""] * (_span(cell, "colspan") - 1)]
                check_count(size + len(cells), MAX_CELLS, "cells")
        size += len(cells)
        if any(cells):
            yield row.sourceline, cells


def _cell_text(cell: "HtmlElement") -> str:
    lines = [clean(line) for _, line in _lines(text_of(cell), 0)]
    return " ".join(lines) if whole_date(" ".join(lines)) or cell.find(".//li") is None else run_on(lines)


def _span(cell: "HtmlElement", name: str) -> int:
    return min(int(span), WIDEST_SPAN) or 1 if re.fullmatch(r"\d{1,6}", span := cell.get(name, "")) else 1
