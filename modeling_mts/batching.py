"""Batches for decoding, which waste little padding and have a bounded size."""

from collections.abc import Iterator, Mapping


def batches_by_length(lengths: Mapping[int, int], most_rows: int, most_tokens: int) -> Iterator[list[int]]:
    """Yield the keys of `lengths`, longest first. `most_tokens` counts padding; a longer row goes alone."""
    waiting = sorted(lengths, key=lambda i: -lengths[i])
    while waiting:
        size = max(1, min(most_rows, most_tokens // lengths[waiting[0]]))
        yield waiting[:size]
        waiting = waiting[size:]
