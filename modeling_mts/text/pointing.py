"""Sentences that lean on an earlier one for who, what or when they are about."""

import re

from .months import MONTHS
from .verbs import is_finite
from .words import FUNCTION_WORDS, NAME

PERIOD = r"(?:year|season|month|week|day|night|morning|afternoon|evening|summer|winter|spring|autumn)"
DEMONSTRATIVE = re.compile(  # of what was said last, not of who or when
    rf"(?:(?:However|But|And),? )?(?i:th(?:is|at|ese|ose))\b(?! (?:same )?{PERIOD}| (?:time|weekend|who|of|in|with)\b)"
    r"|[这這]|此(?![后後外时時前])"
)
OPENS_WITH_PRONOUN = re.compile(
    r"(?:(?:However|But|Then),? )?(?:(?:In|On|By|At|From|After|During|Later)\b[^,.]{0,40}?(?:,|\d) )?"
    r"(?i:he|she|it|they|his|her|its|their|this|these)\b"
    r"|(?:[于於在]?[\d年月日至到间間初底]+，?)?(?:[他她它这這该該]|此(?![后後外时時前]))"
)
EARLY_PRONOUN = re.compile(
    r"(?:(?:In|On|By|At) [^,.]{0,30}?(?:,|\d) )?"
    r"(?P<lead>(?:[^\s,]+ ){1,4}(?=(?:him|her|his)\b))?(?P<word>(?i:he|she|it|him|her|his))\b"
)
SEVERAL = re.compile(r"\w{4,}[^aeiosu]s|police|staff|people")  # "Searchers" cannot be who "her" is
RELATIVE_TIME = re.compile(
    rf"(?i:\b(?:the (?:next|following|previous|same)|that(?: same)?) (?:{PERIOD}|fall)\b(?! (?:as|of|that)\b)"
    r"|\b(?:minute|hour|day|week|month|year|decade)s? "
    r"(?:(?:later|earlier)\b(?! than)|(?:after|before) th(?:at|is)(?=[,.])|afterwards?\b))"
    r"|(?i:\b(?:around|at|by|during) th(?:is|at) time\b)"
    r"|[同次翌隔当當该該][年月日天]|第二[年天]|(?<!\d{3})[\d一二两兩三四五六七八九十数數几幾半][个個]?(?:年|月|天|周|週)[之以]?[后後]"
)
OPENING_MONTH = re.compile(r"^(?P<lead>[于於在])?\d\d?月")  # a year that comes later is not this month's
NAMES_A_MONTH = re.compile(rf"\b(?:[Ii]n|[Oo]n|[Bb]y|early|late|\d) (?:{'|'.join(MONTHS)})\b|{OPENING_MONTH.pattern}")


def points_back(sentence: str) -> bool:
    """Does a pronoun come early in it, before any name that it could stand for?"""
    if OPENS_WITH_PRONOUN.match(sentence) or DEMONSTRATIVE.match(sentence):
        return True
    if not (early := EARLY_PRONOUN.match(sentence)):
        return False
    following = re.match(r" (\w+)", sentence[early.end() :])
    is_object = early["word"] == "him" or not following or following[1] in FUNCTION_WORDS
    names = (name[0].lower() for name in NAME.finditer(re.sub("^(?:The|An?) ", "", early["lead"] or "")))
    return is_object or all(name in FUNCTION_WORDS or is_finite(name) or SEVERAL.fullmatch(name) for name in names)
