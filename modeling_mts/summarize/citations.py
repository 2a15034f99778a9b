"""Which excerpts a sentence of a reference summary tells, worked out from the words that they share."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..text.stems import content_stems, stem_of
from ..text.verbs import is_finite
from ..text.words import WORD
from .excerpts import Excerpt

MOST_CITED = 3
# A word weighs 1 if one excerpt holds it, and less the more do. An excerpt that nobody cited must add this much.
LEAST_GAIN = 1.7
TOLD_WORDS = 4


class Citation(NamedTuple):
    """`background` holds the excerpts that lend only a name or a description."""

    told: list[Excerpt]
    background: list[Excerpt]


class Citer:
    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self.excerpts = excerpts
        self.terms = {one: one.stems | content_stems(one.date) for one in excerpts}
        self.holders = Counter(term for terms in self.terms.values() for term in terms)

    def cite(self, sentence: str, events: Collection[int] = (), key: Collection[int] = ()) -> Citation:
        """With `events`, choose among their excerpts, and at least one of each. A `key` event is never background."""
        left, gains = content_stems(sentence), dict[Excerpt, set[str]]()
        free = [one for one in self.excerpts if not events or one.event in events]
        while free and len(gains) < max(MOST_CITED, len(events)) + bool(events):
            best = max(free, key=lambda one: self._weight(self.terms[one] & left))
            free.remove(best)
            is_owed = best.event in events and all(one.event != best.event for one in gains)
            gain = self._weight(self.terms[best] & left)
            if is_owed or gain >= LEAST_GAIN or (gain and not gains):
                gains[best] = self.terms[best] & left
                left = left - self.terms[best]
        told = [one for i, one in enumerate(gains) if not i or one.event in key or _is_told(one, gains[one], sentence)]
        in_order = sorted(gains, key=lambda one: one.number)
        return Citation([one for one in in_order if one in told], [one for one in in_order if one not in told])

    def _weight(self, terms: set[str]) -> float:
        return sum(1 / self.holders[term] for term in sorted(terms))


def _is_told(excerpt: Excerpt, gain: set[str], sentence: str) -> bool:
    """Does the sentence take its date, a figure, a deed or much of its wording from `excerpt`, and not just a name?"""
    ordinary = content_stems(re.sub(r"[A-Z][A-Za-z]*|\d+", " ", excerpt.text))
    deeds = {stem_of(word) for word in WORD.findall(sentence) if is_finite(word)}
    dated = content_stems(excerpt.date) | {term for term in gain if term.isdigit()}
    return bool(gain & (deeds | dated)) or len(ordinary & gain) >= TOLD_WORDS
