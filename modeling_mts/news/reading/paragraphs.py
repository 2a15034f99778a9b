"""Undoing hard wraps, and no other line break."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ...text.words import FUNCTION_WORDS, HAN
from ...timeline.documents.blocks import SENTENCE_END, continues
from ...timeline.entries import clean, unwrap

NARROWEST, WIDEST = 30, 140  # columns at which text is wrapped
FULL = 0.85  # of the longest line
ITEM = re.compile(r"(?:[-*•·]|\d\d?[.)]|[a-z]\))\s|[-=*_]{3,}$")
FIRST_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]*")


def paragraphs(lines: Iterable[str]) -> list[str]:
    """Text is wrapped if most of its full lines stop inside a sentence."""
    texts = ["", *map(clean, lines)]
    breaks = {i: pair for i, pair in enumerate(pairwise(texts), 1) if all(pair) and not ITEM.match(pair[1])}
    longest = max(_width(text) for text in texts if " " in text or "/" not in text)  # an address cannot be wrapped
    full = {i for i, pair in breaks.items() if NARROWEST <= longest <= WIDEST and _is_full(*pair, longest)}
    cut = [breaks[i] for i in full if not SENTENCE_END.search(breaks[i][0])]
    is_wrapped = len(cut) * 2 > len(full) and (len(cut) > 1 or runs_on(*cut[0]))
    is_wrapped = is_wrapped and any(map(SENTENCE_END.search, texts))  # or else it is a list of headlines
    groups: list[list[str]] = []
    for i, text in enumerate(texts):
        if i in breaks and (runs_on(*breaks[i]) or (is_wrapped and (i in full or continues(*breaks[i])))):
            groups[-1].append(text)
        elif text:
            groups.append([text])
    return [unwrap("\n".join(group)) if len(group) > 1 else group[0] for group in groups]


def _width(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("gbk", "replace"))  # a Chinese character takes two columns


def _is_full(line: str, after: str, longest: int) -> bool:
    return _width(line) + 1 + _width(FIRST_WORD.findall(after[:WIDEST])[0]) > FULL * longest


def runs_on(line: str, after: str) -> bool:
    """Is the sentence plainly unfinished, however long the other lines are?"""
    if not (NARROWEST <= _width(line) <= WIDEST and (line[-1].isalnum() or line[-1] in ",，、")):
        return False
    return after[0].islower() or line[-1] in ",，、" or "。" in line or line.rpartition(" ")[2] in FUNCTION_WORDS
