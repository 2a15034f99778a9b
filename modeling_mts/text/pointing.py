"""English sentences that lean on an earlier one for who or what they are about."""

import re

from .lemmas import parts_of_speech

OPENS_WITH_PRONOUN = re.compile(
    r"(?:(?:In|On|By|At|From|After|During|Later)\b[^,.]{0,40}?(?:,|\d) )?"
    r"(?i:he|she|it|they|his|her|its|their|this|these)\b"
)
EARLY_PRONOUN = re.compile(
    r"(?:(?:In|On|By|At) [^,.]{0,30}?(?:,|\d) )?"
    r"(?P<lead>(?:[^\s,]+ ){1,4}(?=(?:him|her|his)\b))?(?P<word>(?i:he|she|it|him|her|his))\b"
)
NAME = re.compile(r"\b[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)*")


def points_back(sentence: str) -> bool:
    """Does a pronoun come early in it, before any name that it could stand for?"""
    early = EARLY_PRONOUN.match(sentence)
    lead = (early and early["lead"]) or ""
    is_named = any(
        name.start() or not parts_of_speech(name[0]) for name in NAME.finditer(re.sub("^(?:The|An?) ", "", lead))
    )
    return bool(OPENS_WITH_PRONOUN.match(sentence) or (early and not is_named))
