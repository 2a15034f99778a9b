"""The safe mode under a cap in bytes: of all safe ways to fill it, the one whose words are worth most."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...text.verbs import AUXILIARIES
from ..cutting.endings import LIMITS, closing_source
from ..cutting.outline import JOINTS, MARKS, NEVER_LAST, Outline
from .jumps import safe_jumps
from .style import headline_deletions, outline_of, with_short_forms
from .worth import word_worth

ELLIPSIS = "…"
# What a cut costs the reader, in words of the editor's headline.
CUT, MID_PHRASE, MID_HEADLINE, MID_BOTH, MID_QUOTATION, NO_VERB = 0.05, 0.2, 0.2, 1.0, 1.0, 0.8
INNER_SOURCE = re.compile(r"(?i)\baccording to\b|\b(?:sa(?:id|ys?)|report(?:s|ed)|claim(?:s|ed))(?=[,;] )")
FIGURE = re.compile(
    r"\d|^(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+illion|half|dozen|hundred"
    r"|thousand|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|percent|cent|least)s?$"
)


class Step(NamedTuple):
    to: int
    text: str
    price: float


def filled(sentence: str, most_bytes: int, weights: Mapping[str, float]) -> str:
    """Exact, by dynamic programming over words and bytes. Empty if nothing safe fits."""
    outline = outline_of(with_short_forms(sentence) if len(sentence.encode()) > most_bytes else sentence)
    worths = [0, *(word_worth(outline, i, weights) for i in range(1, outline.end)), 0]
    limiting = _limiting(outline)
    reached: list[list[tuple[int, float, str]]] = [[(-1, 0, "")], *([] for _ in range(outline.end))]  # no first space
    for a, jumps in enumerate(safe_jumps(outline, headline_deletions)):
        steps, least = list(_steps(outline, a, jumps, limiting)), math.inf
        for size, loss, text in sorted(reached[a]):
            if loss < least:  # or else a shorter start is as good
                least = loss
                for step in steps:
                    if (longer := size + len(step.text.encode())) <= most_bytes:
                        reached[step.to].append((longer, loss + step.price - worths[step.to], text + step.text))
    return min(((loss, text.strip()) for _, loss, text in reached[-1]), default=(0, ""))[1]


def _steps(outline: Outline, a: int, jumps: list[int], limiting: set[int]) -> Iterator[Step]:
    """What may follow word a: a safe jump, or a cut that shows and goes on at the main verb, a limit or the end."""
    end, verb = outline.end, outline.verb - outline.qualifies[outline.verb - 1]  # "reportedly died"
    ends_phrase = outline.lower[a + 1] in JOINTS or a + 1 in outline.times or a + 1 == verb
    limit = min((b for b in limiting if b > a), default=end)
    is_whole = ends_phrase and not any(outline.qualifies[a:end]) and AUXILIARIES.isdisjoint(outline.lower[a:end])
    may_stop = a + 1 == end or (is_whole and limit == end)
    yield from (Step(b, _written(outline, b), 0) for b in jumps if b < end or may_stop)
    if not a or limit == a + 1 or outline.lower[a] in NEVER_LAST or _is_counting(outline, a, ends_phrase):
        return
    if outline.lower[a].endswith(("'s", "’s")) or (outline.qualifies[a] and not (a in limiting and limit == end)):
        return
    price = CUT + MID_QUOTATION * outline.enclosed[a] + MID_PHRASE * (not ends_phrase)
    resuming = price + (MID_HEADLINE if ends_phrase else MID_BOTH)
    lacks_verb = a < verb < limit and outline.is_verb[outline.verb]
    yield Step(limit, ELLIPSIS + _written(outline, limit), (resuming if limit < end else price) + NO_VERB * lacks_verb)
    if lacks_verb and outline.is_plain and outline.subject <= a < verb - 1 and not any(outline.qualifies[a:verb]):
        yield Step(verb, ELLIPSIS + _written(outline, verb), resuming)


def _is_counting(outline: Outline, a: int, ends_phrase: bool) -> bool:
    """Whether a cut after word a might part a figure from the rest of it, or from what it counts."""
    near_a_figure = any(FIGURE.search(word) for word in outline.lower[max(a - 1, 1) : a + 1])
    following = outline.lower[a + 1]
    return following == "than" or (near_a_figure and (not ends_phrase or following in ("of", "and", "or", "to")))


def _written(outline: Outline, b: int) -> str:
    word = outline.words[b]
    if b == outline.end or (word == "." and b + 1 == outline.end):
        return ""
    return word if word in MARKS or word.startswith(")") else f" {word}"


def _limiting(outline: Outline) -> set[int]:
    """The words that no cut may pass over: a source, a condition, a correction, and any negation before those."""
    places = {i for pattern in (*LIMITS, INNER_SOURCE) for i, is_in in enumerate(outline.covered_by(pattern)) if is_in}
    if source := closing_source(outline):
        places.update(i for i in range(source, outline.end) if outline.qualifies[i])
    places.update([i for i in range(max(places, default=0)) if outline.negates[i]])
    return {near for i in places if outline.words[i] not in MARKS for near in _around(outline, i)}


def _around(outline: Outline, i: int) -> range:
    """A limiting word with the one that leads to it, and on to the next that says something: "police said"."""
    start = i - (outline.lower[i] not in JOINTS and outline.words[i - 1] not in MARKS)
    if outline.words[i + 1] in MARKS or i + 1 in outline.times:
        return range(start, i + 1)
    return range(start, next((j for j in range(i + 1, outline.end) if outline.lower[j] not in NEVER_LAST), i) + 1)
