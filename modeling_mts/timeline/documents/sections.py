"""Blocks as a tree of sections."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..dates.labels import Label, bare_day, whole_date
from ..entries import clean
from .blocks import BOLD_LINE, DATE_LINE, UNDER_DATE_LINE, Block

TIMELINE = re.compile(
    r"(?i)\btime ?line\b|chronolog|sequence of events|[时時][间間][线線轴軸]|大事[记記]|年表|事件经过|发展历程|历史沿革"
)
ACCOUNT = re.compile(r"(?i)what happened|处[理置]过程|(?:故障|事故|事件)(?:过程|经过|回顾)")  # may be a mere summary
OTHER_SECTION = re.compile(
    r"(?i)\W*(?:\d+\.?\s*|[一二三四五六七八九十]、)?(?:(?:executive |incident )?summary|impact"
    r"|root causes?(?: analysis)?|resolution|action items?|lessons(?: learn\w+)?|follow[- ]?ups?|next steps"
    r"|to ?do|references|see also|external links|unreleased|(?:table of )?contents"
    r"|影响范围|根本原因|原因分析|改进措施|后续计划|目录|参考资料)\W*"
)
KIND_OF_CHANGE = re.compile(
    r"(?i)\W*(?:added|changed|deprecated|removed|fixed|security|features|bug fixes|breaking changes?|reverts"
    r"|performance improvements|documentation|dependencies|code refactoring|miscellaneous chores)"
)
VERSION = re.compile(r"(?i)(?:[^\W\d][\w.-]*\s){0,2}\[?v?(?P<number>\d{1,4}(?:\.\d{1,4}){1,3})(?![\d.])")
NO_DAY = re.compile(r"(?i)(?:(?:the )?present|today|now|undated|date unknown|unknown date|现在|至今|时间不详)[:：]?")
RELEASED_ON = re.compile(
    r"(?i)(?:released?|published|posted|date|发布|日期)(?: on| date|日期|时间|于)?\s*[:：]?\s*(?P<date>.+?)\.?"
)


@dataclass
class Section:
    heading: Block | None
    label: Label | None = None
    body: list[Block] = field(default_factory=list)
    parts: list["Section"] = field(default_factory=list)
    is_release: bool = False

    @property
    def name(self) -> str:
        return clean(self.heading.text) if self.heading else ""

    def blocks(self) -> Iterator[Block]:
        yield from filter(None, [self.heading, *self.body])
        for part in self.parts:
            yield from part.blocks()

    def remove(self, block: Block) -> None:
        self.body = [one for one in self.body if one is not block]
        for part in self.parts:
            part.remove(block)

    def labels(self, with_code: bool = False) -> int:
        own = sum(block.labels for block in self.body if with_code or block.kind != "code")
        return bool(self.label) + own + sum(part.labels(with_code) for part in self.parts)


def is_section_name(text: str) -> bool:
    short = len(text.split()) <= 3 and len(text) < 30 and not text.endswith((".", "。"))
    return short and bool(OTHER_SECTION.fullmatch(text) or (TIMELINE.search(text) and not re.search(r":.", text)))


def as_sections(blocks: Sequence[Block]) -> Section:
    root = Section(None)
    path = [root]
    for block in _with_headings(blocks):
        if block.kind != "heading":
            path[-1].body.append(block)
            continue
        section = Section(block, block.label or _day_of_month(block, path))
        while len(path) > 1 and _closes(section, path[-1]):
            path.pop()
        path[-1].parts.append(section)
        path.append(section)
    _date_headings(root)
    return root


def _with_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """A line that is only a date or a section's name is a heading too. What follows a date at once is its headline."""
    dated_before = under_period = False
    for i, block in enumerate(blocks):
        is_text = block.kind in ("item", "paragraph") or (block.kind == "heading" and block.level == BOLD_LINE)
        if is_text and (block.date_line or (block.kind == "heading" and block.label)):
            under_period = bool(block.date_line and block.date_line.rank < 3)  # which "Today" ends, unlike a day
            block = Block("heading", block.row, block.text, DATE_LINE)
        elif is_text and not block.level and under_period and NO_DAY.fullmatch(block.text):
            block = Block("heading", block.row, block.text, DATE_LINE)
        elif is_text and not block.level and is_section_name(block.text):
            block = Block("heading", block.row, block.text, BOLD_LINE)
        elif block.kind == "heading" and dated_before and not block.label and not _dated_after(blocks, i):
            block = Block("heading", block.row, block.text, UNDER_DATE_LINE)
        dated_before = block.kind == "heading" and block.level == DATE_LINE
        yield block


def _dated_after(blocks: Sequence[Block], at: int) -> bool:
    return any(block.date_line for block in blocks[at + 1 : at + 2])


def _day_of_month(block: Block, path: Sequence[Section]) -> Label | None:
    return bare_day(clean(block.text)) if any(one.label and one.label[0].rank == 2 for one in path) else None


def _closes(new: Section, old: Section) -> bool:
    """At one level, "March" still belongs to "2019", and "Bug Fixes" to its release. No release holds another."""
    if (shape := _version_shape(new.name)) and shape == _version_shape(old.name):
        return True
    level, old_level = (one.heading.level if one.heading else 0 for one in (new, old))
    if level == old_level and old.label and new.label:
        return new.label[0].year is not None or new.label[0].rank <= old.label[0].rank
    return level <= old_level and not (level == old_level and old.label and KIND_OF_CHANGE.fullmatch(new.name))


def _version_shape(name: str) -> str:
    """The same for "[v1.10.0]" and "1.9.2", but not for the section "1.9" or the month "2019.10"."""
    found = VERSION.match(name[:100])
    return re.sub(r"\[?v?\d{1,3}", "0", found[0]) if found else ""


def _date_headings(section: Section) -> None:
    """A heading with one date straight under it, as in "v1.2" over "Released 2020-01-10", takes that date."""
    for part in section.parts:
        _date_headings(part)
    if section.label or not section.heading or TIMELINE.search(section.name) or OTHER_SECTION.fullmatch(section.name):
        return
    released = RELEASED_ON.fullmatch(section.body[0].text) if section.body else None
    lines = [part for part in section.parts if part.heading and part.heading.level == DATE_LINE]
    if released and (stamp := whole_date(released["date"])):
        section.label, section.body = (stamp, section.name), section.body[1:]
    elif not section.body and len(lines) == 1 and lines[0] is section.parts[0] and (label := lines[0].label):
        section.label = label[0], f"{section.name} {label[1]}".strip()
        section.body, section.parts = lines[0].body, lines[0].parts + section.parts[1:]
