"""Events and timelines, and putting them in order."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import TypedDict

MAX_EVENTS = 10_000
MAX_EVENT_CHARACTERS = 20_000
MAX_TIMELINE_CHARACTERS = 1_500_000


@dataclass(frozen=True)
class Event:
    """`date` is ISO 8601 at its own precision, from a year to a second; `row` is the place in the file, from 1."""

    date: str | None
    text: str
    row: int


class CitingSentence(TypedDict):
    text: str
    events: list[int]


class SummaryLabel(TypedDict):
    """A reference summary that cites its events, and for each key fact the events that state it."""

    sentences: list[CitingSentence]
    key: list[list[int]]


@dataclass(frozen=True)
class Timeline:
    """Events in time order, with a reference `summary` if the file has one. A `label`'s numbers index `events`."""

    id: str | int | None
    title: str | None
    events: list[Event]
    summary: str | None = None
    label: SummaryLabel | None = None

    def to_dict(self) -> dict[str, object]:
        return {"id": self.id, "title": self.title, "events": [asdict(event) for event in self.events]}


def start_of(date: str) -> datetime:
    return datetime.fromisoformat(date + "-01-01"[len(date) - 4 :] if len(date) < 10 else date)


def in_time_order(events: Sequence[Event]) -> list[Event]:
    """Sort. Ties keep their order, reversed if the file runs newest first; an undated event follows its predecessor."""
    blocks: list[list[Event]] = [[]]
    for event in events:
        if event.date:
            blocks.append([])
        blocks[-1].append(event)
    dates = [block[0].date or "" for block in blocks[1:]]
    keys = _sort_keys(dates)
    order = list(range(len(dates)))
    rising = [keys[i] < keys[j] for i, j in pairwise(order) if keys[i] != keys[j] and not _overlap(dates[i], dates[j])]
    if rising.count(False) > 2 * rising.count(True):
        order.reverse()
    for before, after in pairwise(order):
        if _holds(dates[after], dates[before]):  # "1998" after "1998-03" is a tie, not a step back
            keys[after] = keys[before]
    return blocks[0] + [event for i in sorted(order, key=keys.__getitem__) for event in blocks[i + 1]]


def _sort_keys(dates: Sequence[str]) -> list[tuple[int, timedelta]]:
    """A negative year, which `datetime` cannot hold, comes before all others."""
    origin = datetime(2000, 1, 1, tzinfo=UTC)
    starts = [None if date.startswith("-") else start_of(date) for date in dates]
    zone = next((start.tzinfo for start in starts if start and start.tzinfo), UTC)  # for the dates that name none
    return [
        (0, start.replace(tzinfo=start.tzinfo or zone) - origin) if start else (int(date), timedelta())
        for date, start in zip(dates, starts, strict=True)
    ]


def _overlap(one: str, other: str) -> bool:
    return _holds(one, other) or _holds(other, one)


def _holds(outer: str, inner: str) -> bool:
    return inner.startswith(outer) and not inner[len(outer) :][:1].isdigit()
