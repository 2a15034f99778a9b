"""Tests of pronouns: each points at someone whom the reader knows, and at the same one as in the event."""

import re

from ...text.statements import SUBJECT_PRONOUNS
from .claims import Draft, words_in

PERSONAL = frozenset("he she his her him".split())
GENDERS = (
    re.compile(r"(?i)\b(?:he|his|him|himself|mr|sir|lord|king)\b"),
    re.compile(r"(?i)\b(?:she|hers?|herself|mrs|ms|miss|dame|lady|queen)\b"),
)
FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]ur|us|[Mm]y|me)\b")
THIRD_PERSON = re.compile(r"(?i)\b(?:it|its|they|their|them)\b")


def leaves_a_stranger(draft: Draft) -> bool:
    """A "he" or "she" needs someone before it, and a summary cannot open with "it"."""
    said = words_in(draft.text)
    pronoun = next((i for i, word in enumerate(said) if word.text.lower() in PERSONAL), len(said))
    first = next((word.text.lower() for word in said if word.term or word.text.lower() in SUBJECT_PRONOUNS), "")
    is_unnamed = pronoun < len(said) and not any(word.term for word in said[:pronoun])
    return not draft.brief.written and (is_unnamed or first in ("it", "they"))


def changes_a_pronoun(draft: Draft) -> bool:
    """No "he" or "she" is a guess, and "our" does not become "its"."""
    told = " ".join(one.text for one in draft.brief.told)
    if any(gender.search(draft.text) and not gender.search(draft.whole_text or told) for gender in GENDERS):
        return True
    is_lost = len(FIRST_PERSON.findall(draft.text)) < len(FIRST_PERSON.findall(told))
    return is_lost and len(THIRD_PERSON.findall(draft.text)) > len(THIRD_PERSON.findall(told))
