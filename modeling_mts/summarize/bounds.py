"""Keeping a summary of whole sentences to the lengths in tokens that `generate()` takes."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..text.sentences import join_sentences
from ..text.words import words_of
from .sentence import Sentence

GROWTH = 15  # words, at the least, by which a short summary's limit is raised


@dataclass(frozen=True)
class TokenBounds:
    """`encode` gives a text's ids with the end token, which `max_new_tokens` counts too."""

    encode: Callable[[str], list[int]]
    least: int | None = None
    most: int | None = None

    def fit(self, write: Callable[[int | None], list[Sentence]], words: int | None) -> list[Sentence]:
        """`write` takes a limit in words, at first `words`, which is moved until the summary keeps to the bounds."""
        summary = write(words)
        may_grow, limit = not words, words or _length(summary)
        while may_grow and self.least and (size := self._size(summary)) < self.least:
            limit = max(limit, _length(summary) * self.least // size) + GROWTH
            summary, before = write(limit), summary
            may_grow = summary != before or limit < 3 * self.least
        while self.most and limit > 1 and (size := self._size(summary)) > self.most:
            limit = max(1, min(limit - 1, _length(summary) * self.most // size))
            summary = write(limit)
        if self.least and self._size(summary) < self.least:
            warnings.warn("the summary is shorter than min_length or min_new_tokens asks", stacklevel=2)
        if self.most and self._size(summary) > self.most:
            warnings.warn("no whole sentence fits max_length or max_new_tokens", stacklevel=2)
        return summary

    def ids_of(self, summary: Sequence[Sentence]) -> list[int]:
        """Ids past the bound are cut off, as `generate()` does."""
        return self._ids(summary)[: self.most]

    def _ids(self, summary: Sequence[Sentence]) -> list[int]:
        return self.encode(join_sentences([one.text for one in summary]))

    def _size(self, summary: Sequence[Sentence]) -> int:
        return len(self._ids(summary))


def _length(summary: Sequence[Sentence]) -> int:
    return sum(len(words_of(one.text)) for one in summary)
