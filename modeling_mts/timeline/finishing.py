"""The one place where drafts become timelines: limits, dates and order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from .dates.parser import DateParser
from .dates.stamps import Stamp
from .dating import Dater, unreadable
from .entries import Draft
from .events import MAX_EVENT_CHARACTERS, MAX_TIMELINE_CHARACTERS, Event, Timeline, in_time_order
from .limits import check_events
from .placing import Placed, place
from .reading import Reading
from .summary_label import renumbered

Outcome = Timeline | InputError  # a bad timeline does not hide its neighbours


def finish(drafts: Sequence[Draft], reading: Reading, parser: DateParser | None = None) -> list[Outcome]:
    """Date and sort drafts that come from one file, so that any of its dates can settle day against month."""
    parser = parser or DateParser(reading.options)
    faults = [draft.fault or _size_fault(draft, reading) for draft in drafts]
    places = [[] if fault else list(map(place, draft.entries)) for draft, fault in zip(drafts, faults, strict=True)]
    stamps = [_stamps(draft, placed) if placed else [] for draft, placed in zip(drafts, places, strict=True)]
    if not any(stamps) and places[0]:
        _refuse_unknown_dates(drafts[0], places[0])
    parser.learn([stamp for some in stamps for stamp in some])
    outcomes: list[Outcome] = []
    for draft, fault, placed, some in zip(drafts, faults, places, stamps, strict=True):
        try:
            outcome = fault or _timeline(draft, placed, Dater(some, draft.context, parser, reading), reading)
        except InputError as error:
            outcome = error
        is_named = draft.place and isinstance(outcome, InputError)
        outcomes.append(InputError(f"{draft.place}: {outcome}") if is_named else outcome)
    if any(isinstance(outcome, Timeline) for outcome in outcomes):
        reading.report()
    return outcomes


def _timeline(draft: Draft, places: Sequence[Placed], dater: Dater, reading: Reading) -> Timeline:
    events = list(map(_as_shown, in_time_order(list(map(dater.event, draft.entries, places)))))
    label = renumbered(draft.label, events) if draft.label else None
    return Timeline(draft.id, reading.options.title or draft.title or None, events, draft.summary, label)


def _size_fault(draft: Draft, reading: Reading) -> InputError | None:
    try:
        _check_size(draft, reading)
    except InputError as error:
        return error
    return None


def _check_size(draft: Draft, reading: Reading) -> None:
    if not draft.entries:
        raise InputError("; ".join(filter(None, ["the timeline has no events", reading.notice()])))
    check_events(len(draft.entries))
    if sum(len(entry.lead) + len(entry.text) for entry in draft.entries) > MAX_TIMELINE_CHARACTERS:
        raise InputError(f"the timeline has more than {MAX_TIMELINE_CHARACTERS:,} characters, the limit: split it")
    for entry in draft.entries:
        if len(entry.lead) + len(entry.text) + len(entry.cell) > MAX_EVENT_CHARACTERS:
            raise InputError(f"row {entry.row}: an event has more than {MAX_EVENT_CHARACTERS:,} characters, the limit")


def _stamps(draft: Draft, places: Sequence[Placed]) -> list[Stamp]:
    """Every date of a draft, once, in the order of the file."""
    stamps: list[Stamp] = []
    seen: set[int] = set()
    for entry, placed in zip(draft.entries, places, strict=True):
        stamps += filter(None, [*(one for one in entry.above if id(one) not in seen), placed.stamp])
        seen.update(map(id, entry.above))
    return stamps


def _refuse_unknown_dates(draft: Draft, places: Sequence[Placed]) -> None:
    """If no date at all can be read, the fault is the column's and not a cell's. "Day 1" is no attempt at a date."""
    for entry, placed in zip(draft.entries, places, strict=True):
        if re.search(r"\d{4}", placed.label):
            raise InputError(f"row {entry.row}: {unreadable(placed.label)}, nor any other date")


def _as_shown(event: Event) -> Event:
    if event.date and (event.date.startswith("-") or "." in event.date):
        return replace(event, date=None if event.date.startswith("-") else re.sub(r"\.\d+", "", event.date))
    return event
