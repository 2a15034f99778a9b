"""What a planner is told about each excerpt beside its text: its place, its timing, and how its words recur."""

import math
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence, Set
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from .planner import Reading

HASHED_WORDS = 1024

Holders = dict[str, list[int]]  # for each term, the entries that hold it


class Sketch(NamedTuple):
    """An excerpt of an `entry`. `day` counts from any fixed one, and is 0 if unknown; `length` is in words."""

    entry: int
    terms: Set[str]
    length: int
    is_dated: bool = False
    day: float = 0.0


def reading_of(topic: Set[str], sketches: Sequence[Sketch]) -> Reading:
    """`topic` holds the terms of the title."""
    holders: Holders = defaultdict(list)
    for one in sketches:
        for term in one.terms:
            if holders[term][-1:] != [one.entry]:
                holders[term].append(one.entry)
    count, cues = sketches[-1].entry + 1, []
    size = math.log(min(len(sketches), 60) / 15)
    for i, (one, pace) in enumerate(zip(sketches, _pace(sketches), strict=True)):
        place = [one.entry / max(count - 1, 1), 1 / (1 + one.entry), 1 / (count - one.entry)]
        goes_on, on_topic = i > 0 and sketches[i - 1].entry == one.entry, len(topic & one.terms) / (len(topic) + 1)
        cues.append([size, *place, goes_on, *pace, one.is_dated, *_recurrence(one, holders, count), on_topic])
    entries, lengths = torch.tensor([(one.entry, one.length) for one in sketches]).T
    return Reading(torch.tensor(cues), _bags(sketches, holders, count), entries, lengths)


def _pace(sketches: Sequence[Sketch]) -> list[list[float]]:
    """The time to the first and third entries on each side, against the usual gap: a turning point starts a rush."""
    days = [0.0] * (sketches[-1].entry + 1)
    for one in reversed(sketches):
        days[one.entry] = one.day or days[one.entry]
    days[0] = next(filter(None, days), 0.0)
    for i in range(1, len(days)):
        days[i] = max(days[i - 1], days[i])
    gaps = sorted(b - a for a, b in pairwise(days) if b > a)
    usual = gaps[len(gaps) // 2] if gaps else 1.0

    def gap(entry: int, steps: int) -> float:
        if not 0 <= entry + steps < len(days):
            return 0.0
        return min(math.log(abs(days[entry + steps] - days[entry]) / abs(steps) / usual + 0.05), 5) / 3

    return [[gap(one.entry, steps) for steps in (-3, -1, 1, 3)] for one in sketches]


def _recurrence(one: Sketch, holders: Holders, count: int) -> list[float]:
    """The shares of its words that are new, are its own, and recur; and how much later events take up its new words."""
    held = [holders[term] for term in sorted(one.terms)] or [[one.entry]]
    new = [entries for entries in held if entries[0] == one.entry]
    later = [len(entries) - bisect_right(entries, one.entry) for entries in held]
    return [
        len(new) / len(held),
        sum(len(entries) == 1 for entries in held) / len(held),
        4 * sum(math.log(len(entries)) for entries in held) / len(held) / math.log(count + 1),
        math.log1p(sum(math.log(len(entries)) for entries in new) / math.log(count + 1)),
        sum(map(bool, later)) / len(held),
    ]


def _bags(sketches: Sequence[Sketch], holders: Holders, count: int) -> Tensor:
    """Rare words weigh more."""
    bags = torch.zeros(len(sketches), HASHED_WORDS)
    for cells, one in zip(bags.numpy(), sketches, strict=True):
        for term in sorted(one.terms):
            cells[zlib.crc32(term.encode()) % HASHED_WORDS] += math.log((count + 1) / len(holders[term]))
    return torch.nn.functional.normalize(bags, dim=1)
