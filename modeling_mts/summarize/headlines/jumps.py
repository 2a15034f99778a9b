"""Which source word may follow which in a headline. Word 0 is the start, and the one past the last is the end."""

from collections.abc import Callable, Sequence

from ..cutting.deletions import deletions_from
from ..cutting.endings import closing_source, may_end_after
from ..cutting.outline import MARKS, Outline


def plain_jumps(words: Sequence[str], keep_order: bool) -> list[list[int]]:
    """Extractive mode takes the source's words in any order, and compression mode only forwards."""
    end = len(words) + 1
    firsts = {words.index(word) + 1 for word in words}
    return [
        [b for b in range(1, end) if b == a + 1 or (b > a if keep_order else b in firsts and b != a)] + [end] * (a > 0)
        for a in range(end)
    ]


def safe_jumps(outline: Outline, deletions: Callable[[Outline, int], list[int]] = deletions_from) -> list[list[int]]:
    """Compression that deletes only whole phrases, so that names, numbers and the main clause stay as they were."""
    words, end, source = outline.words, outline.end, closing_source(outline)
    lands = {end: [end]}  # deletions chain: where a headline can go on, once it has reached word i
    for i in range(end - 1, 0, -1):
        lands[i] = sorted({i, *(b for j in deletions(outline, i) for b in lands[j])})
    table = [[b for b in lands[1] if b < end and words[b] not in MARKS] or [1]]
    for a, may_end in enumerate(may_end_after(outline), 1):
        before_verb = words[a] in MARKS and a < outline.verb  # a comma must not be left between subject and verb
        jumps = [
            b for b in lands[a + 1][1:] if b < end and words[b] not in MARKS and not (before_verb and b >= outline.verb)
        ]
        table.append([a + 1, *jumps, *[source if source and a < source else end] * (may_end and a + 1 < end)])
    return table
