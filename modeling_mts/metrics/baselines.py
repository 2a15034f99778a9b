"""Two extractive baselines."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..text.words import content_words

DAMPING, ITERATIONS = 0.85, 30


def lead(sentences: Sequence[str], count: int = 3) -> list[str]:
    return list(sentences[:count])


def text_rank(sentences: Sequence[str], count: int = 3) -> list[str]:
    """Mihalcea and Tarau (2004): PageRank over shared words, each pair's divided by their log lengths."""
    bags, columns = [content_words(sentence) for sentence in sentences], dict[str, int]()
    cells = [(row, columns.setdefault(word, len(columns))) for row, bag in enumerate(bags) for word in sorted(bag)]
    if len(sentences) <= count or not cells:
        return lead(sentences, count)
    holds = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))), shape=(len(bags), len(columns)))
    links, sizes = sparse.coo_array(holds @ holds.T), np.log([len(bag) + 1 for bag in bags])
    links.data *= (links.row != links.col) / (sizes[links.row] + sizes[links.col])
    rank, outgoing = np.ones(len(bags)), np.maximum(links.sum(1), 1e-9)
    for _ in range(ITERATIONS):
        rank = 1 - DAMPING + DAMPING * (links @ (rank / outgoing))
    return [sentences[i] for i in sorted(np.argsort(-rank, kind="stable")[:count])]
