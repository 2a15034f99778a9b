"""An article from a text, Markdown or HTML file. Its date stays as written."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath

from ...timeline.dates.labels import cell_date, whole_date
from ...timeline.dates.mentions import first_stated
from ...timeline.dates.parser import as_iso
from ...timeline.documents.blocks import SENTENCE_END
from ...timeline.entries import clean
from ...timeline.formats.front_matter import split_front_matter
from ...timeline.formats.html import is_html
from ...timeline.markup import parse_html, text_of
from ...timeline.options import ReadOptions
from ...timeline.reading import Reading
from ...timeline.tables.cells import cell_text
from ..article import Article
from .pages import main_part, page_fields, page_text, page_times
from .paragraphs import paragraphs, runs_on
from .records import DATES, PUBLISHED, TITLES, URLS, field

TOP_LINES, LONGEST_TITLE = 6, 150
LABEL = r"(?:(?:first |last )?(?:published|posted|updated|dated?)(?: on| at)?\b|(?:发布|发表|更新)?(?:时间|日期|于))"
BEFORE_DATE = re.compile(rf"(?i)(?:{LABEL}[:：\s]*|.{{1,60}}(?:[|·•,:：(（—–-]|\s{LABEL})\s*|by .{{1,50}}\s)?")
AFTER_DATE = re.compile(r"[^\w.,。，]*$|\s*[|·•(（—–]|\s(?:-|by\b|[A-Z]{2,4}\b)|\s*(?:来源|來源|作者)")


def read_document(lines: Sequence[str], name: str, suffix: str) -> Article:
    fields, lines = split_front_matter(lines, Reading(ReadOptions()))
    date, title, url = (clean(cell_text(field(fields, usual))) for usual in (DATES, TITLES, URLS))
    dates: list[str] = []
    is_markdown = suffix in (".md", ".markdown")
    if any(map(str.strip, lines[:200])) and (is_markdown or "htm" in suffix or is_html(lines)):
        root = parse_html(_rendered(lines) if is_markdown else "\n".join(lines))
        head, part = page_fields(root), main_part(root)
        dates = [field(head, [one]) or "" for one in (*PUBLISHED, "dateissued", "date")] + page_times(part)
        headings = [clean(text_of(one)) for one in part.iter("h1")]
        title = title or next(filter(None, headings), "") or clean(head["title"])
        url, lines = url or head.get("url", ""), page_text(part)
    lines = list(map(clean, lines))
    dates += [*_take_date_lines(lines), *_dates_in_name(name)]
    body = paragraphs(lines)
    if not title and len(body) > 1 and len(body[0]) <= LONGEST_TITLE and not SENTENCE_END.search(body[0]):
        title = body[0]
    text = "\n".join(body[1:] if len(body) > 1 and body[0] == title else body)
    return Article(date or next(filter(_is_day, dates), None), text, name, title or None, url or None)


def _rendered(lines: Sequence[str]) -> str:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render("\n".join(lines))


def _take_date_lines(lines: list[str]) -> list[str]:
    """Return the dates of the bylines and datelines at the top, and blank a line that says nothing else."""
    found: list[tuple[bool, str]] = []
    for i in [i for i, line in enumerate(lines) if line][:TOP_LINES]:
        line, is_update = lines[i][:200], bool(re.search("(?i)updated|更新", lines[i][:20]))
        if i and not line.startswith("by ") and runs_on(lines[i - 1], line):
            continue
        if (stamp := whole_date(re.sub(rf"(?i)^{LABEL}[:：\s]*", "", line))) and stamp.year and stamp.day:
            if not stamp.may_be_version and (is_update or all(update for update, _ in found)):
                found.append((is_update, stamp.written))
                lines[i] = ""
        elif stated := first_stated(line):
            start, written = stated[0], stated[1].written
            if BEFORE_DATE.fullmatch(line, 0, start) and AFTER_DATE.match(line, start + len(written)):
                found.append((is_update, written))
        if len(line) > LONGEST_TITLE:  # the text has begun
            break
    return [written for _, written in sorted(found, key=lambda pair: pair[0])]


def _dates_in_name(name: str) -> Iterator[str]:
    """The file's own name comes before its folders, as in 2021/03/04/flood.html."""
    for text in (PurePath(name).name, name):
        if stated := first_stated(re.sub(r"_|(?<=[a-z])\.?(?=\d{4}-)", "-", text)):
            yield stated[1].written
        yield from re.findall(r"(?<!\d)((?:19|20)\d{6})(?:\d{4}|\d{6})?(?!\d)", text)


def _is_day(text: str) -> bool:
    """What only looks like a date, such as the number of a report, leaves the choice to the next source."""
    with suppress(ValueError):
        return bool((stamp := cell_date(text)) and stamp.year and stamp.day and (stamp.is_unordered or as_iso(stamp)))
    return False
