"""The sentences that a summary may use: each sentence of each event, whole or safely shortened."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ...text.qualifiers import REVERSAL
from ...text.sentences import is_balanced, sentence_spans
from ...text.verbs import is_finite
from ...text.words import FUNCTION_WORDS, WORD, YEAR, has_han, is_chinese
from .cuts import Span, shortened_forms
from .dating import in_figures
from .shorten_chinese import chinese_cuts
from .shorten_english import english_cuts
from .subjects import Subject, Subjects

HOLE = re.compile(
    r"[,:，：、]$|\w [,.](?: |$)|\(\)|\"\"|\b(?:the|an?|by) (?:in|of|at|on|was) |“”|《》|，[，。]|</?\w+>|[‚�]"
)
# Dated entries are often in the present, and any verb may stand there: "The ferry [capsizes] off Sund".
NEWS_VERB = re.compile(r"\w [a-z]{2,}[^\Wsu]s \w")
ANNOUNCES = re.compile(r"(?:the following|as follows|如下)\W*$")
LONGEST_SHORTENED = 1000  # characters; anything longer is no sentence that the rules understand


class Word(NamedTuple):
    """`chances`: that the summary holds it, holds it after the word before, and after the two before."""

    text: str
    start: int
    chances: list[float]


@dataclass(eq=False)
class SourceSentence:
    number: int  # in the timeline
    event: int
    offset: int  # in its event's text
    opens_event: bool
    text: str
    date: str  # such as "On 1987-04-02", if its text does not state it
    words: list[Word]
    subject: Subject
    is_chinese: bool

    @cached_property
    def is_damaged(self) -> bool:
        """Is it a fragment, or does it have a hole where markup was?"""
        if not is_balanced(self.text) or HOLE.search(self.text):
            return True
        has_verb = any(is_finite(word.text) for word in self.words) or (self.date and NEWS_VERB.search(self.text))
        return not self.is_chinese and (not has_verb or (not self.date and not re.match(r'[^\Wa-z]|"', self.text)))


@dataclass(eq=False)
class Candidate:
    source: SourceSentence
    spans: list[Span]

    @cached_property
    def text(self) -> str:
        return "".join(self.source.text[start:end] for start, end in self.spans)

    @cached_property
    def words(self) -> list[Word]:
        return [word for start, end in self.spans for word in self.source.words if start <= word.start < end]

    @cached_property
    def content(self) -> set[str]:
        return {word.text for word in self.words} - FUNCTION_WORDS

    @cached_property
    def runs(self) -> list[tuple[str, ...]]:
        """Runs of words long enough that saying one twice is a repeat."""
        said, size = [word.text for word in self.words], 10 if self.source.is_chinese else 6
        return [tuple(said[i : i + size]) for i in range(len(said) - size + 1)]

    @cached_property
    def year(self) -> str | None:
        return None if self.source.date else min(YEAR.findall(self.text), default=None)

    @cached_property
    def lost_its_year(self) -> bool:
        return not (self.source.date or self.year) and YEAR.search(self.source.text) is not None


def source_sentences(
    encoded: Any, chances: list[list[float]], language: str | None
) -> tuple[list[SourceSentence], Subjects]:
    """Cut an `EncodedTimeline` into sentences, and give each word the chances of its tokens."""
    places = [(i, *span) for i, event in enumerate(encoded.events) for span in _claim_spans(event.text)]
    texts = [encoded.events[i].text[start:end] for i, start, end in places]
    subjects = Subjects(encoded.title, texts)
    token_ends = [[end for _, end in event.offsets] for event in encoded.events]
    sentences: list[SourceSentence] = []
    for (i, start, _), text, subject in zip(places, texts, subjects.of(texts, [p[0] for p in places]), strict=True):
        event = encoded.events[i]
        words = [
            Word(
                word[0].lower(), word.start(), chances[event.start + bisect_right(token_ends[i], start + word.start())]
            )
            for word in WORD.finditer(text)
        ]
        opens, date = not sentences or sentences[-1].event != i, in_figures(event.date)
        chinese = has_han(text) if language == "zh" else is_chinese(text)  # Latin names may outnumber the rest
        sentences.append(SourceSentence(len(sentences), i, start, opens, text, date, words, subject, chinese))
    return sentences, subjects


def _claim_spans(text: str) -> list[Span]:
    """Sentences, except that one stays joined to the next if that takes it back, or is what it announces."""
    spans: list[Span] = []
    for start, end in sentence_spans(text):
        if spans and (REVERSAL.search(text, start, end) or ANNOUNCES.search(text, spans[-1][0], spans[-1][1])):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def whole_form(sentence: SourceSentence) -> Candidate:
    return Candidate(sentence, [(0, len(sentence.text))])


def forms_of(sentence: SourceSentence, shorten: bool) -> Iterator[Candidate]:
    if shorten and len(sentence.text) <= LONGEST_SHORTENED:
        cuts = (chinese_cuts if sentence.is_chinese else english_cuts)(sentence.text)
        yield from (
            Candidate(sentence, spans) for spans in shortened_forms(sentence.text, cuts) or [[(0, len(sentence.text))]]
        )
    else:
        yield whole_form(sentence)
