"""Cutting text into sentences. A wrong cut could part a claim from its hedge, so doubtful places are left joined."""

import re
from collections.abc import Sequence

from .months import MONTH_ABBREVIATIONS

ABBREVIATIONS = MONTH_ABBREVIATIONS | frozenset(
    """mr mrs ms dr prof st sr jr gen col lt capt cpt maj sgt adm cmdr brig rev fr hon gov sen rep pres supt det mt ft
    no nos vol op v vs ca approx est inc ltd co corp bros dept univ ave rd fig pp ph etc calif fla atty""".split()
)
SENTENCE_STARTERS = frozenset("The He She It They In On At His Her Its Their This After However During But By".split())
BOUNDARY = re.compile(r"[。！？]+[”’」』）]*|[.!?]{1,3}[\"”’')\]]*(?=\s+[\"“‘'(\[]?(\w+))")
QUOTATION = re.compile(r'"[^"]*"|“[^”]*”|(?<!\w)[‘\'].*?[’\'](?!\w)')
LONGEST_QUOTATION = 600  # characters; past this, an open quotation mark was never going to close

Span = tuple[int, int]


def sentence_spans(text: str) -> list[Span]:
    """Return where each sentence starts and ends. A quotation or a bracket stays in one piece."""
    spans, start = [], 0
    for found in BOUNDARY.finditer(text):
        if found[1] and not _ends_sentence(text[max(start, found.start() - 20) : found.start()], found[0], found[1]):
            continue
        if found.end() - start < LONGEST_QUOTATION and not is_balanced(text[start : found.end()]):
            continue
        spans.append((start, found.end()))
        start = found.end()
    spans.append((start, len(text)))
    pieces = [(begin, text[begin:end]) for begin, end in spans]
    return [(at + len(part) - len(part.lstrip()), at + len(part.rstrip())) for at, part in pieces if part.strip()]


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def join_sentences(sentences: Sequence[str]) -> str:
    return "".join(text + ("" if re.search("[。！？][”」』）]*$", text) else " ") for text in sentences).rstrip()


def is_quoted(text: str, at: int) -> bool:
    return any(one.start() < at < one.end() for one in QUOTATION.finditer(text))


def is_balanced(text: str) -> bool:
    pairs = zip("([“（「『《", ")]”）」』》", strict=True)
    return text.count('"') % 2 == 0 and all(text.count(left) == text.count(right) for left, right in pairs)


def _ends_sentence(before: str, mark: str, following: str) -> bool:
    if following[0].islower():
        return False
    word = re.split(r"[^\w.]", before)[-1]
    if mark == "." and (word.lower() in ABBREVIATIONS or re.fullmatch(r"(?:[^\W\d]{1,2}\.)*[^\W\d]", word)):
        return following in SENTENCE_STARTERS and word.lower() not in ("v", "vs")
    return mark[0] == "." or following in SENTENCE_STARTERS or len(mark) > 1 or word.islower()  # "Yahoo! Japan"
