"""Tests of pronouns: each points at someone whom the reader knows, and at the same one as in the event."""

import re
from itertools import pairwise

from ...text.pointing import DEMONSTRATIVE, points_back
from ...text.statements import SUBJECT_PRONOUNS
from ...text.voice import FIRST_PERSON
from ...text.words import NAME
from .claims import Draft, terms_in, words_in

PERSONAL = frozenset("he she his her him".split())
GENDERS = (
    re.compile(r"(?i)\b(?:he|his|him|himself|mr|sir|lord|king)\b"),
    re.compile(r"(?i)\b(?:she|hers?|herself|mrs|ms|miss|dame|lady|queen)\b"),
)
OWN_DEED = re.compile(r"(?:^|[.:] )(?:I|[Ww]e)\b")
THIRD_PERSON = re.compile(r"(?i)\b(?:it|its|they|their|them|his|her)\b")
BEFORE_NO_PERSON = re.compile(r"(?i)(?:\b(?:the|an?|in|at|on|of|to|from|for|near|as|into) |[\"“(])$")


def leaves_a_stranger(draft: Draft) -> bool:
    """A "he" or "she" needs someone whom the events name, and an opening "it" or "that" the sentence before it."""
    said = words_in(draft.text)
    first = next((word.text.lower() for word in said if word.term or word.text.lower() in SUBJECT_PRONOUNS), "")
    pronoun = next((i for i, word in enumerate(said) if word.text.lower() in PERSONAL), None)
    points = first in ("it", "they") or DEMONSTRATIVE.match(draft.text)
    if points and (not draft.brief.written or draft.claims[0].origin.statement.sentence > 0):
        return True
    if pronoun is None:
        return False
    before = {word.term for word in said[:pronoun] if word.term}
    names = {word.term for one in draft.sources for word in words_in(one.text) if word.is_name}
    is_pointing_back = any(points_back(one.text) for one in draft.brief.told[:1]) and draft.brief.background
    is_unnamed = is_pointing_back and names and not names & (draft.known | draft.terms)
    return not (draft.brief.written or before) or bool(is_unnamed)


def points_ahead(draft: Draft) -> bool:
    """A clause with an "it" or "them" does not move in front of the clause that it points at."""
    return any(
        first.origin.excerpt == second.origin.excerpt
        and first.origin.place > second.origin.place
        and any(word.text in ("it", "them") for word in first.statement.words)
        for first, second in pairwise(draft.claims)
    )


def loses_whom_it_means(draft: Draft) -> bool:
    """ "Interviewed [by Ann Ek] for her book" has become someone else's book."""
    for said, (excerpt, _) in draft.claims:
        kept = {(one.text, after.term) for one, after in pairwise(said.words) if one.text in ("his", "her")}
        for one, after in pairwise(words_in(excerpt.text)):
            name = after.term and (one.text, after.term) in kept and _last_person(excerpt.text[: one.start])
            if name and not terms_in(name) & (draft.terms | draft.known):
                return True
    return False


def changes_a_pronoun(draft: Draft) -> bool:
    """No "he" or "she" is a guess, and "our" does not become "its" after someone else's deed."""
    told = " ".join(one.text for one in draft.brief.told)
    if guesses_a_gender(draft.text, draft.whole_text or told):
        return True
    is_lost = len(FIRST_PERSON.findall(draft.text)) < len(FIRST_PERSON.findall(told)) and not OWN_DEED.search(told)
    return is_lost and len(THIRD_PERSON.findall(draft.text)) > len(THIRD_PERSON.findall(told))


def guesses_a_gender(text: str, given: str) -> bool:
    return any(gender.search(text) and not gender.search(given) for gender in GENDERS)


def _last_person(text: str) -> str:
    """A first name and a surname, with no "he" or "she" after them."""
    people = [
        one
        for one in NAME.finditer(text)
        if " " in one[0] and words_in(one[0])[0].term and not BEFORE_NO_PERSON.search(text, 0, one.start())
    ]
    return people[-1][0] if people and not re.search(r"(?i)\bs?he\b", text[people[-1].end() :]) else ""
