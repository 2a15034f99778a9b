"""Tests of what limits a claim: a negation, a source, a doubt, a condition or a correction stays with it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...text.qualifiers import (
    ATTRIBUTION,
    CONDITION,
    CORRECTION,
    COUNT,
    DENIAL,
    NARROWING,
    POSSIBILITY,
    TAKING_BACK,
    limits_the_one_before,
)
from ...text.sentences import sentence_spans, split_sentences
from ...text.statements import Statement, Word
from ...text.words import words_of
from ..excerpts import Excerpt
from .claims import Draft, parsed, terms_in, terms_of, words_in

FINDING = re.compile(r"\b(?:found|concluded|ruled|announced|admitted)\b[^,]{0,25} that\b")
LEADING_PHRASE = re.compile(r"(?:Following|After|Amid|Despite) [^,.]+, (?=(?:the )?[A-Z])")
RECORD = re.compile(
    r"\bthe (?P<word>first|only|youngest|oldest) (?:[\w-]+ ){0,3}?to (?P<bound>.+?)"
    r"(?=[,;(]|\.(?: |$)| (?:and|when|after|on|for) | in \d{4}|$)"
)
NOT_ANY = re.compile(r"\b(?P<word>not|never) [^,.;]*\bany \w+ (?P<bound>(?:(?!and |but |after )[^,.;])+)")
NOT_UNTIL = re.compile(r"\b(?P<word>not) [^,.;]+ (?P<bound>until)\b")
CONTRASTS = frozenset("but however although though".split())
GOVERNED = 3  # words after a negation or a "may"
TOLD = 2  # words that show that a part of an event is being retold


def loses_a_negation(draft: Draft) -> bool:
    """Or gains one."""
    denied = {term for one in draft.sources for found in DENIAL.finditer(one.text) for term in _around(found)}
    return any(not denied & _around(found) for found in DENIAL.finditer(draft.text)) or _loses_near(DENIAL, draft)


def loses_a_doubt(draft: Draft) -> bool:
    return _loses_near(POSSIBILITY, draft)


def loses_a_source(draft: Draft) -> bool:
    """What follows "said" is only somebody's word; with "according to" or a closing "she said", all of it is."""
    for found, before, after in _occurrences(ATTRIBUTION, draft):
        scope = after + before if _is_source_of_all(found, after) else after
        if (lead := LEADING_PHRASE.match(found.string)) and found.end() < lead.end():
            scope = [word for word in scope if word.start < lead.end()]
        said = f"{draft.text} {_undated(words_in(draft.text))}"
        if len(_retold(scope, draft) - _terms_beside(found, draft)) >= TOLD and not (
            ATTRIBUTION.search(said) or FINDING.search(said)
        ):
            return True
    return False


def loses_a_condition(draft: Draft) -> bool:
    return any(
        len(_retold(before + after, draft)) >= TOLD and not (CONDITION.search(draft.text) and _retold(after, draft))
        for _, before, after in _occurrences(CONDITION, draft)
    )


def loses_what_is_counted(draft: Draft) -> bool:
    """ "14 people died when the tower fell" is not the toll of the whole disaster."""
    for excerpt in draft.brief.told:
        for first, second in pairwise(parsed(excerpt.text)):
            if second.words and second.words[0].text in NARROWING:
                counts = terms_in(" ".join(COUNT.findall(excerpt.text, _start(first), _start(second))))
                if counts & draft.terms and not (second.terms - first.terms - draft.known) & draft.terms:
                    return True
    return False


def loses_a_bound(draft: Draft) -> bool:
    """As in "the first to fly it [in a glider]", "never paid any tax [in Sund]" and "did not sign [until May]"."""
    for said, origin in draft.claims:
        source = origin.excerpt.text[_start(origin.statement) :]
        for pattern in (RECORD, NOT_ANY, NOT_UNTIL):
            if (found := pattern.search(source)) and _start(origin.statement) + found.start() < _end(origin.statement):
                is_retold = re.search(rf"\b{found['word']}\b", draft.text) and terms_in(found[0]) & said.terms
                if is_retold and terms_in(found["bound"]) - draft.terms - draft.known:
                    return True
    return False


def loses_a_correction(draft: Draft) -> bool:
    """Whoever tells what comes before "but" or "later corrected" tells some of what comes after."""
    for excerpt in draft.brief.told:
        words, spans = words_in(excerpt.text), sentence_spans(excerpt.text)
        for found in CORRECTION.finditer(excerpt.text):
            start, end = next(span for span in spans if found.start() < span[1])
            if found.end() <= _end(parsed(excerpt.text)[0]) and found[0].lower() not in CONTRASTS:
                continue  # it is the event's own deed, and nothing has been said that it could take back
            if TAKING_BACK.match(found[0]) and found[0].split()[-1] in words_of(draft.text):
                continue
            if found.start() == start or TAKING_BACK.match(found[0]):  # it may answer an earlier sentence
                start = 0
            before = {word.term for word in words if word.term and start <= word.start < found.start()}
            after = {word.term for word in words if word.term and found.start() <= word.start < end} - before
            if len(before & draft.terms) >= TOLD and after and not after & draft.terms:
                return True
    return False


def loses_what_is_taken_back(draft: Draft) -> bool:
    """An event that opens by denying what the summary has said is not told by its later sentences alone."""
    said = terms_in(" ".join(draft.brief.written)) - terms_in(draft.brief.title)
    openings = (split_sentences(one.text)[0] for one in draft.brief.told)
    denied = (terms_in(text) & said for text in openings if DENIAL.search(text))
    return any(terms and not terms & draft.terms for terms in denied)


def loses_what_follows(draft: Draft) -> bool:
    """Whoever tells a sentence tells the next one too, if that gives its source, a doubt or a condition."""
    for excerpt in draft.brief.told:
        for before, after in pairwise(excerpt.text[start:end] for start, end in sentence_spans(excerpt.text)):
            own = terms_in(after) - terms_in(before)
            is_retold = len((terms_in(before) - terms_in(after)) & draft.terms) >= TOLD
            if is_retold and limits_the_one_before(after) and len(own & draft.terms) < min(TOLD, len(own)):
                return True
    return False


def _is_source_of_all(found: re.Match[str], after: list[Word]) -> bool:
    """A closing source has a finite verb, after a comma."""
    is_closing = len(after) < 3 and re.search(r",[\"”’']? [^,]{1,60}$", found.string[: found.start()])
    return found[0].lower() == "according" or bool(is_closing and not found[0].endswith("ing"))


def _governed(found: re.Match[str]) -> list[str]:
    """The first terms after a qualifier, short of any punctuation."""
    phrase = re.split(r"[,;:.!?](?:\s|$)", found.string[found.end() : found.end() + 200].lstrip(",: "))[0]
    end = found.string.index(phrase, found.end()) + len(phrase)
    return [word.term for word in words_in(found.string) if found.end() <= word.start < end and word.term][:GOVERNED]


def _around(found: re.Match[str]) -> set[str]:
    """With what it governs, the word itself ("refused"), or else the one before ("was it a bomb? It was not")."""
    before = [word.term for word in words_in(found.string) if word.start < found.start() and word.term]
    return {*(_governed(found) or before[-1:]), *(terms_in(found[0]) - {"not", "no"})}


def _loses_near(pattern: re.Pattern[str], draft: Draft) -> bool:
    """A statement that retells the words just after such a qualifier has one too, or follows one in its sentence."""
    for excerpt in draft.cited:
        for found in pattern.finditer(excerpt.text):
            source = next(one for one in reversed(parsed(excerpt.text)) if _start(one) < found.end())
            governed, elsewhere = set(_governed(found)), _terms_outside(excerpt, found.start(), _end(source), draft)
            for statement, origin in draft.claims:
                said = [word for word in words_in(draft.text) if word.start < _end(statement)]
                said = statement.words if pattern is DENIAL else said
                is_retold = origin.statement is source and (governed - elsewhere or governed) & statement.terms
                if is_retold and not pattern.search(_undated(said)):
                    return True
    return False


def _start(statement: Statement) -> int:
    return statement.words[0].start if statement.words else 0


def _end(statement: Statement) -> int:
    return statement.words[-1].start + len(statement.words[-1].text) if statement.words else 0


def _undated(words: list[Word]) -> str:
    """So that "agreed in May to pay" reads "agreed to pay"."""
    kept = (word.text if word.term or word.text.islower() else "#" for word in words)
    return re.sub(r" (?:in|on|at)(?: #)+", "", " ".join(kept))


def _terms_outside(excerpt: Excerpt, start: int, end: int, draft: Draft) -> set[str]:
    others = terms_of(one for one in draft.sources if one != excerpt)
    return {word.term for word in words_in(excerpt.text) if not start <= word.start < end} | draft.known | others


def _occurrences(pattern: re.Pattern[str], draft: Draft) -> Iterator[tuple[re.Match[str], list[Word], list[Word]]]:
    """Each match in an event that is retold, with the words before and after it in its sentence."""
    for excerpt in dict.fromkeys(claim.origin.excerpt for claim in draft.claims):
        for start, end in sentence_spans(excerpt.text):
            words = [word for word in words_in(excerpt.text) if start <= word.start < end and word.term]
            for found in pattern.finditer(excerpt.text, start, end):
                before = [word for word in words if word.start < found.start()]
                yield found, before, [word for word in words if word.start >= found.end()]


def _terms_beside(found: re.Match[str], draft: Draft) -> set[str]:
    """What the draft may have taken from the other sentences that it tells."""
    start, end = next(span for span in sentence_spans(found.string) if found.start() < span[1])
    own = {word.term for word in words_in(found.string) if not start <= word.start < end}
    return own | terms_of(one for one in draft.brief.told if one.text != found.string)


def _retold(words: list[Word], draft: Draft) -> set[str]:
    return {word.term for word in words if not word.is_name} & draft.terms
