"""Headings, list items, paragraphs and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...text.words import FUNCTION_WORDS
from ..dates.labels import Label, counted_day, heading_date, leading_date, whole_date
from ..dates.stamps import Stamp
from ..entries import Row, clean
from ..tables.cells import holds_dates, is_date

# Lines that act as headings rank below the six real levels.
BOLD_LINE, DATE_LINE, UNDER_DATE_LINE = 7, 8, 9
SHORTEST_WRAPPED_LINE = 45
SENTENCE_END = re.compile(r"[.!?。！？][\"”’)）]?$")
PLAINLY_LABELLED = re.compile(r"[^:–—\t]{4,30}[:–—\t]|\[|\d{4}-")
ZONE_NOTE = re.compile(
    r"(?i)[\s,–—-]*\(?\b(?:all )?times (?:are |in |shown )*[\w/+ -]{2,16}\)?:?$|(?<!:\d\d) \(UTC\):?$"
)
BEFORE_DATE_LINE = re.compile(r"^(?:On|Posted(?: on)?:?) ")
NUMBERED = re.compile(r"(?P<indent>\s*)(?P<number>\d{1,4})[.)]\s+(?P<rest>.*)")
REST_OF_A_DATE = re.compile(r"\d\d?\.\s?\d{4}|[^\W\d]{3,9}\.?(?: \d{4}|:)")


@dataclass
class Block:
    """`level` is a heading's rank or an item's depth. The `cells` of code are its lines."""

    kind: Literal["heading", "item", "paragraph", "table", "code"]
    row: int
    text: str
    level: int = 0
    cells: Sequence[Row] = ()

    @property
    def rows(self) -> Sequence[int]:
        return [row for row, _ in self.cells] or range(self.row, self.row + self.text.count("\n") + 1)

    @cached_property
    def date_line(self) -> Stamp | None:
        """The date, if the block is nothing else."""
        if self.cells:
            return None
        text = ZONE_NOTE.sub("", clean(self.text[:200])).strip(":：[]【】()（）")
        if (day := counted_day(text)) and not day[1]:
            return day[0]
        stamp = whole_date(BEFORE_DATE_LINE.sub("", text))
        return stamp if stamp and not stamp.may_be_version else None

    @cached_property
    def label(self) -> Label | None:
        if self.kind == "heading":
            return heading_date(ZONE_NOTE.sub("", clean(self.text)))
        return leading_date(self.text)

    @cached_property
    def labels(self) -> int:
        """How many dates stand apart from the text in this block."""
        if self.kind == "table":
            width = max(len(cells) for _, cells in self.cells)
            body = [cells for _, cells in self.cells[len(self.cells) > 1 :]]
            columns = ([cells[i] for cells in body if i < len(cells)] for i in range(min(width, 20)))
            has_words = any(re.search(r"[^\W\d]", cell) and not is_date(cell) for cells in body for cell in cells)
            return len(body) * (has_words and any(map(holds_dates, columns)))
        if self.kind == "code":
            count = sum(bool(leading_date(cells[0])) for _, cells in self.cells)
            return count if count * 2 > len(self.cells) else 0
        return int(self.label is not None)


def _is_cut(line: str) -> bool:
    last_word = line.rstrip().rpartition(" ")[2]
    return last_word.endswith(",") or last_word in FUNCTION_WORDS or last_word in ("until", "since", "early", "late")


def continues(before: str, line: str) -> bool:
    """Is `line` the rest of a sentence that was wrapped?"""
    before, line = before.strip(), line.strip()
    is_cut = _is_cut(before)
    if whole_date(before.rstrip(":：")) or leading_date(line) or whole_date(line.rstrip(":：")):
        return is_cut and not PLAINLY_LABELLED.match(line)
    width = len(before) + sum(character > "\u2e7f" for character in before[:SHORTEST_WRAPPED_LINE])
    return is_cut or line[:1].islower() or (width >= SHORTEST_WRAPPED_LINE and not SENTENCE_END.search(before))


def text_blocks(lines: Sequence[tuple[int, str]], depth: int) -> Iterator[Block]:
    """Cut the lines of a paragraph, or of a list item at `depth`, wherever one starts an event of its own."""
    kept: list[list[tuple[int, str]]] = []
    for row, line in lines:
        is_dated = leading_date(line) or whole_date(line.rstrip(":："))
        before = kept[-1][-1][1] if kept else ""
        is_more = not is_dated and not whole_date(before.rstrip(":：")) and len(before) >= SHORTEST_WRAPPED_LINE
        if kept and (is_more or continues(before, line) or (not is_dated and leading_date(kept[-1][0][1]))):
            kept[-1].append((row, line))
        else:
            kept.append([(row, line)])
    for i, some in enumerate(kept):
        text = "\n".join(line for _, line in some)
        yield Block("item" if depth else "paragraph", some[0][0], text, depth + bool(i) if depth else 0)


def numbers_in_dates(lines: Sequence[str]) -> set[int]:
    """Return the lines, from 0, whose "14." is a day or a year. Numbers that run 1, 2, 3 count a list."""
    numbered = {
        i: found
        for i, line in enumerate(lines)
        if (found := NUMBERED.match(line[:100])) and not (i and _is_cut(lines[i - 1]) and len(found["number"]) == 4)
    }
    last: dict[str, int] = {}
    steps = []
    for found in numbered.values():
        number, before = int(found["number"]), last.get(found["indent"])
        steps += [] if before is None else [number in (1, before + 1)]
        last[found["indent"]] = number
    counts = steps.count(True) > 3 * steps.count(False)
    return {
        i
        for i, found in numbered.items()
        if len(found["number"]) == 4
        or (REST_OF_A_DATE.match(found["rest"]) and (not counts or found["rest"][0].isdigit()))
    }
