"""The metrics of Martschat and Markert (2017) for timelines that map dates to sentences."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..text.words import FUNCTION_WORDS, words_of
from ..timeline.events import start_of
from .rouge import Score, ngrams, stem

Dated = Mapping[str, str | Sequence[str]]
Tokens = dict[str, list[str]]


def timeline_scores(prediction: Dated, references: Sequence[Dated], normalize: bool = True) -> dict[str, Score]:
    """Return date F1, and ROUGE-1 and -2 under each pairing. `normalize` stems and drops stop words.

    Times count as their day. A year or a month is 0 days from a date inside it, but equal only to itself.
    """
    ours, theirs = _tokens(prediction, normalize), [_tokens(reference, normalize) for reference in references]
    dates = sorted({date for reference in theirs for date in reference})
    scores = {"date": Score.of(len(ours.keys() & dates), len(ours), len(dates))}
    weight = np.array([[1 / (1 + _days_apart(a, b)) for b in dates] for a in ours]).reshape(len(ours), len(dates))
    overlaps = {n: _overlaps(ours, theirs, dates, n) for n in (1, 2)}
    hits, said, wanted = overlaps[1]
    unigram_f1 = 2 * hits / np.maximum(said[:, None] + wanted, 1)
    same = np.array([[a == b for b in dates] for a in ours]).reshape(weight.shape)
    cost = (1 - weight) * (1 - unigram_f1)
    for n, (hits, said, wanted) in overlaps.items():
        totals, weighted = (float(said.sum()), float(wanted.sum())), hits * weight
        whole, others = _joined(ours, n), [_joined(reference, n) for reference in theirs]
        shared = sum((whole & other).total() for other in others)
        scores[f"concat_rouge{n}"] = Score.of(shared, whole.total() * len(others), sum(map(Counter.total, others)))
        scores[f"agreement_rouge{n}"] = Score.of(float((hits * same).sum()), *totals)
        scores[f"align_rouge{n}"] = Score.of(float(weighted[linear_sum_assignment(1 - weight)].sum()), *totals)
        scores[f"align+_rouge{n}"] = Score.of(float(weighted[linear_sum_assignment(cost)].sum()), *totals)
        forward, backward = (
            float(np.take_along_axis(weighted, cost.argmin(axis, keepdims=True), axis).sum()) if cost.size else 0.0
            for axis in (1, 0)
        )
        scores[f"align+m1_rouge{n}"] = Score.of(forward, *totals, recall_hits=backward)
    return scores


def _tokens(timeline: Dated, normalize: bool) -> Tokens:
    tokens: Tokens = {}
    for date, said in sorted(timeline.items()):
        words = words_of(said if isinstance(said, str) else " ".join(said))
        tokens.setdefault(date[:10], []).extend(
            [stem(word) for word in words if word not in FUNCTION_WORDS] if normalize else words
        )
    return tokens


def _joined(timeline: Tokens, n: int) -> Counter[tuple[str, ...]]:
    return ngrams([token for tokens in timeline.values() for token in tokens], n)


def _overlaps(ours: Tokens, theirs: Sequence[Tokens], dates: Sequence[str], n: int) -> tuple[np.ndarray, ...]:
    """Return the hits of each pair of dates, and the denominators that each side's dates contribute."""
    said = [ngrams(tokens, n) for tokens in ours.values()]
    wanted = [[ngrams(reference.get(date, []), n) for reference in theirs] for date in dates]
    hits = np.array([[sum((one & other).total() for other in others) for others in wanted] for one in said])
    sizes = [one.total() * len(theirs) for one in said], [sum(map(Counter.total, others)) for others in wanted]
    return hits.reshape(len(said), len(dates)), *map(np.array, sizes)


def _days_apart(one: str, other: str) -> int:
    """From the last day of the earlier to the first day of the later."""
    earlier, later = sorted((one, other))
    last_day = (np.datetime64(earlier) + 1).astype("datetime64[D]") - 1
    return max(0, int((np.datetime64(start_of(later).date()) - last_day).astype(int)))
