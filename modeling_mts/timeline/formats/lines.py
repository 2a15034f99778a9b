"""Plain text: one event a line, or prose."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..dates.labels import leading_date, whole_date
from ..documents.blocks import SENTENCE_END, Block, continues, numbers_in_dates
from ..documents.outline import read_document
from ..documents.sections import is_section_name
from ..entries import METADATA, Draft, clean
from ..limits import check_events
from ..markup import plain
from ..prose import is_dated, looks_like_prose, prose_entries
from ..reading import Reading

BULLET = re.compile(r"\s*(?:[-*+–]\s+(?:\[[ xX]\]\s+)?|[•·‣◦]\s*|[-*](?=[^\W\d])(?!.*\*)|\d{1,3}[.)]\s+|\d{1,3}、)")
HEADING = re.compile(r"(#{1,6})\s+")
RULE = re.compile(r"\s*(?:[-=*_]\s?){3,}\s*")
EMPHASIS = re.compile(r"(?<![\w*])([*_])(\w[^*_]{0,300}?)\1(?![\w*])")
YEAR_LABEL = re.compile(r"^(\s*(?:[-*•] )?[12]\d{3}) (?=[^\Wa-z\d年])(?!BC|AD\b)")
NEGATIVE_YEAR = re.compile(r"-(?!1[5-9]\d\d|20\d\d)\d{3}")
COMMIT_HASH = re.compile(r"^[\da-f]{7,40}(?:\s?[|-]\s?|\s)(?=\d{4}-\d\d-\d\d)")
SAMPLED_LINES = 200


def read_lines(lines: Sequence[str], reading: Reading) -> list[Draft]:
    layout = reading.options.layout
    lines = lines if layout == "prose" else _with_plain_labels(lines)
    is_list = _is_list(lines)
    if layout == "prose" or (layout != "lines" and not is_list and looks_like_prose(lines)):
        return [_read_prose(lines)]
    check_events(sum(bool(line[:1].strip()) for line in lines) // 4)
    return read_document(_blocks(lines, is_list), reading)


def _with_plain_labels(lines: Sequence[str]) -> Sequence[str]:
    """Only the whole list can say whether the dash of "-1998" is a bullet."""
    if not any(map(NEGATIVE_YEAR.match, lines)):
        lines = [re.sub(r"^-(?=\d)", "- ", line) for line in lines]
    return with_year_labels([COMMIT_HASH.sub("", line) for line in lines])


def with_year_labels(lines: Sequence[str]) -> Sequence[str]:
    """Where most lines open with a year and a capital, the years are labels."""
    filled = [line for line in lines if line.strip() and line[0] != "#"]
    if sum(map(bool, map(YEAR_LABEL.match, filled))) > max(1, 0.7 * len(filled)):
        return [YEAR_LABEL.sub(r"\1:  ", line) for line in lines]
    return lines


def _read_prose(lines: Sequence[str]) -> Draft:
    first = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if any(lines[first + 2 :]) and not lines[first + 1].strip() and _may_be_title(lines[first]):
        body = [""] * (first + 1) + list(lines[first + 1 :])
        return Draft(list(prose_entries(body)), title=clean(lines[first].lstrip("# ")))
    return Draft(list(prose_entries(lines)))


def _is_list(lines: Sequence[str]) -> bool:
    filled = [line for line in lines[:SAMPLED_LINES] if line.strip() and not line[0].isspace()] or lines[:SAMPLED_LINES]
    dates = sum(bool(whole_date(line.strip("#*:： "))) for line in filled)
    marked = sum(bool(BULLET.match(line) or leading_date(line.strip())) for line in filled)
    return (marked + dates) * 2 >= len(filled) or dates > 1 or (marked > 1 and _rest_is_wrapped_or_named(filled))


def _rest_is_wrapped_or_named(filled: Sequence[str]) -> bool:
    return any(map(is_section_name, filled)) or any(BULLET.match(line) or leading_date(line) for line in filled[:2])


def _may_be_title(line: str) -> bool:
    return bool(HEADING.match(line)) or (len(line) < 80 and not SENTENCE_END.search(line.strip()))


def _blocks(lines: Sequence[str], is_list: bool) -> list[Block]:
    days = numbers_in_dates(lines)
    runs: list[tuple[Block, list[str]]] = []  # each with the lines that continue it
    for i, line in enumerate(lines):
        if not line.strip() or RULE.fullmatch(line):
            continue
        block = _block(i + 1, line, None if i in days else BULLET.match(line))
        if runs and not _is_marked(block, line) and _goes_on(runs[-1][0], lines, i):
            runs[-1][1].append(block.text)
        elif not runs and is_list and not _is_marked(block, line) and _is_title(lines, i):
            runs.append((Block("heading", i + 1, block.text, 1), []))
        else:
            runs.append((block, []))
    return [replace(block, text="\n".join([block.text, *more])) if more else block for block, more in runs]


def _block(row: int, line: str, bullet: re.Match[str] | None) -> Block:
    if heading := HEADING.match(line):
        return Block("heading", row, plain(line[heading.end() :]), len(heading[1]))
    if bullet:
        return Block("item", row, EMPHASIS.sub(r"\2", plain(line[bullet.end() :])).strip(), 1 + _indent(line))
    return Block("item", row, plain(line).strip())


def _is_marked(block: Block, line: str) -> bool:
    return bool(block.level or block.label or block.date_line or (not _indent(line) and is_section_name(block.text)))


def _goes_on(block: Block, lines: Sequence[str], at: int) -> bool:
    """A line goes on with the event above if it is indented, or if that one was wrapped."""
    first = lines[block.row - 1]
    if block.kind == "heading" or block.date_line or is_section_name(block.text):
        return False
    is_wrapped = lines[at - 1].strip() and _is_marked(block, first) and continues(lines[at - 1], lines[at])
    return _indent(lines[at]) > _indent(first) or bool(is_wrapped)


def _is_title(lines: Sequence[str], at: int) -> bool:
    """A first line such as "Bronze Age: a fort is raised" is an event whose date cannot be read."""
    line, stands_apart = lines[at].strip(), not "".join(lines[at + 1 : at + 2]).strip(" -=")
    is_event = re.search(r"[:：–—\t]\s*\S|\s-\s|，", line) or is_dated(line)
    return (
        _may_be_title(line)
        and not METADATA.match(line)
        and not _heads_its_date(lines, at)
        and (stands_apart or not is_event)
    )


def _heads_its_date(lines: Sequence[str], at: int) -> bool:
    """Where text and dates alternate and a date comes last, the first line is an event."""
    filled = [line for line in lines[at:] if line.strip()]
    return len(filled) > 2 and len(filled) % 2 == 0 and all(map(whole_date, filled[1::2]))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
