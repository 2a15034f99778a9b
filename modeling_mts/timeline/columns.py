"""Which column of a table holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from .entries import whole_date
from .options import ReadOptions

DATE_NAMES = (
    "date datetime timestamp when eventdate startdate start dates ts createdat created occurredat eventtime "
    "day year time datum fecha 日期 时间 時間 年份 年"
).split()
TEXT_NAMES = (
    "text event description eventdescription message msg what whathappened details detail note notes content body "
    "entry milestone activity action comment events sentence 事件 内容 內容 描述 事项 事項 说明"
).split()
LAST_RESORT_TEXT_NAMES = "summary headline title name subject 标题 標題".split()
SUMMARY_NAMES = "summary reference 摘要".split()
GROUP_NAMES = "timeline timelineid".split()


def simple_name(cell: str) -> str:
    """ " Event_Date (UTC)" and "event date" are the same name."""
    return re.sub(r"\(.*\)|[\W_]", "", cell.lower())


def is_header(cells: Sequence[str], options: ReadOptions) -> bool:
    names = {simple_name(cell) for cell in cells if len(cell) < 100}
    if asked := [name for name in (options.text_column, options.date_column) if name]:
        return simple_name(asked[0]) in names
    texts, dates = names & {*TEXT_NAMES, *LAST_RESORT_TEXT_NAMES}, names & {*DATE_NAMES}
    return bool(texts or dates) and not any(whole_date(cell.strip()) for cell in cells if len(cell) < 100)


@dataclass
class Columns:
    text: int
    date: list[int]  # joined, for a year, month and day or a date and a time in columns of their own
    group: int | None
    title: int | None
    summary: int | None

    def used(self) -> set[int | None]:
        return {self.text, *self.date, self.group, self.title, self.summary}


def choose_columns(header: Sequence[str], rows: Sequence[Sequence[str]], options: ReadOptions) -> Columns:
    """Go by the options, then by the usual names, then by what the cells hold. `rows` are as wide as `header`."""
    names = [simple_name(name) for name in header]

    def find(usual: Sequence[str], asked: str | None = None) -> int | None:
        if asked is None:
            return next((names.index(name) for name in usual if name in names), None)
        if simple_name(asked) not in names:
            raise InputError(f"there is no column {asked!r}; the columns are {', '.join(filter(None, header))}")
        return header.index(asked) if asked in header else names.index(simple_name(asked))

    date, group = find(DATE_NAMES, options.date_column), find(GROUP_NAMES, options.group_by)
    if date is None:
        date = next((i for i in range(len(header)) if i != group and holds_dates([row[i] for row in rows])), None)
    summary, text = find([], options.summary_column), find([], options.text_column)
    if text is None:
        free = [i for i in range(len(header)) if i not in (date, group, summary)]
        named = [i for i in free if names[i] in TEXT_NAMES] or [i for i in free if names[i] in LAST_RESORT_TEXT_NAMES]
        if not named and len([i for i in free if any(" " in row[i].strip() for row in rows)]) > 1:
            raise InputError(
                f"cannot tell which of the columns {', '.join(header)} holds the events: pass --text-column"
            )
        if not free:
            raise InputError("there is no column with the events' text")
        text = max(named or free, key=lambda i: sum(len(row[i]) for row in rows))
    if summary is None and find(SUMMARY_NAMES) != text:
        summary = find(SUMMARY_NAMES)
    title = find(["title", "标题", "標題"])
    if title == text or (title is not None and not _is_constant(rows, title, group)):
        title = None
    parts = [] if date is None else [date]
    if date is not None and names[date] in ("day", "year", "年") and find(["month", "月"]) is not None:
        parts = [i for i in (find(["year", "年"]), find(["month", "月"]), find(["day", "日"])) if i is not None]
    if parts and (time := find(["time", "时间", "時間"])) is not None and time not in parts:
        parts.append(time)
    return Columns(text, parts, group, title, summary)


def holds_dates(cells: Sequence[str]) -> bool:
    filled = [cell.strip() for cell in cells[:100] if cell.strip()]
    dates = [
        cell for cell in filled if len(cell) < 100 and whole_date(cell) and not re.fullmatch(r"\d{3}|[3-9]\d{3}", cell)
    ]
    return len(dates) * 2 >= len(filled) > 0


def _is_constant(rows: Sequence[Sequence[str]], column: int, group: int | None) -> bool:
    pairs = {(group is not None and row[group], row[column]) for row in rows if row[column]}
    return len(pairs) == len({key for key, _ in pairs})
