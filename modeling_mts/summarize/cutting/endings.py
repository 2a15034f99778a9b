"""Where a sentence may stop: after the main verb, at the end of a phrase, with no clause left open."""

import re
from collections.abc import Iterator

from ...text.qualifiers import CONDITION, CONTRAST, HEDGE, REVERSAL, TAKING_BACK, UPDATE
from ...text.verbs import BEFORE_NOUN, is_finite, is_participle
from ...text.words import FUNCTION_WORDS
from .outline import DETAILS, JOINTS, LINKS, MARKS, NEVER_LAST, OPENS_CLAUSE, Outline

LIMITS = REVERSAL, CONDITION, TAKING_BACK, CONTRAST, re.compile(rf",[^,]{{0,30}}(?:{UPDATE.pattern[4:]})")
MOST_SOURCE_WORDS = 12
STARTS_CLAUSE = frozenset("which who where when while because as since".split())
TAKES_A_CLAUSE = re.compile(
    r"\b(?:ask|urg|order|request|allow|forc|call|want|expect|told|tell|warn|caus|help|led|lead"
    r"|is|are|was|were|be[ce]|from|said|say)(?:[eo]?[dsn]|ing|me|ame)?\b"
)


def may_end_after(outline: Outline) -> Iterator[bool]:
    """Yield an answer for each word. A `closing_source` must still follow."""
    source = closing_source(outline)
    limits = [found.end() for pattern in LIMITS for found in pattern.finditer(outline.sentence)]
    retracted = max(limits, default=0) - 1
    waits_for_verb = negated = False
    for a in range(1, outline.end):
        word = outline.lower[a]
        opens = word in OPENS_CLAUSE or (word in ("after", "before", "as") and any(outline.is_verb[a + 2 : a + 6]))
        waits_for_verb = a >= outline.verb and (opens or (waits_for_verb and not outline.is_verb[a]))
        negated = negated or outline.negates[a]
        if a + 2 == outline.end and outline.words[a + 1] in (".", "!"):
            yield True
        elif a < outline.verb or waits_for_verb or word in NEVER_LAST or outline.enclosed[a]:
            yield False
        else:
            yield outline.spans[a][1] > retracted and a < (source or outline.end) and _phrase_ends(outline, a, negated)


def closing_source(outline: Outline) -> int | None:
    """The comma before a closing ", police said", which goes with whatever is kept."""
    for i in range(outline.end - 2, outline.verb, -1):
        if outline.words[i] == "," and not outline.enclosed[i]:
            rest = outline.lower[i + 1 : outline.end]
            is_clause = rest[0] not in JOINTS and not is_participle(rest[0]) and len(rest) <= MOST_SOURCE_WORDS
            if rest[0] == "according" or (is_clause and HEDGE.search(" ".join(rest))):
                return i
    return None


def _phrase_ends(outline: Outline, a: int, negated: bool) -> bool:
    word, following, second = outline.lower[a : a + 3]
    if following in MARKS:
        in_a_list = outline.words[a].islower() and second not in LINKS and outline.lower[a + 3] in (",", "and")
        return not in_a_list
    verbal = outline.is_verb[a] or is_participle(word) or word.endswith("ly")
    verbal = verbal or outline.lower[a - 1] in ("to", "will", "be", "been")
    wants_more = verbal and a > outline.verb + 2  # "farmers affected [by the drought]"
    if following == "and":
        return is_finite(second) and not wants_more
    if negated:  # any other detail may be just what is denied
        return False
    starts_detail = following in DETAILS or following in STARTS_CLAUSE
    return (starts_detail and not wants_more) or a + 1 in outline.times or (not verbal and _object_ends(outline, a))


def _object_ends(outline: Outline, a: int) -> bool:
    """ "signed a bill [that changes ...]", "hired a firm [to audit ...]", "found a wreck [buried in ...]"."""
    following, second = outline.lower[a + 1], outline.words[a + 2]
    if a < outline.verb + 2 or TAKES_A_CLAUSE.search(" ".join(outline.lower[outline.verb : a + 1])):
        return False
    if following == "to":
        return second.islower() and second not in FUNCTION_WORDS
    if following == "that":
        return is_finite(second)
    is_adjective = outline.words[a].endswith(("al", "ic", "ive", "ous", "'s"))
    is_participial = (is_participle(following) or outline.is_verb[a + 1]) and (second in LINKS or second in BEFORE_NOUN)
    return is_participial and second != "of" and not is_adjective
