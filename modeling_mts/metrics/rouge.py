"""ROUGE-1, -2 and -L for English and Chinese."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import rjieba
from nltk.stem.porter import PorterStemmer

from ..text.words import WORD, words_of

ROUGE_NAMES = ("rouge1", "rouge2", "rougeL")
stem = lru_cache(100_000)(PorterStemmer().stem)


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, hits: float, predicted: float, wanted: float, recall_hits: float | None = None) -> "Score":
        precision = hits / predicted if predicted else 0.0
        recall = (hits if recall_hits is None else recall_hits) / wanted if wanted else 0.0
        return cls(precision, recall, 2 * precision * recall / (precision + recall) if precision + recall else 0.0)


def rouge_tokens(text: str, chinese: str = "character", stemming: bool = True) -> list[str]:
    if chinese not in ("character", "word"):
        raise ValueError(f"Chinese is scored by 'character' or by 'word', not by {chinese!r}")
    tokens = words_of(text)
    if chinese == "word" and not text.isascii():
        tokens = []
        for piece in rjieba.cut(text.lower()):
            tokens += [piece] if len(WORD.findall(piece)) == len(piece) else WORD.findall(piece)
    return [stem(token) if stemming and 3 < len(token) < 50 else token for token in tokens]


def ngrams(tokens: Sequence[str], n: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(tokens[i:] for i in range(n)), strict=False))


def common_subsequence(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the longest, with a row of the table in one integer (Allison and Dix 1986): fast on long texts."""
    places: dict[str, int] = {}
    for i, token in enumerate(one):
        places[token] = places.get(token, 0) | 1 << i
    row = 0
    for token in other:
        marked = row | places.get(token, 0)
        row = marked & ~(marked - (row << 1 | 1))
    return row.bit_count()


def rouge_scores(
    prediction: str,
    references: str | Sequence[str],
    chinese: str = "character",
    stemming: bool = True,
    max_bytes: int | None = None,
) -> dict[str, Score]:
    """Score one text. Counts are pooled over several references, and `max_bytes` cuts every text first, as DUC does."""
    texts = [prediction, *([references] if isinstance(references, str) else references)]
    if max_bytes:
        texts = [text.encode()[:max_bytes].decode(errors="ignore") for text in texts]
    ours, *theirs = (rouge_tokens(text, chinese, stemming) for text in texts)
    scores = {}
    for n in (1, 2):
        said, wanted = ngrams(ours, n), [ngrams(tokens, n) for tokens in theirs]
        hits = sum((said & one).total() for one in wanted)
        scores[f"rouge{n}"] = Score.of(hits, said.total() * len(theirs), sum(one.total() for one in wanted))
    hits = sum(common_subsequence(ours, tokens) for tokens in theirs)
    return scores | {"rougeL": Score.of(hits, len(ours) * len(theirs), sum(map(len, theirs)))}
