"""A document's blocks to a draft."""

import re
from collections.abc import Iterator, Sequence

from ...text.sentences import split_sentences
from ..dates.labels import opening_date
from ..dates.stamps import Stamp
from ..entries import Draft, Entry, as_sentence, clean, under, unwrap
from ..limits import check_events
from ..placing import place
from ..prose import paragraph_entries
from ..reading import Reading
from ..tables.grid import read_grid
from .blocks import Block
from .choice import document_date, keep_timeline
from .releases import mark_releases, put_oldest_first
from .sections import TIMELINE, Section, as_sections, is_section_name

Above = tuple[Stamp, ...]
LONGEST_TAG = 24  # characters. Shorter words of a heading, such as "2.0" or "Removed", go before each event under it


def read_document(
    blocks: Sequence[Block], reading: Reading, title: str | None = None, date: Stamp | None = None
) -> list[Draft]:
    """`title` and `date` are from the document's metadata, and yield to what its text says."""
    check_events(len(blocks) // 10)
    heading = _title(blocks)
    title = clean(heading.text) if heading else title
    root = as_sections(_with_dates_first([block for block in blocks if block is not heading], reading))
    mark_releases(root, reading)
    passed = [] if reading.options.layout == "lines" else keep_timeline(root, reading)
    put_oldest_first(root)
    kept = [block for block in root.blocks() if block.kind != "heading"]
    is_table = _is_one_table(root, kept)
    drafts = read_grid(kept[0].cells, reading) if is_table else [Draft(_entries(root, (), reading))]
    for draft in drafts:
        draft.title, draft.context = draft.title or title, document_date(passed, title) or date
    return drafts


def _with_dates_first(blocks: list[Block], reading: Reading) -> list[Block]:
    """Status pages put each date under its text."""
    texts, dates = blocks[::2], blocks[1::2]
    if not len(texts) == len(dates) > 1 or not all(block.date_line for block in dates):
        return blocks
    if any(block.date_line or block.cells or block.labels for block in texts):
        return blocks
    reading.remark("the last line is a date, so each date is taken for that of the line above it", dates[-1].row)
    return [block for pair in zip(dates, texts, strict=True) for block in pair]


def _is_one_table(root: Section, kept: Sequence[Block]) -> bool:
    """Such a table may hold several timelines and their summaries, like any other."""
    return [block.kind for block in kept] == ["table"] and root.labels() == kept[0].labels


def _title(blocks: Sequence[Block]) -> Block | None:
    """The first heading is the title, unless it is one of a series or all that dates the events."""
    headings = [block for block in blocks if block.kind == "heading"]
    if not headings or headings[0].date_line:
        return None
    first = headings[0]
    before = blocks[: next(i for i, block in enumerate(blocks) if block is first)]
    has_peers = any(one.level <= first.level for one in headings[1:])
    if any(block.labels or block.date_line for block in before) or (has_peers and is_section_name(first.text)):
        return None
    if _is_numbered_like(first, headings[1:]) or _is_dated_release(first):
        return None
    if not first.label:
        return None if has_peers and any(one.date_line for one in blocks[len(before) + 1 :][:1]) else first
    others = (block for block in blocks if block is not first)
    is_series = any(one.level <= first.level and one.label for one in headings[1:])
    has_dates = any(block.labels or block.date_line or opening_date(block.text) for block in others)
    return first if not is_series and (has_dates or not first.label[0].month) else None


def _is_dated_release(heading: Block) -> bool:
    return bool(heading.label and heading.label[0].day and re.fullmatch(r"\[?v?\d+(\.\d+)+\]?", heading.label[1]))


def _is_numbered_like(first: Block, others: Sequence[Block]) -> bool:
    """Is it "Tool 12", above "Tool 11"?"""
    shape = re.sub(r"\d+", "0", first.text)
    return shape != first.text and any(
        one.level == first.level and re.sub(r"\d+", "0", one.text) == shape for one in others
    )


def _entries(section: Section, above: Above, reading: Reading, in_release: bool = False) -> list[Entry]:
    stamp, words = section.label or (None, section.name)
    above, in_release = under(above, stamp), in_release or section.is_release
    entries = list(_body_entries(section.body, above, reading))
    if in_release and not above:
        entries = [entry._replace(is_undated=_is_bare(entry)) for entry in entries]
    elif in_release and above[-1].day:
        entries = [entry._replace(is_undated=_looks_dated(entry)) for entry in entries]
    entries += [entry for part in section.parts for entry in _entries(part, above, reading, in_release)]
    is_told = bool(words and (above or in_release))
    if not section.heading or (TIMELINE.search(section.name) and entries):
        return entries
    words = re.sub(r"^\[([^][]*)\]", r"\1", words).strip(" :：-–—")
    bare = [i for i, entry in enumerate(entries) if is_told and entry.above == above and _is_bare(entry)]
    if bare:
        is_headline = len(words) > LONGEST_TAG or any(block.kind == "paragraph" for block in section.body[:1])
        for i in bare[:1] if is_headline else bare:
            entries[i] = entries[i]._replace(lead=_lead(words, entries[i].lead, is_headline))
    elif is_told and (stamp or not entries):
        entries.insert(0, Entry(section.heading.row, words, above=above, is_undated=not above))
    elif words or not entries:
        reading.pass_over("headings", [section.heading.row])
    return entries


def _is_bare(entry: Entry) -> bool:
    return not place(entry).label


def _looks_dated(change: Entry) -> bool:
    """In a release, "3/4 of the time" and "May: renamed" are words."""
    stamp = place(change).stamp
    return bool(stamp and not (stamp.year or stamp.clock))


def _lead(words: str, inner: str, is_headline: bool) -> str:
    if is_headline and re.search(r"[^\W\d]{2}", words):
        return as_sentence(words) + inner
    return f"{words}, {inner}" if inner else f"{words}: "


def _body_entries(body: Sequence[Block], above: Above, reading: Reading) -> Iterator[Entry]:
    for block in _with_details(body):
        if block.kind == "table":
            entries = [entry for draft in read_grid(block.cells, reading) for entry in draft.entries]
            yield from (entry._replace(above=above + entry.above) for entry in entries)
        elif block.kind == "code":
            yield from (Entry(row, cells[0], above=above) for row, cells in block.cells)
        elif block.kind == "paragraph" and not block.labels and (not above or _tells_several(block.text)):
            yield from (entry._replace(above=above) for entry in paragraph_entries(block.row, block.text))
        else:
            yield Entry(block.row, unwrap(block.text), above=above)


def _tells_several(paragraph: str) -> bool:
    return any(map(opening_date, split_sentences(paragraph)[1:]))


def _introduces(line: Block, item: Block) -> bool:
    is_lead = line.kind == "paragraph" and line.text.endswith((":", "：")) and len(line.text) <= LONGEST_TAG
    return is_lead and item.kind == "item" and not (line.labels or item.labels or opening_date(item.text))


def _with_details(body: Sequence[Block]) -> list[Block]:
    """An undated item inside another is a detail of it, and a line such as "Fixes:" opens the item after it."""
    blocks: list[Block] = []
    for block in body:
        last = blocks[-1] if blocks else None
        is_inside = last and block.kind == last.kind == "item" and block.level > last.level
        if last and is_inside and not block.labels and not opening_date(block.text) and len(last.text) < 5000:
            blocks[-1] = Block("item", last.row, as_sentence(last.text) + block.text, last.level)
        elif last and _introduces(last, block):
            blocks[-1] = Block("item", last.row, as_sentence(last.text) + block.text, block.level)
        else:
            blocks.append(block)
    return blocks
