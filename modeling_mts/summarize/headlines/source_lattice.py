"""A sentence's words, and the jumps allowed between them, as the lattice that the search walks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from ...abs.lattice import UNREACHABLE, Lattice
from ..cutting.outline import SOURCE_WORD, Outline
from .jumps import plain_jumps, safe_jumps


class EncodedSentence(NamedTuple):
    """Token i covers the characters `offsets[i]` of `text`. The ids end in a separator, which covers none."""

    ids: list[int]
    text: str
    offsets: list[tuple[int, int]]


def source_lattice(encoded: Sequence[EncodedSentence], mode: str, in_bytes: bool, eos: int) -> Lattice:
    """Candidates are the tokens of each sentence; its closing separator stands for the end of the headline."""
    size = max(len(one.ids) for one in encoded)
    columns = np.zeros((4, len(encoded), size), dtype=np.int64)
    moves = np.zeros((len(encoded), size + 1, size), dtype=bool)
    for row, one in enumerate(encoded):
        columns[0, row, : len(one.ids)] = [*one.ids[:-1], eos]
        _fill(one, mode, in_bytes, columns[1:, row], moves[row])
    tokens, cost, fewest, most = torch.from_numpy(columns)
    return Lattice(tokens, cost, fewest, most, tokens != eos, torch.from_numpy(moves))


def _fill(sentence: EncodedSentence, mode: str, in_bytes: bool, lengths: np.ndarray, moves: np.ndarray) -> None:
    """A word is written whole: its tokens follow each other, and only its last may jump."""
    text, count = sentence.text, len(sentence.offsets)
    spans = [found.span() for found in SOURCE_WORD.finditer(text)]
    token_ends = np.array([end for _, end in sentence.offsets])
    firsts, keep = np.unique(
        token_ends.searchsorted([a - (text[a - 1 : a] == " ") for a, _ in spans], "right"), return_index=True
    )
    firsts[0] = 0
    starts = [spans[i][0] for i in keep]
    spans = [(a, len(text[:b].rstrip())) for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
    words = [text[a:b] for a, b in spans]
    jumps = safe_jumps(Outline(text, spans)) if mode == "safe" else plain_jumps(words, mode == "compression")
    costs = [len(word.encode()) + 1 if in_bytes else int(any(map(str.isalnum, word))) for word in words]
    costs, first, last = [0, *costs, 0], [0, *firsts.tolist(), count], [-1, *(firsts[1:] - 1).tolist(), count - 1]
    fewest, most = [0] * len(costs), [0] * len(costs)
    for a in range(len(words), 0, -1):
        fewest[a] = min(costs[b] + fewest[b] for b in jumps[a] if b > a)
        most[a] = UNREACHABLE if mode == "extractive" else max(costs[b] + most[b] for b in jumps[a])
    sizes = np.diff([*first[1:], count + 1])
    lengths[0, first[1:]] = costs[1:]
    lengths[1:, : count + 1] = np.repeat([fewest[1:], most[1:]], sizes, 1)
    moves[np.arange(count), np.arange(1, count + 1)] = True
    moves[
        [last[a] for a, targets in enumerate(jumps) for _ in targets], [first[b] for targets in jumps for b in targets]
    ] = True
