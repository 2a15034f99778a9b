"""Which column of a table holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...errors import InputError
from ..options import ReadOptions
from . import names
from .cells import SAMPLED_CELLS, holds_dates

MOST_DETAILS = 6  # past this, only those with the usual names are told
NO_WORDS = re.compile(r"[\W\d]*|(?i:true|false)|\S*(?://|www\.)\S*|[\w./-]+\.(?:png|jpe?g|gif|svg)|#?[\da-f-]{16,}")


@dataclass
class Columns:
    """Positions. A table has either a `date`, perhaps under a `year`, or else `year`, `month` and `day`."""

    date: int | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None
    time: int | None = None
    group: int | None = None
    title: int | None = None
    summary: int | None = None
    text: list[int] = field(default_factory=list)  # joined as sentences
    details: list[int] = field(default_factory=list)  # told by name, in brackets

    def used(self) -> set[int | None]:
        dates = (self.date, self.year, self.month, self.day, self.time)
        return {*dates, self.group, self.title, self.summary, *self.text, *self.details}


class Table:
    """A header, and the cells of each column."""

    def __init__(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.header, self.names = header, [names.simple_name(name) for name in header]
        self.cells = list(zip(*rows, strict=True))

    def named(self, usual: Sequence[str]) -> list[int]:
        return [self.names.index(name) for name in usual if name in self.names]

    def find(self, usual: Sequence[str], asked: str | None = None) -> int | None:
        if asked is None:
            return next(iter(self.named(usual)), None)
        if names.simple_name(asked) not in self.names:
            raise InputError(f"there is no column {asked!r}; the columns are {', '.join(filter(None, self.header))}")
        return self.header.index(asked) if asked in self.header else self.names.index(names.simple_name(asked))

    def has_words(self, column: int) -> bool:
        filled = [cell.strip()[:200] for cell in self.cells[column] if cell.strip()][:SAMPLED_CELLS]
        return not all(map(NO_WORDS.fullmatch, filled)) and not holds_dates(filled)

    def size(self, column: int) -> int:
        return sum(map(len, self.cells[column]))


def choose_columns(table: Table, options: ReadOptions) -> Columns:
    """Go by the options, then by the usual names, then by what the cells hold."""
    columns = Columns(group=table.find(names.GROUPS, options.group_by))
    asked_text = table.find([], options.text_column)
    _choose_dates(table, columns, options.date_column, asked_text)
    if (summary := table.find(names.SUMMARIES, options.summary_column)) != asked_text:
        columns.summary = summary
    if (title := table.find(names.TITLES)) not in (None, asked_text) and _is_title(table, title, columns.group):
        columns.title = title
    if asked_text is None:
        _choose_text(table, columns, options)
    else:
        columns.text = [asked_text]
    return columns


def _choose_dates(table: Table, columns: Columns, asked: str | None, text: int | None) -> None:
    date = table.find([], asked) if asked else _date_column(table, {columns.group, text})
    year, month, day, time = map(table.find, (names.YEARS, names.MONTHS, names.DAYS, names.TIMES))
    in_parts = month is not None and (year, day) != (None, None) and not any(map(_has_year, table.cells[month]))
    if in_parts and (date in (year, month, day, time) or not any(map(_has_year, table.cells[date or 0]))):
        day = date if day is None and date not in (year, month, time) else day
        columns.year, columns.month, columns.day = year, month, day
    elif date is not None:
        columns.date, columns.year = date, year if year != date else None
    columns.time = time if time not in (date, text) or columns.month is not None else None


def _date_column(table: Table, taken: set[int | None]) -> int | None:
    named = [i for i in table.named(names.DATES) if i not in taken]
    if named and table.names[named[0]] == "date":
        return named[0]
    others = [i for i, name in enumerate(table.header) if i not in taken and not names.MACHINERY.search(name)]
    dated = [i for i in dict.fromkeys([*named, *others]) if holds_dates(table.cells[i])]
    finer = [i for i in dated if i in named and any(map(_has_year, table.cells[i])) and table.names[i] != "year"]
    return next(iter(finer + dated + [i for i in named if table.names[i] != "from"]), None)


def _has_year(cell: str) -> bool:
    return re.search(r"\d{4}", cell) is not None


def _is_title(table: Table, column: int | None, group: int | None) -> bool:
    """A title is the same throughout a timeline; that of a lone row is its headline."""
    cells = table.cells[column or 0]
    keys = table.cells[group] if group is not None else [""] * len(cells)
    pairs = {(key, cell) for key, cell in zip(keys, cells, strict=True) if cell}
    return len(pairs) == len({key for key, _ in pairs}) and (len(cells) > 1 or group is not None)


def _choose_text(table: Table, columns: Columns, options: ReadOptions) -> None:
    used = columns.used()
    if columns.summary is not None and not options.summary_column and columns.group is None:
        summaries = table.cells[columns.summary]  # one for each event is a headline, and no reference
        used -= {columns.summary} if all(summaries) and len(set(summaries)) == len(summaries) > 1 else set()
    free = [i for i, name in enumerate(table.names) if i not in used and name not in names.OUR_OWN and table.size(i)]
    columns.text = _main_text(table, free) or [i for i in (columns.summary, columns.title) if i is not None][:1]
    if not columns.text:
        raise InputError("there is no column with the events' text")
    columns.summary = None if columns.text == [columns.summary] else columns.summary
    columns.title = None if columns.text == [columns.title] else columns.title
    rest = [i for i in free if i not in columns.text and not names.MACHINERY.search(table.header[i])]
    told = [i for i in rest if table.names[i] in (*names.ENDS, *names.VERSIONS) or table.has_words(i)]
    columns.details = [i for i in told if len(told) <= MOST_DETAILS or table.names[i] in names.DETAILS]


def _main_text(table: Table, free: Sequence[int]) -> list[int]:
    """The headline, the body, then notes. Where no name says which, the longest column is the body."""
    body = [i for i in table.named(["summary", *names.TEXTS]) if i in free]
    headlines = [i for i in table.named(names.HEADLINES) if i in free and not (body and _names_people(table, i))]
    notes = [i for i in table.named(names.NOTES) if i in free]
    if headlines or body:
        return headlines + body + notes
    others = [i for i in free if i not in notes and table.names[i] not in names.DETAILS]
    worded = [i for i in others if table.has_words(i) and not names.MACHINERY.search(table.header[i])]
    unnamed = [i for i in worded if not table.header[i]]
    longest = sorted(worded or ([] if notes else free), key=table.size)[-1:]
    return (unnamed if set(longest) <= set(unnamed) else longest) + notes


def _names_people(table: Table, column: int) -> bool:
    return table.names[column] == "name" and len(set(table.cells[column])) < len(table.cells[column])
