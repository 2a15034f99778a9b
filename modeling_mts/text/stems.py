"""Telling that two texts share a word, in English or Chinese, with no dictionary."""

import re
from functools import lru_cache

from .verbs import IRREGULAR_BASES
from .words import FUNCTION_WORDS, HAN

RUN = re.compile(rf"([{HAN}]+)|[^\W_{HAN}]+")
ENDINGS = [
    (re.compile(r"(?<=\w)ie[sd]?$"), "y"),
    (re.compile(r"(?<=\w\w[^su])s$"), ""),
    (re.compile(r"(?<=\w[^\We])ed$|(?<=\w{3})ing$"), ""),
    (re.compile(r"(?<=ee)d$"), ""),
    (re.compile(r"(?<=\w\w)e$"), ""),
    (re.compile(r"(?<=\w([a-z]))\1$"), ""),
]


@lru_cache(maxsize=100_000)
def stem_of(word: str) -> str:
    """The same for "sinks", "sank" and "sinking"."""
    word = IRREGULAR_BASES.get(word.lower(), word.lower())
    for ending, replacement in ENDINGS:
        word = ending.sub(replacement, word)
    return word


def content_stems(text: str) -> set[str]:
    """Chinese has no spaces, so each pair of neighbouring characters stands for a word."""
    stems: set[str] = set()
    for run in RUN.finditer(text.lower()):
        if run[1]:
            pairs = (run[1][i : i + 2] for i in range(len(run[1]) - 1))
            stems.update(pair for pair in pairs if FUNCTION_WORDS.isdisjoint(pair))
        elif run[0] not in FUNCTION_WORDS:
            stems.add(stem_of(run[0]))
    return stems
