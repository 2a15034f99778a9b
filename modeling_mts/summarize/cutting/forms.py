"""The shorter forms in which a sentence may be quoted. A headline may stop at any phrase, and a quote at a clause."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...text.qualifiers import COUNT, NARROWING, RANKING, is_qualified, limits_the_one_before
from ...text.sentences import Span, is_balanced, sentence_spans
from ...text.verbs import AUXILIARIES, is_finite, is_participle
from ...text.words import has_han
from .chinese import chinese_ends
from .deletions import deletions_from
from .endings import may_end_after
from .outline import SOURCE_WORD, Outline, holds_a_figure

LONGEST_CUT = 1000  # characters; anything longer is no sentence that the rules understand
SHORTEST_CLAUSE = 5  # words
# These point at a sentence that the summary may not hold.
CONNECTIVE = re.compile(
    r"(?:However|Meanwhile|Moreover|Furthermore|Additionally|In addition|Nevertheless|Nonetheless|Also|Thus"
    r"|Therefore|Consequently|As a result|Subsequently|Afterwards?|Instead|For example|Indeed), |(?:But|And) "
    r"|(?:然而|但是|不[过過]|此外|另外|同[时時]|因此|所以|[于於]是|其中)，|但是?|而(?=[在于於\d])"
)
BRACKET = re.compile(r" \([^()]*\)(?=[ ,.;]|$)|（[^（）]*）")
AFTER_COMMA = frozenset("which where who whom when while before after because including with following so".split())
WITHOUT_COMMA = frozenset("after before when while because following during amid despite".split())
# With these, "when" or "after" may state a condition.
YET_TO_HAPPEN = re.compile(
    r"\b(?:will|would|can|may|must|(?:agree|promise|plan|vow|offer|pledge|threaten|is|are)\w* to)\b"
)


def safe_forms(text: str, start: int = 0) -> list[list[Span]]:
    """The spans that each form keeps, from `start` on, the longest form first."""
    connective = CONNECTIVE.match(text, start)
    start = connective.end() if connective and connective.end() < len(text) else start
    whole = [(start, len(text))]
    if len(text) > LONGEST_CUT:
        return [whole]

    def can_go(begin: int, end: int) -> bool:
        return not is_qualified(text[begin:end]) and is_balanced(text[begin:end]) and is_balanced(text[:begin])

    first, *later = sentence_spans(text)
    if has_han(text):
        asides, ends = list[Span](), chinese_ends(text[: first[1]])
    else:
        outline = Outline(text[: first[1]], [found.span() for found in SOURCE_WORD.finditer(text, start, first[1])])
        asides, ends = list(_clause_asides(outline)), list(_clause_ends(outline))
    if any(limits_the_one_before(text[slice(*span)]) for span in later):
        ends = []
    elif later:
        ends.append(first[1])
    brackets = [found.span() for found in BRACKET.finditer(text) if not holds_a_figure(found[0])]
    forms = [
        _without(start, end, sorted(span for span in dropped if can_go(*span)))
        for end in [len(text), *(end for end in ends if end > start and can_go(end, len(text)))]
        for dropped in (brackets, brackets + asides)
    ]
    distinct = {text_of(text, form): form for form in (whole, *forms) if form}
    return [distinct[said] for said in sorted(distinct, key=len, reverse=True)]


def text_of(text: str, form: Sequence[Span]) -> str:
    return "".join(text[start:end] for start, end in form)


def _clause_asides(outline: Outline) -> Iterator[Span]:
    """ "Lind[, who had trained in Paris,] opened a studio"."""
    for i in range(outline.subject + 1, outline.verb - 1):
        is_relative = outline.lower[i] == "," and outline.lower[i + 1] in ("who", "which")
        if is_relative and outline.lower[outline.verb - 1] == "," and outline.verb in deletions_from(outline, i):
            yield outline.spans[i][0], outline.spans[outline.verb - 1][1]


def _clause_ends(outline: Outline) -> Iterator[int]:
    words = outline.lower
    if not outline.is_plain:
        return
    for a, may_end in enumerate(may_end_after(outline), 1):
        head, has_comma = outline.sentence[: outline.spans[a][1]], words[a + 1] == ","
        opener, *rest = words[a + 1 + has_comma :]
        if not may_end or a < max(outline.verb + 1, outline.subject + SHORTEST_CLAUSE - 1) or any(outline.negates[:a]):
            continue
        if YET_TO_HAPPEN.search(head) and opener in WITHOUT_COMMA | {"with"}:
            return
        if opener == "and":
            is_clause = is_finite(rest[0]) and not outline.is_verb[a]
        elif has_comma:
            resumes = any(one == "," and other in AUXILIARIES | {"that", "to"} for one, other in pairwise(rest))
            is_clause = (opener in AFTER_COMMA or is_participle(opener)) and not resumes
        else:
            is_free = not (RANKING.search(head) or outline.is_verb[a] or re.search(r"\b(?:that|who|which)\b", head))
            is_free = is_free and not (opener in NARROWING and COUNT.search(head))
            is_clause = opener == ";" or (opener in WITHOUT_COMMA and is_free)
        if is_clause:
            yield len(head)


def _without(start: int, end: int, dropped: list[Span]) -> list[Span]:
    kept = []
    for a, b in dropped:
        if start <= a and b <= end:
            kept.append((start, a))
            start = b
    return [(a, b) for a, b in [*kept, (start, end)] if a < b]
