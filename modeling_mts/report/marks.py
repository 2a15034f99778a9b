"""Which words a sentence takes from its events, and which it does not."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from mts_tokenization.date_phrases import date_phrase

from ..summarize.sentence import Sentence
from ..text.lemmas import content_lemmas, lemma
from ..text.sentences import Span
from ..text.words import WORD, content_words, has_han
from .sheet import Sheet


class Run(NamedTuple):
    """A stretch of text, with the numbers of the sentences that mark it."""

    text: str
    sentences: tuple[int, ...]


def source_runs(event: int, text: str, citing: Mapping[int, Sentence]) -> list[Run]:
    """An event's text, marked where a sentence quotes it or, failing that, shares its words."""
    quoted = {number: one.spans for number, one in citing.items() if event not in one.lenders}
    return _runs(text, {number: quoted.get(number) or _shared(text, one.text) for number, one in citing.items()})


def sentence_runs(sheet: Sheet, number: int) -> list[Run]:
    """A sentence's text, marked where neither its events, their dates nor the title have the word."""
    sentence = sheet.lines[number].sentence
    events = [sheet.events[event] for event in sentence.events]
    dates = [f"{one.date} {date_phrase(one.date, '', has_han(sentence.text))}" for one in events if one.date]
    given = content_lemmas(" ".join([sheet.title or "", *dates, *(one.text for one in events)]))
    new = [] if sentence.spans else [word.span() for word in _content(sentence.text) if lemma(word[0]) not in given]
    return _runs(sentence.text, {number: _joined(sentence.text, new)})


def _shared(text: str, sentence: str) -> list[Span]:
    said = content_lemmas(sentence)
    return _joined(text, [word.span() for word in _content(text) if lemma(word[0]) in said])


def _content(text: str) -> list[re.Match[str]]:
    return [word for word in WORD.finditer(text) if content_words(word[0])]


def _joined(text: str, spans: Iterable[Span]) -> list[Span]:
    """Words with only "the" or "of" between them make one phrase."""
    joined: list[Span] = []
    for start, end in spans:
        is_adjacent = joined and not content_words(text[joined[-1][1] : start])
        joined.append((joined.pop()[0] if is_adjacent else start, end))
    return joined


def _runs(text: str, spans: Mapping[int, Iterable[Span]]) -> list[Run]:
    if not spans:
        return [Run(text, ())]
    owners: list[tuple[int, ...]] = [()] * len(text)
    for number, own in spans.items():
        for start, end in own:
            owners[start:end] = [(*owner, number) for owner in owners[start:end]]
    runs = groupby(zip(text, owners, strict=True), lambda pair: pair[1])
    return [Run("".join(char for char, _ in run), owner) for owner, run in runs]
