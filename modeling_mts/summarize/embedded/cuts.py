"""From the places where a sentence may be cut to its shortened forms. The rule on qualifiers is enforced here."""

import re
from typing import NamedTuple

from ...text.qualifiers import is_qualified
from ...text.sentences import is_balanced

Span = tuple[int, int]
MOST_ENDS = 6


class Cuts(NamedTuple):
    """Where a sentence may start and end, and the asides that may go from between."""

    starts: list[int]
    asides: list[Span]
    ends: list[int]


def shortened_forms(sentence: str, cuts: Cuts) -> list[list[Span]]:
    """Return the spans that each form keeps. No form drops a negation or a hedge, or half of a quotation."""

    def can_go(start: int, end: int) -> bool:
        return not is_qualified(sentence[start:end]) and is_balanced(sentence[start:end])

    first = cuts.starts[0]  # past a connective, which pointed at a sentence that the summary may not hold
    starts = [start for start in cuts.starts if can_go(first, start)]
    ends = [*[end for end in cuts.ends if can_go(end, len(sentence))][:MOST_ENDS], len(sentence)]
    asides = [(a, b) for a, b in cuts.asides if can_go(a, b) and is_balanced(sentence[:a])]
    brackets = [(a, b) for a, b in asides if not re.match(", (?!however)", sentence[a:b])]
    choices = [asides] if brackets == asides else [asides, brackets]
    return [_without(start, end, dropped) for start in starts for end in ends for dropped in choices if start < end]


def _without(start: int, end: int, dropped: list[Span]) -> list[Span]:
    kept = []
    for a, b in dropped:
        if start <= a and b <= end:
            kept.append((start, a))
            start = b
    return [(a, b) for a, b in [*kept, (start, end)] if a < b]
