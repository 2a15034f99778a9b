"""Batches for decoding, which waste little padding and have a bounded size."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

Decoded = TypeVar("Decoded")


def map_in_batches(
    decode: Callable[[list[int]], Sequence[Decoded]], lengths: Mapping[int, int], most_rows: int, most_tokens: int
) -> dict[int, Decoded]:
    """Hand `decode` the keys of `lengths`, longest first, and return each key's result.

    `most_tokens` counts padding; a longer row goes alone.
    """
    results: dict[int, Decoded] = {}
    waiting = sorted(lengths, key=lambda i: -lengths[i])
    while waiting:
        size = max(1, min(most_rows, most_tokens // lengths[waiting[0]]))
        batch, waiting = waiting[:size], waiting[size:]
        results.update(zip(batch, decode(batch), strict=True))
    return results
