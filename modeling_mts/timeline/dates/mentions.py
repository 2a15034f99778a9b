"""The date that a sentence states."""

import re

from .forms import BC, NARROW, STATED
from .stamps import Stamp, stamp_at

BEFORE_CHRIST = re.compile(rf"(?:(?:\s?[-–—]\s?|\s(?:to|and|or)\s)\d+)?(?-i:{BC})")
NUMBER = re.compile(r"(?<![\w$£€¥#.,/:-])(?P<year>[12]\d{3}|[1-9]\d\d)(?:s\b)?(?![\w%]|[.,:]\d)")
ALWAYS_BEFORE_YEAR = re.compile(
    r"\b(?:in|since|during|until|till|circa|c\.|AD|early|late|mid|year|spring|summer|autumn|fall|winter|Q[1-4])\s$",
    re.I,
)
OFTEN_BEFORE_YEAR = re.compile(r"\b(?:from|by|between|of|before|after|around|through|for|en|im|em|nel)\s$", re.I)
MAYBE_BEFORE_YEAR = re.compile(r"(?:\b(?:the|an?|his|her|its|their|to)\s|['’]s\s|,\s|\(|^)$", re.I)
BEFORE_VERSION = re.compile(r"\b(?:version|release|build|firmware)\s$", re.I)
UNIT = re.compile(
    r"[\s-]*(?:m|km|kg|ms|ft|mm|cc|hp|rpm|[mgk]b|met(?:re|er)s?|miles?|feet|tons|tonnes|copies|people|men|women|children|staff"
    r"|(?:second|minute|hour|day|year|dollar|euro|pound|unit|case|vote|page|word|game|matche|appearance)s|percent)\b"
)
PLURAL = re.compile(r"\s+(?!(?:was|has|his|its|as|is|this|onwards|elections|series|finals|championships)\b)[a-z]+s\b")
ENDS_PHRASE = re.compile(r"\s*(?:$|[,.;)]|(?:AD|CE|by|and|he|she|the|it|they|when|as|at|after)\b)")
HAS_YEAR = re.compile(r"\d{3}|年")


def find_date(text: str) -> Stamp | None:
    """Return the first date that a sentence states. A bare number counts only where its neighbours make it a year."""
    if not HAS_YEAR.search(text):
        return None
    start, stated = first_stated(text) or (len(text), None)
    doubtful = None
    for number in NUMBER.finditer(text, 0, start):
        before, after = text[max(0, number.start() - 12) : number.start()], text[number.end() : number.end() + 30]
        year, sure = Stamp(number[0], int(number["year"])), ALWAYS_BEFORE_YEAR.search(before)
        if not _may_be_year(int(number["year"]), after, bool(sure)):
            continue
        if sure or (OFTEN_BEFORE_YEAR.search(before) and not PLURAL.match(after)):
            return year
        if MAYBE_BEFORE_YEAR.search(before) and not PLURAL.match(after):
            doubtful = doubtful or year
    return stated or doubtful


def first_stated(text: str) -> tuple[int, Stamp] | None:
    """Return the first date that is more than a bare number, and where it starts."""
    text = text if text.isascii() else text.translate(NARROW)
    firsts = (next(filter(_is_plausible, form.finditer(text)), None) for form in STATED)
    first = min(filter(None, firsts), key=re.Match.start, default=None)
    return (first.start(), found[0]) if first and (found := stamp_at(text, first.start(), STATED)) else None


def _may_be_year(year: int, after: str, is_sure: bool) -> bool:
    if year > 2100 or UNIT.match(after) or BEFORE_CHRIST.match(after):
        return False
    return year >= 1000 or (is_sure and ENDS_PHRASE.match(after) is not None)


def _is_plausible(date: re.Match[str]) -> bool:
    """In running text, "version 2021.3.4" is a name, "may 2000" a verb and 3000年 a span of time."""
    before = date.string[max(0, date.start() - 12) : date.start()]
    if re.match(r"[3-9]\d{3}\s*年|\d{3}\s*年$", date[0]):
        return before[-1:] in ("", "元", "于", "於")
    if BEFORE_CHRIST.match(date.string, date.end()) or re.match(r"may\W+(?:of\s)?\d{4}", date[0]):
        return False
    return not (date.groupdict().get("mark") == "." and BEFORE_VERSION.search(before))
