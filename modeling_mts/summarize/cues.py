"""What the planner is told about each excerpt beside its text: its place, its timing, and how its words recur."""

import math
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor

from ..mts.planner import Reading
from ..text.lemmas import content_lemmas
from ..text.stated_dates import stated_dates
from .excerpts import Excerpt

HASHED_WORDS = 1024

Holders = dict[str, list[int]]  # for each lemma, the events that hold it


def reading_of(title: str, excerpts: Sequence[Excerpt]) -> Reading:
    holders: Holders = defaultdict(list)
    for one in excerpts:
        for term in one.lemmas:
            if holders[term][-1:] != [one.event]:
                holders[term].append(one.event)
    count, topic = excerpts[-1].event + 1, content_lemmas(title)
    cues = [
        [*_place(one, excerpts), *pace, *_recurrence(one, holders, count), len(topic & one.lemmas) / (len(topic) + 1)]
        for one, pace in zip(excerpts, _pace(excerpts), strict=True)
    ]
    entries = torch.tensor([one.event for one in excerpts])
    return Reading([one.text for one in excerpts], torch.tensor(cues), _bags(excerpts, holders, count), entries)


def _place(one: Excerpt, excerpts: Sequence[Excerpt]) -> list[float]:
    last = excerpts[-1].event
    size = math.log(min(len(excerpts), 60) / 15)
    return [size, one.event / max(last, 1), 1 / (1 + one.event), 1 / (1 + last - one.event), float(one.offset > 0)]


def _pace(excerpts: Sequence[Excerpt]) -> list[list[float]]:
    """The time to the first and third entries on each side, against the usual gap: a turning point starts a rush."""
    days = [0.0] * (excerpts[-1].event + 1)
    for one in reversed(excerpts):
        days[one.event] = _in_days(one.date or one.text) or days[one.event]
    days[0] = next(filter(None, days), 0.0)
    for i in range(1, len(days)):
        days[i] = max(days[i - 1], days[i])
    gaps = sorted(b - a for a, b in pairwise(days) if b > a)
    usual = gaps[len(gaps) // 2] if gaps else 1.0

    def gap(event: int, steps: int) -> float:
        if not 0 <= event + steps < len(days):
            return 0.0
        return min(math.log(abs(days[event + steps] - days[event]) / abs(steps) / usual + 0.05), 5) / 3

    return [[*(gap(one.event, steps) for steps in (-3, -1, 1, 3)), float(bool(one.date))] for one in excerpts]


def _in_days(text: str) -> float:
    dates = stated_dates(text)
    day = next((365 * one.year + 30.4 * (one.month or 1) + (one.day or 1) for one in dates if one.year), 0)
    return day + next((one.clock[0] / 24 + one.clock[1] / 1440 for one in dates if one.clock and day), 0)


def _recurrence(one: Excerpt, holders: Holders, count: int) -> list[float]:
    """The shares of its words that are new, are its own, and recur; and how much later events take up its new words."""
    held = [holders[term] for term in sorted(one.lemmas)] or [[one.event]]
    new = [events for events in held if events[0] == one.event]
    later = [len(events) - bisect_right(events, one.event) for events in held]
    return [
        len(new) / len(held),
        sum(len(events) == 1 for events in held) / len(held),
        4 * sum(math.log(len(events)) for events in held) / len(held) / math.log(count + 1),
        math.log1p(sum(math.log(len(events)) for events in new) / math.log(count + 1)),
        sum(map(bool, later)) / len(held),
    ]


def _bags(excerpts: Sequence[Excerpt], holders: Holders, count: int) -> Tensor:
    """Rare words weigh more."""
    bags = torch.zeros(len(excerpts), HASHED_WORDS)
    cells = bags.numpy()
    for one in excerpts:
        for term in sorted(one.lemmas):
            cells[one.number, zlib.crc32(term.encode()) % HASHED_WORDS] += math.log((count + 1) / len(holders[term]))
    return torch.nn.functional.normalize(bags, dim=1)
