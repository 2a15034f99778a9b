"""A user's say in what a summary covers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import InputError
from ..text.tidy import tidy
from ..timeline.events import Timeline
from .period import within
from .wishes import Wishes

Choice = str | int  # words that events hold, or an event's number
QUOTES = str.maketrans("‘’“”", "''\"\"")


class Steered(NamedTuple):
    """`timeline` holds only the events that may be told, whose places in the whole one are `numbers`."""

    timeline: Timeline
    numbers: list[int]
    wishes: Wishes


@dataclass(frozen=True)
class Steering:
    """`since` and `until` are dates, or anything that prints as one."""

    since: object = None
    until: object = None
    focus: str | None = None
    keep: Choice | Sequence[Choice] | None = None
    drop: Choice | Sequence[Choice] | None = None

    def apply(self, timeline: Timeline) -> Steered:
        if not isinstance(self.focus or "", str):
            raise InputError("focus: expected text")
        kept, dropped = _chosen("keep", self.keep, timeline), _chosen("drop", self.drop, timeline)
        numbers = [number for number in within(timeline.events, self.since, self.until) if number not in dropped]
        if not numbers:
            raise InputError("drop leaves no event to tell")
        if both := kept.keys() & dropped.keys():
            raise InputError(f"row {timeline.events[min(both)].row} is both kept and dropped")
        places = {number: place for place, number in enumerate(numbers)}
        if outside := set(kept.values()) - {kept[number] for number in kept if number in places}:
            raise InputError(f"keep: {min(map(repr, outside))} matches no event between since and until")
        words = {places[i]: choice if isinstance(choice, str) else "" for i, choice in kept.items() if i in places}
        part = replace(timeline, events=[timeline.events[number] for number in numbers])
        return Steered(part, numbers, Wishes(words, (self.focus or "").strip()))


def _chosen(name: str, choices: Choice | Sequence[Choice] | None, timeline: Timeline) -> dict[int, Choice]:
    """Each event that a choice matches. Words match in any case, and "crash" matches "crashed"."""
    listed = [] if choices is None else list(choices) if isinstance(choices, list | tuple | set) else [choices]
    texts = [_plain(event.text) for event in timeline.events] if listed else []
    found: dict[int, Choice] = {}
    for choice in listed:
        if isinstance(choice, int) and 0 <= choice < len(texts):
            found[choice] = choice
        elif isinstance(choice, str) and (words := _plain(choice)):
            pattern = re.compile("(?<![a-z0-9])" * words[0].isascii() * words[0].isalnum() + re.escape(words))
            if not (holders := [number for number, text in enumerate(texts) if pattern.search(text)]):
                raise InputError(f"{name}: no event holds {choice!r}")
            found |= dict.fromkeys(holders, choice)
        else:
            raise InputError(f"{name}: {choice!r} is neither some words nor the number of an event")
    return found


def _plain(text: str) -> str:
    return " ".join(tidy(text).translate(QUOTES).casefold().split())
