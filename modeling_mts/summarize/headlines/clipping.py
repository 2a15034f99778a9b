"""For a cap that whole phrases do not fill: a cut that shows, and that spares whatever limits the claim."""

import re
from itertools import pairwise

from ..cutting.deletions import deletions_from
from ..cutting.endings import LIMITS, closing_source
from ..cutting.outline import MARKS, NEVER_LAST, SOURCE_WORD, Outline

ELLIPSIS = "…"
LIMIT_REACH = 2  # words that are kept on each side of a limiting one


def clipped(sentence: str, most_bytes: int) -> str:
    """Empty if not even that fits."""
    outline = Outline(sentence, [found.span() for found in SOURCE_WORD.finditer(sentence)])
    words, i = [], 1
    while i < outline.end:
        stop = max([j for j in deletions_from(outline, i) if j < outline.end], default=i)
        words += [i] * (stop == i)
        i = max(stop, i + 1)
    limiting = _limiting(outline)
    for size in range(len(words), 1, -1):
        text = _joined(outline, words, {*words[:size], *limiting})
        if outline.lower[words[size - 1]] not in NEVER_LAST and len(text.encode()) <= most_bytes:
            return text
    return ""


def _limiting(outline: Outline) -> set[int]:
    places = {i for pattern in LIMITS for i, is_in in enumerate(outline.covered_by(pattern)) if is_in}
    if source := closing_source(outline):
        places.update(i for i in range(source, outline.end) if outline.qualifies[i])
    return {near for i in places for near in range(i - LIMIT_REACH + 1, i + LIMIT_REACH + 1)}


def _joined(outline: Outline, words: list[int], kept: set[int]) -> str:
    pieces = [outline.words[i] if i in kept else ELLIPSIS for i in words]
    said = [one for before, one in pairwise(["", *pieces]) if before != ELLIPSIS or one not in {ELLIPSIS, *MARKS}]
    return re.sub(rf",? (?=[,;:.!?{ELLIPSIS}])", "", " ".join(said))
