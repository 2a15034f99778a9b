"""Text with one event a line: plain lines, logs, Markdown lists and tilse's format."""

import re
import warnings
from collections.abc import Sequence

from .entries import Draft, Entry, clean, leading_date, whole_date
from .options import Layout
from .prose import looks_like_prose, prose_entries

BULLET = re.compile(
    r"\s*(?:[-*+•·‣◦–]\s+(?:\[[ xX]\]\s+)?|\d{1,3}[.)]\s+(?!\d\d?\.\s?\d{4}|[A-Za-z]{3,9}\.? \d{4}\s*[:–—-])|\d{1,3}、)"
)
HEADING = re.compile(r"#{1,6}\s+")
RULE = re.compile(r"\s*(?:[-=*_]\s?){3,}\s*")
TILSE_RULE = "-" * 32
MARKUP = re.compile(
    r"\*\*(.{1,300}?)\*\*|(?<![\w*])[*_](\w[^*_]{0,300}?)[*_](?![\w*])|\[([^\][]{1,300})\]\([^()\s]{1,500}\)"
)
YEAR_LABEL = re.compile(r"^([12]\d{3}) (?=[A-Z])")
SAMPLED_LINES = 200


def read_lines(lines: Sequence[str], layout: Layout | None) -> Draft:
    if layout != "prose" and sum(map(bool, map(YEAR_LABEL.match, lines))) > max(1, 0.7 * sum(map(bool, lines))):
        lines = [YEAR_LABEL.sub(r"\1\t", line) for line in lines]  # one such line could be "1998 World Cup began"
    if layout == "prose" or (layout is None and not _is_list(lines) and looks_like_prose(lines)):
        first = next(i for i, line in enumerate(lines) if line.strip())
        titled = _is_title(lines[first]) and any(lines[first + 2 :]) and not lines[first + 1].strip()
        body = [""] * (first + 1) + list(lines[first + 1 :]) if titled else lines
        return Draft(list(prose_entries(body)), title=clean(HEADING.sub("", lines[first])) if titled else None)
    reader = _ListReader(tilse=any(line.strip() == TILSE_RULE for line in lines), labelled=_is_list(lines))
    for row, line in enumerate(lines, 1):
        reader.read(row, line)
    reader.close_heading()
    return reader.draft


def _is_list(lines: Sequence[str]) -> bool:
    filled = [line for line in lines[:SAMPLED_LINES] if line.strip() and not line[0].isspace()] or lines[:SAMPLED_LINES]
    marked = sum(bool(BULLET.match(line) or leading_date(line.strip()) or _date_line(line)) for line in filled)
    return marked * 2 >= len(filled) or sum(map(bool, map(_date_line, filled))) > 1


def _is_title(line: str) -> bool:
    return bool(HEADING.match(line)) or (len(line) < 80 and not re.search(r"[.!?。！？]\s*$", line))


def _plain(text: str) -> str:
    return MARKUP.sub(lambda found: found[1] or found[2] or found[3], text)


def _date_line(line: str) -> str:
    text = clean(_plain(BULLET.sub("", HEADING.sub("", line[:100]), 1) if line[:1] in "#-*" else line[:100])).rstrip(
        ":："
    )
    return text if whole_date(text) else ""


class _ListReader:
    def __init__(self, tilse: bool, labelled: bool) -> None:
        self.draft, self.tilse, self.labelled = Draft([]), tilse, labelled
        self.heading, self.heading_row, self.indent = "", 0, 0

    def read(self, row: int, line: str) -> None:
        if not line.strip() or RULE.fullmatch(line):
            return
        entries = self.draft.entries
        if date := _date_line(line):
            self.close_heading()
            self.heading, self.heading_row = date, row
        elif self.tilse and entries and entries[-1].row > self.heading_row > 0:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {line}")
        elif self.tilse and self.heading:
            entries.append(Entry(row, line, cell=self.heading))
        else:
            self._read_item(row, line)

    def close_heading(self) -> None:
        if self.heading and not (self.draft.entries and self.draft.entries[-1].row > self.heading_row):
            warnings.warn(f"row {self.heading_row}: {self.heading!r} has no text under it", stacklevel=2)

    def _read_item(self, row: int, line: str) -> None:
        entries, bullet, heading = self.draft.entries, BULLET.match(line), HEADING.match(line)
        marker = bullet or heading
        text = _plain(line[marker.end() :]) if marker else _plain(line) if line.startswith("**") else line
        unlabelled, indent = not bullet and not leading_date(text.strip()), len(line) - len(line.lstrip())
        opening = not entries and not self.heading and self.labelled and _is_title(line)
        if unlabelled and (heading or opening):
            if self.draft.title is None and not entries:
                self.draft.title = clean(text)
            else:
                warnings.warn(f"row {row}: the heading {clean(text)[:60]!r} is not read as an event", stacklevel=2)
        elif unlabelled and indent > self.indent and entries and entries[-1].row > self.heading_row:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {text}")
        else:
            entries.append(Entry(row, text, heading=self.heading))
            self.indent = indent
