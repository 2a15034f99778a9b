"""Telling an article's own sentences from what is printed around them."""

import re
from collections import Counter

from ..text.months import MONTH_PATTERN
from ..text.sentences import is_balanced
from ..text.verbs import AUXILIARIES
from ..text.words import FUNCTION_WORDS, has_han, words_of
from .when import Mention, looks_back

WORDS, CHARACTERS = range(4, 71), range(8, 161)  # of a sentence that can stand in a timeline
OPENING = 300  # characters, in which a dateline or a headline may end
# All up to "LONDON (Reuters) -", a time of posting, or "新华社北京3月4日电（记者）".
DATELINE = re.compile(
    r"^.*\((?:[A-Z][A-Za-z]*[ ./]?){1,3}\) ?(?:-+|[–—:]) "
    r"|^.*\b\d\d?[:.]\d\d ?(?i:[ap]\.?m\.?)? (?:GMT|BST|E[SD]?T|UTC)\b"
    r"(?:\)|(?:, \w+day)?,? (?:\w+ \d\d?,|\d\d? \w+) \d{4})? (?:-+ )?(?=[A-Z\"“])"
    r"|^[A-Z][A-Z. ]{2,}(?:, [A-Z][\w.]+(?: [\w.]+){0,2}){0,2} ?(?:-+|[–—]) "
    r"|^[^，。]{0,20}(?:\d日[电電]|(?<![通资資喜音简簡])[讯訊](?=[ （(：】]))[】：]?\s*(?:[（(][^）)]{0,30}[）)])?\s*"
)
CREDIT = re.compile(
    r"^.*\b(?:Photo(?:graph)?|Picture|Image|Credit): (?:[^/,:]{1,40}/)*(?:Getty Images|\S+) (?=[A-Z\"“])"
)
BULLET = re.compile(r"^(?:[*•·–—-]+ )+")
# Scraped text often has a headline, a byline or a caption run into the first sentence.
RUN_IN = re.compile(
    rf"^.*\b(?!(?:{'|'.join(sorted(FUNCTION_WORDS))}|told|tells?|said|says|called|about|including|newspaper) )"
    r"(?:[a-z]{3,}|News|CNN|\w+ ?'|(?<=in )\d{4}) "
    r"(?=(?:The|An?|He|She|It|They|There|At least|More than|On|In|When|After|Some|Most|Many|Both) [A-Za-z\d]+\b)"
    rf"|^.*\b(?!(?:{'|'.join(sorted(FUNCTION_WORDS))}|since|until|through|between|dated) )[a-z]{{3,}} "
    rf"(?=\d\d? {MONTH_PATTERN} \d{{4}} [A-Z])"
)
FURNITURE = re.compile(
    r"[|©»]|https?:|www\.|\w@\w|\.\.\.|[?？]$|\(L-R\)|(?:\b[A-Z]{2,} ){4}|(?:;[^;]*){3}|^By [A-Z]\w+ [A-Z]"
    r"|(?i:\b(?:click|subscribe|sign up|newsletter|cookies|all rights reserved|read more|follow us|last updated"
    r"|contributed to this|\w+_\w+ wrote|(?<=\d, )\w+ wrote|(?:reporting|editing) by)\b)"
    r"|[责責]任[编編][辑輯]|版[权權]|[扫掃][码碼]|[转轉][载載]"
)
SPEAKS_AS_ITSELF = re.compile(r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y|[Oo]ur)\b")  # as a reader's comment does
QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
LONE_CAPITAL = re.compile(r"\b(?!the )[a-z]{3,} ([A-Z][a-z]{2,}) (?![A-Z][a-z])")
ENDS_WHOLE = re.compile(r"[.。!！][\"”’'」）)]*$")


def without_opening(sentence: str) -> str:
    return RUN_IN.sub("", DATELINE.sub("", CREDIT.sub("", BULLET.sub("", sentence[:OPENING])))) + sentence[OPENING:]


def is_prose(text: str) -> bool:
    fits = len(text) in CHARACTERS if has_han(text) else len(text.split()) in WORDS
    is_whole = fits and ENDS_WHOLE.search(text[-6:]) and is_balanced(text) and not text.split()[0].islower()
    return bool(is_whole) and not FURNITURE.search(text) and not SPEAKS_AS_ITSELF.search(QUOTED.sub("", text))


def may_be_run_together(text: str, spellings: Counter[str]) -> bool:
    """A headline's end shows in an ordinary word's capital, by the pile's `spellings`, or in its words said again."""
    if any(spellings[word.lower()] > 3 * spellings[word] for word in LONE_CAPITAL.findall(QUOTED.sub("", text))):
        return True
    counts = Counter(word for word in words_of(text) if len(word) > 3 and word not in FUNCTION_WORDS)
    return counts.total() - len(counts) > 1


def is_caption(text: str, last: Mention) -> bool:
    """A photograph's ends with its day, which has no "on", or follows a sentence in the present tense."""
    if has_han(text) or last.is_relative or len(last.date) < 10 or last.end < len(text) - 1:
        return False
    opener = text[: last.start].rstrip().rpartition(" ")[2]
    is_told = looks_back(text) or AUXILIARIES.intersection(text.split())
    return not is_told if opener == "on" else opener not in FUNCTION_WORDS | {"since", "until"}
