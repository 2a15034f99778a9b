"""The plain output formats. Each yields pieces of text as summaries arrive."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING, TypeVar

from ..errors import InputError
from ..hub.finding import model_name
from ..summarize.sentence import as_result
from ..timeline.events import Timeline
from .markdown import bullets

if TYPE_CHECKING:  # `mts events` uses this file, and must not import torch
    from ..summarize.summary import Summary

Item = TypeVar("Item")


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def csv_line(cells: Iterable[object]) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe before it."""
    texts = ["" if cell is None else str(cell) for cell in cells]
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(
        "'" * text.lstrip().startswith(tuple("=+-@＝＋－＠")) + text for text in texts
    )
    return line.getvalue()


def summary_record(summary: "Summary") -> dict[str, object]:
    about = {"id": summary.timeline.id, "title": summary.timeline.title, "model": model_name(summary.model)}
    result = as_result(summary.sentences)
    return {**about, "summary": result["summary_text"], "sentences": result["sentences"]}


def as_json(summaries: Iterable["Summary"]) -> Iterator[str]:
    return (json_line(summary_record(one)) for one in summaries)


def as_csv(summaries: Iterable["Summary"]) -> Iterator[str]:
    for i, one in enumerate(summaries):
        header = "" if i else csv_line(["id", "title", "summary", "rows"])
        yield header + csv_line([one.timeline.id, one.timeline.title, one.text, "; ".join(map(str, one.rows()))])


def as_text(summaries: Iterable["Summary"]) -> Iterator[str]:
    return _under_titles((one.timeline, one.text + "\n") for one in summaries)


def as_markdown(summaries: Iterable["Summary"]) -> Iterator[str]:
    """One timeline with no title needs no heading."""
    for i, (one, is_alone) in enumerate(_whether_alone(iter(summaries))):
        heading = one.timeline.title or (None if is_alone else str(one.timeline.id or i + 1))
        yield "\n" * bool(i) + bullets(heading, one.sentences, one.timeline.events)


def as_timeline(summaries: Iterable["Summary"], shorten: Callable[[list[str]], list[str]] = list) -> Iterator[str]:
    def entries(summary: "Summary") -> str:
        dates = [summary.timeline.events[sentence.told[0]].date for sentence in summary.sentences]
        texts = zip(dates, shorten([sentence.body for sentence in summary.sentences]), strict=True)
        return "".join(
            _entry(date, " ".join(text for _, text in same)) for date, same in groupby(texts, lambda pair: pair[0])
        )

    return _under_titles((one.timeline, entries(one)) for one in summaries)


def events_as_text(timelines: Iterable[Timeline]) -> Iterator[str]:
    return _under_titles((one, "".join(_entry(event.date, event.text) for event in one.events)) for one in timelines)


def _entry(date: str | None, text: str) -> str:
    return f"{date.replace('T', ' ') if date else 'undated'}  {text}\n"


def _under_titles(parts: Iterator[tuple[Timeline, str]]) -> Iterator[str]:
    """One timeline needs no heading."""
    for i, ((timeline, text), is_alone) in enumerate(_whether_alone(parts)):
        yield text if is_alone else "\n" * bool(i) + f"# {timeline.title or timeline.id or i + 1}\n{text}"


def _whether_alone(items: Iterator[Item]) -> Iterator[tuple[Item, bool]]:
    """If the second is bad, the first still comes before its error."""
    first = list(islice(items, 1))
    try:
        first += islice(items, 1)
    except InputError:
        yield first[0], False
        raise
    yield from ((one, len(first) == 1) for one in chain(first, items))
