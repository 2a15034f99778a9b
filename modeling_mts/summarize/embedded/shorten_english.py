"""Safe ways to shorten an English sentence: each deletes asides or clauses, and leaves the main clause whole."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...text.clauses import PREPOSITIONS, PRONOUNS, RELATIVES, SUBORDINATORS, Clause, main_clause
from ...text.qualifiers import NEGATION, RANKING
from ...text.verbs import AUXILIARIES, BEFORE_NOUN, is_finite, is_participle
from .cuts import Cuts, Span

CONNECTIVE = re.compile(
    r"(?:However|Meanwhile|Moreover|Furthermore|Additionally|In addition|Nevertheless|Nonetheless|Also|Thus"
    r"|Therefore|Consequently|As a result|Subsequently|Eventually|Finally|Later|Afterwards?|Instead"
    r"|For example|Indeed), |(?:But|And) "
)
BRACKET = re.compile(r" \([^()]*\)(?=[ ,.;]|$)|, however,(?= )")
AFTER_COMMA = frozenset(
    "which where who whom when while whilst before after because including with following so".split()
)
WITHOUT_COMMA = frozenset("after before when while because following during alongside despite".split())
PHRASES_WITHOUT_COMMA = (
    "due to",
    "in order to",
    "as part of",
    "along with",
    "as well as",
    "at the age of",
    "as a result of",
)
PHRASES_AFTER_COMMA = ("in which", "during which", "for which", "of which", "as well as", "such as")
NEEDS_MORE = (
    BEFORE_NOUN
    | PREPOSITIONS
    | AUXILIARIES
    | RELATIVES
    | frozenset(
        """and or but shortly soon just immediately only even long well right all both not being been be named modeled
    modelled sought looked look came come comes occurred happened especially particularly mainly""".split()
    )
)
TIME_NOUN = re.compile(
    r"(?:time|place|(?:second|minute|hour|day|night|week|month|year|decade)s?)$"
)  # "two days [after]"
NEEDS_PARTNER = re.compile(r"\b(?:between|both|either|so|such|too|whereas)\b")
# With these, "when" or "after" may state a condition.
YET_TO_HAPPEN = re.compile(
    r"\b(?:will|would|can|may|must|(?:agree|promise|plan|vow|offer|pledge|threaten|is|are)\w* to)\b"
)
ADVERBS = frozenset("then later also subsequently eventually thus thereby finally soon again".split())
OPENS_A_CLAUSE = RELATIVES | (SUBORDINATORS - PREPOSITIONS) | (PRONOUNS - {"it"})
SHORTEST_CLAUSE = 6


def english_cuts(sentence: str) -> Cuts:
    connective = CONNECTIVE.match(sentence)
    start = connective.end() if connective else 0
    asides = [found.span() for found in BRACKET.finditer(sentence)]
    clause = main_clause(" " * start + sentence[start : start + 1].upper() + sentence[start + 1 :])
    if clause is None:
        return Cuts([start], asides, [])
    starts = [start] + ([clause.tokens[clause.subject].start] if _opener_can_go(clause, sentence) else [])
    return Cuts(
        starts, sorted(asides + _aside_before_verb(clause) + _link_at_verb(clause)), list(_ends(clause, sentence))
    )


def _opener_can_go(clause: Clause, sentence: str) -> bool:
    """ "After leaving school, he joined the navy" can lose its opener; a date, a place or an antecedent cannot."""
    words = [token.text for token in clause.tokens]
    if clause.subject < 3 or words[clause.subject - 1] != "," or NEGATION.search(sentence):
        return False
    first, rest = words[0].lower(), words[clause.subject :]
    if RANKING.search(" ".join(rest)) or {"it", "them", "there", "its", "him", "this", "so"} & set(rest):
        return False
    shares_subject = is_participle(first) or first == "born" or is_participle(words[1])
    if first in ("after", "following", "despite", "upon", "while", "having", "born") or is_participle(first):
        return first not in ("starting", "beginning", "assuming", "depending", "excluding", "barring") and (
            shares_subject or first == "following" or rest[0] not in PRONOUNS | {"his", "her", "their"}
        )
    return False


def _aside_before_verb(clause: Clause) -> list[Span]:
    commas = [token for token in clause.tokens[clause.subject : clause.verb] if token.text == ","]
    if len(commas) != 2 or not re.match(
        r"(?:who|which|an?|the|[a-z]+ed)$", clause.tokens[clause.tokens.index(commas[0]) + 1].text
    ):
        return []
    return [(commas[0].start, commas[1].end)]


def _link_at_verb(clause: Clause) -> list[Span]:
    """The "also" of "She also wrote" or "She was also elected" points at a sentence that the summary may not hold."""
    tokens, verb = clause.tokens, clause.verb
    places = [verb - 1, *([verb + 1] if tokens[verb].text in AUXILIARIES else [])]
    return [
        (tokens[i - 1].end, tokens[i].end)
        for i in places
        if clause.subject < i < len(tokens) - 1 and tokens[i].text == "also" and tokens[i - 1].text not in (",", "but")
    ]


def _ends(clause: Clause, sentence: str) -> Iterator[int]:
    """Yield the places where the sentence could stop."""
    tokens, words = clause.tokens, [token.text for token in clause.tokens]
    if not clause.sure and any(word in AUXILIARIES for word in words[clause.verb :]):
        return
    for i in range(max(clause.verb + 2, clause.subject + SHORTEST_CLAUSE - 1), len(words) - 2):
        head, last = sentence[: tokens[i].start].rstrip(), words[i - 1]
        if _leaves_clause_open(words[clause.verb + 1 : i]):
            continue
        if words[i] == ";":
            if ":" not in words[:i] and main_clause(sentence[tokens[i + 1].start :]):
                yield len(head)
            return
        if NEGATION.search(head) or last in NEEDS_MORE or not (last[-1].isalnum() or last[-1] in ')"”'):
            continue
        if YET_TO_HAPPEN.search(head) and {"when", "after", "before", "while", "following"} & set(words[i : i + 2]):
            return
        if words[i] == ",":
            if _clause_after_comma(words[i + 1 :], last):
                yield len(head)
                if is_finite(words[i + 1]):
                    return  # a later cut would leave a list of verbs without its "and"
        elif not is_finite(last) and not NEEDS_PARTNER.search(head) and _clause_follows(words[i:], last, head):
            yield len(head)


def _leaves_clause_open(words: list[str]) -> bool:
    """Has a further clause begun, and not yet reached its verb? As in "said that the ship[, which ...]"."""
    is_open = False
    for before, word in zip(["", *words], words, strict=False):
        joins = before in (",", "and", "but") and word in ("and", "but", "the", "in", "on", "after") and "," in words
        if joins or word in OPENS_A_CLAUSE:
            is_open = True
        elif is_finite(word) and before not in BEFORE_NOUN:
            is_open = False
    return is_open


def _clause_after_comma(rest: list[str], last: str) -> bool:
    word = rest[1] if rest[0] in ADVERBS else rest[0]
    if word == "and":
        return _new_predicate(rest[1:]) or " ".join(rest[:3]).startswith(("and in 1", "and in 2"))
    resumes = any(a == "," and (b in AUXILIARIES or b in ("that", "to")) for a, b in pairwise(rest))
    renames = word in ("a", "an") and not last.islower() and "," not in rest
    is_verb = (is_participle(word) or is_finite(word)) and rest[1] not in (",", "and", ".") and word not in AUXILIARIES
    return not resumes and (
        word in AFTER_COMMA or renames or is_verb or " ".join(rest[:3]).startswith(PHRASES_AFTER_COMMA)
    )


def _clause_follows(rest: list[str], last: str, head: str) -> bool:
    if rest[0] == "and":
        return _new_predicate(rest[1:]) and not is_participle(last)
    if (
        RANKING.search(head)
        or TIME_NOUN.match(last)
        or last.endswith("ly")
        or re.search(r"\b(?:that|who|which)\b", head)
    ):
        return False
    if rest[0] in ("where", "which") and not last.islower():
        return True
    after_year = re.search(r"\b(?:in|on) [\w ,]{0,16}\d{4}$", head) and rest[0] in (
        "at",
        "in",
        "with",
        "under",
        "against",
    )
    return bool(after_year) or rest[0] in WITHOUT_COMMA or " ".join(rest[:4]).startswith(PHRASES_WITHOUT_COMMA)


def _new_predicate(rest: list[str]) -> bool:
    rest = rest[rest[0] in ADVERBS :]
    if len(rest) < 3:
        return False
    has_object = not rest[1].islower() or rest[1] in NEEDS_MORE or rest[0] in AUXILIARIES  # not "and related works"
    return rest[0] in PRONOUNS or (is_finite(rest[0]) and has_object)
