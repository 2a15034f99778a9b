"""Checks of a summary against its events that need no reference and no model. They catch faults, and prove no truth."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mts_tokenization.date_phrases import MONTHS

from ..text.sentences import split_sentences
from ..text.words import FUNCTION_WORDS, YEAR, content_words, is_chinese, words_of
from .rouge import common_subsequence, ngrams, stem

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
Counts = dict[str, tuple[float, float]]  # for each measure: how often it held, and how often it could have


def faithfulness_counts(summary: str, events: Sequence[str], title: str = "") -> Counts:
    """`events` hold their dates in their text, or before a tab. See docs/metrics.md for what each measure means."""
    source, sentences = "\n".join([title, *events]), split_sentences(summary)
    names = {word for sentence in sentences for word in re.findall(r"(?<=[^\w'’])[A-Z]\w+", sentence)}
    unknown_names = {word for name in names for word in words_of(name)} - set(words_of(source)) - FUNCTION_WORDS
    dated = [(sentence, sorted(years)) for sentence in sentences if (years := set(YEAR.findall(sentence)))]
    topics = [_topic(event) - _topic(title) for event in events]
    misdated = [_is_misdated(sentence, years[0], events, topics) for sentence, years in dated if len(years) == 1]
    ordered = [first[0] <= second[0] for (_, first), (_, second) in pairwise(dated)]
    texts = [event.split("\t", 1)[-1] for event in events]  # a date before a tab is no part of the sentence
    originals = [words for text in texts for part in split_sentences(text) if len(words := words_of(part)) > 3]
    copied = [
        any(common_subsequence(said, words) >= 0.9 * len(words) for words in originals)
        for said in map(words_of, sentences)
    ]
    runs = ngrams(words_of(summary), 10 if is_chinese(summary) else 6)
    months = {str(i) for i, month in enumerate(MONTHS, 1) if month in source}  # "April 1987" is 1987-04
    return {
        "invented_number": (bool(_numbers(summary) - _numbers(source) - months), 1),
        "invented_name": (bool(unknown_names), 1),
        "misdated": (sum(misdated), len(misdated)),
        "in_order": (sum(ordered), len(ordered)),
        "repeats": (len(runs) < runs.total(), 1),
        "copied": (sum(copied), len(copied)),
    }


def pooled(counts: Sequence[Counts]) -> dict[str, float]:
    """With nothing to check, nothing is out of order and nothing is at fault."""
    shares = {}
    for name in counts[0] if counts else ():
        held, chances = (sum(one[name][i] for one in counts) for i in (0, 1))
        shares[name] = held / chances if chances else float(name == "in_order")
    return shares


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "").lstrip("0") for number in NUMBER.findall(text)}


def _topic(text: str) -> set[str]:
    return {stem(word) for word in content_words(text) if not word.isdigit()}


def _is_misdated(sentence: str, year: str, events: Sequence[str], topics: Sequence[set[str]]) -> bool:
    """Do its words come, clearly, from an event of another year?"""
    said = _topic(sentence)
    shared: dict[bool, int] = {}
    for event, topic in zip(events, topics, strict=True):
        shared[year in event] = max(shared.get(year in event, 0), len(said & topic))
    return True not in shared or shared.get(False, 0) > 2 * shared[True] + 1
