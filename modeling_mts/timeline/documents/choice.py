"""Which parts of a document are its timeline."""

import re
from collections.abc import Iterable, Iterator

from ..dates.mentions import first_stated
from ..dates.stamps import Stamp
from ..entries import METADATA
from ..prose import is_dated
from ..reading import Reading
from .blocks import Block
from .sections import ACCOUNT, OTHER_SECTION, TIMELINE, Section

PREAMBLE = re.compile(r"(?i)\W*(?:all (?:time|date)|times? (?:is|are)\b|time ?zone|以下时间|所有时间)")
DATE_FIELD = re.compile(r"(?im)^\W*(?:(?:incident |outage )?(?:date|start)[\w /]{0,14}|\w{0,2}(?:日期|时间))[:：].*")


def keep_timeline(root: Section, reading: Reading) -> list[Block]:
    """Prune the tree, and return what was passed over."""
    before = list(root.blocks())
    if named := list(_named(root, needs_dates=root.labels() > 0)) or _accounts(root):
        _keep_only(root, named)
        what = f"all but the section {named[0].name[:60]!r}" + " and its like" * (len(named) > 1)
        _pass_over(what, before, root, reading)
        for section in named:
            section.label = (section.label[0], "") if section.label else None
    chosen = list(root.blocks())
    with_code = root.labels() == 0
    if root.labels(with_code) >= (1 if named else 2) or _has_releases(root):
        _prune(root, bool(named), with_code)
    else:
        _prune_prose(root, any(block.kind != "table" and is_dated(block.text) for block in chosen))
    _pass_over("text that is no part of the timeline", chosen, root, reading)
    return _gone(before, root)


def document_date(passed: Iterable[Block], title: str | None) -> Stamp | None:
    """Find the day that a report is about: in a note such as "All times UTC, 5 March 2020", its title or a field."""
    texts = [block.text for block in passed]
    fields = [field for text in texts for field in DATE_FIELD.findall(text)]
    likely = [*filter(PREAMBLE.match, texts), title or "", *fields, *texts[:3]]
    if stated := next(filter(None, map(first_stated, likely)), None):
        return stated[1]
    years = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", title or "")
    return Stamp(years[0], int(years[0])) if len(years) == 1 else None


def _has_releases(section: Section) -> bool:
    return section.is_release or any(map(_has_releases, section.parts))


def _named(section: Section, needs_dates: bool) -> Iterator[Section]:
    for part in section.parts:
        is_event = part.label and len(part.name.split()) > 6 and not part.parts and not TIMELINE.match(part.name)
        is_named = TIMELINE.search(part.name) and not is_event
        holds = part.labels(with_code=True) > bool(part.label) if needs_dates else part.body or part.parts
        yield from [part] if is_named and holds else _named(part, needs_dates)


def _accounts(root: Section) -> list[Section]:
    """With no "Timeline", it is under "What happened" if most of the dates are."""
    parts = [part for part in root.parts if ACCOUNT.search(part.name) and not part.label]
    return parts if sum(part.labels() for part in parts) * 2 > max(2, root.labels()) else []


def _keep_only(section: Section, named: list[Section]) -> bool:
    """Keep these sections, and the dates of the headings over them."""
    if any(section is one for one in named):
        return True
    section.body, section.parts = [], [part for part in section.parts if _keep_only(part, named)]
    section.label = (section.label[0], "") if section.label else None
    return bool(section.parts)


def _prune(section: Section, is_named: bool, with_code: bool, under_date: bool = False) -> None:
    """Where some events have labels, keep those, and the text that goes with them."""
    under_date = under_date or section.label is not None or section.is_release
    kinds = {block.kind for block in section.body if block.labels}
    is_preface = bool(section.parts and section.parts[0].label)  # as links to dashboards are, above the first time
    body, started = [], False
    for block in section.body:
        if block.kind == "code" or block.labels:
            keep = bool(block.labels) and (with_code or block.kind != "code")
        elif PREAMBLE.match(block.text) or (not started and not under_date and METADATA.match(block.text)):
            keep = False
        elif under_date or block.kind == "table":
            keep = under_date
        elif block.kind == "item":
            keep = (is_named and not is_preface) or bool(kinds & {"item", "paragraph"}) or is_dated(block.text)
        else:
            keep = (started and "paragraph" in kinds) or ((started or not is_named) and is_dated(block.text))
        started = started or bool(block.labels)
        body += [block] * keep
    section.body = body
    if not under_date:
        labels = section.labels()
        section.parts = [part for part in section.parts if not _is_aside(part, labels)]
    for part in section.parts:
        _prune(part, is_named, with_code, under_date)


def _is_aside(part: Section, all_labels: int) -> bool:
    """Action items have dates too. They are passed over if the timeline is elsewhere."""
    return OTHER_SECTION.fullmatch(part.name) is not None and (not part.labels() or all_labels > part.labels())


def _prune_prose(section: Section, has_dates: bool) -> None:
    section.body = [
        block for block in section.body if block.kind != "code" and not (has_dates and block.kind == "table")
    ]
    for part in section.parts:
        _prune_prose(part, has_dates)


def _gone(before: Iterable[Block], root: Section) -> list[Block]:
    kept = set(map(id, root.blocks()))
    return [block for block in before if id(block) not in kept]


def _pass_over(what: str, before: Iterable[Block], root: Section, reading: Reading) -> None:
    if gone := _gone(before, root):
        reading.pass_over(what, (row for block in gone for row in block.rows))
