"""Telling a text file's format from its name and its first lines."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from ..entries import Draft
from ..limits import check_one_timeline
from ..options import ReadOptions
from ..reading import Reading
from .calendars import is_calendar, read_calendar
from .chat_paste import is_chat_paste, read_chat_paste
from .delimited import find_delimiter, read_delimited
from .git_log import is_git_log, read_git_log
from .html import is_html, read_html
from .lines import read_lines
from .markdown import is_markdown, read_markdown
from .markwhen import is_markwhen, read_markwhen
from .mermaid import is_mermaid, read_mermaid
from .syslog import is_syslog, read_syslog
from .tilse import is_tilse, read_tilse
from .values import read_yaml
from .whatsapp import is_whatsapp, read_whatsapp
from .yaml_text import is_yaml


class Format(NamedTuple):
    read: Callable[[Sequence[str], Reading], list[Draft]]
    looks_like: Callable[[Sequence[str]], bool] = bool
    suffixes: Collection[str] = ()
    is_mostly_events: bool = True  # so that its length alone can show that it is past the limit


MARKDOWN = Format(read_markdown, is_markdown, {".md", ".markdown", ".mdx"})
FORMATS = [  # by content, the first that fits
    Format(read_calendar, is_calendar, {".ics", ".ical"}, is_mostly_events=False),
    Format(read_html, is_html, {".html", ".htm", ".xhtml"}, is_mostly_events=False),
    Format(read_git_log, is_git_log, is_mostly_events=False),
    Format(read_mermaid, is_mermaid, {".mmd", ".mermaid"}),
    Format(read_yaml, is_yaml, {".yml", ".yaml"}),
    Format(read_markwhen, is_markwhen, {".mw", ".markwhen"}),
    Format(read_syslog, is_syslog),
    Format(read_whatsapp, is_whatsapp),
    Format(read_chat_paste, is_chat_paste),
    Format(read_tilse, is_tilse),
    MARKDOWN,
]


def read_any_text(lines: Sequence[str], reading: Reading, suffixes: Collection[str]) -> list[Draft]:
    lines = [line.replace("\xa0", " ") for line in lines]  # as in text copied from a page
    chosen = _format(lines, reading.options, set(suffixes))
    if chosen.is_mostly_events:
        check_one_timeline(lines)
    return chosen.read(lines, reading)


def _format(lines: Sequence[str], options: ReadOptions, suffixes: set[str]) -> Format:
    if options.layout in ("lines", "prose"):
        return Format(read_tilse if options.layout == "lines" and is_tilse(lines) else read_lines)
    is_table = bool(suffixes & {".csv", ".tsv"})
    named = next((one for one in FORMATS if suffixes & set(one.suffixes)), None)
    found = named or (None if is_table else next((one for one in FORMATS if one.looks_like(lines)), None))
    if found and (found is not MARKDOWN or named):
        return found
    is_table |= bool(options.date_column or options.text_column or options.group_by or options.layout)
    delimiter = find_delimiter(lines, options, is_table and not found)
    if delimiter and not (found and delimiter == "|"):
        return Format(partial(read_delimited, delimiter=delimiter), is_mostly_events=False)
    return found if found and ".log" not in suffixes else Format(read_lines)
