"""The dates that a sentence speaks of, counted from the day on which it was published."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from ..text.stated_dates import stated_dates
from ..text.verbs import AUXILIARIES, PRESENT, is_finite
from ..text.words import has_han
from ..timeline.dates.clock import HAN_NUMBER, number
from ..timeline.dates.context import WEEKDAYS
from ..timeline.dates.forms import HAN_WEEKDAY
from ..timeline.dates.mentions import find_date

COUNTS = {"a": 1} | {word: i for i, word in enumerate("one two three four five six seven eight nine ten".split(), 1)}
STEPS = {"last": -1, "this": 0, "next": 1, "yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
STEPS |= {"前": -2} | dict.fromkeys("昨上去", -1) | dict.fromkeys("今本这這", 0) | dict.fromkeys("明下", 1)
STEPS |= dict.fromkeys("后後", 2)
UNITS = {"天": "day", "年": "year", "月": "month"} | dict.fromkeys("周週", "week")
RELATIVE = re.compile(
    r"\b(?:(?P<step>[Ll]ast|[Tt]his|[Nn]ext) )?(?P<weekday>(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b"
    r"(?! (?:Times|Telegraph|Mirror|Express|Herald|[Ss]chool))(?: (?:morning|afternoon|evening|night)\b)?"
    r"|\b(?P<day>[Yy]esterday|[Tt]omorrow|[Tt]onight|today|^Today)\b(?: (?:morning|afternoon|evening)\b)?"
    r"|(?<!the )\b(?P<of>[Ll]ast|[Tt]his|[Nn]ext) (?P<unit>night|morning|afternoon|evening|week(?:end)?|month|year)\b"
    rf"|\b(?P<count>\d\d?|(?i:{'|'.join(COUNTS)})) (?P<span>day|week|month|year)s? ago\b"
)
HAN_RELATIVE = re.compile(
    rf"(?P<step>[上本这這下])?[个個]?(?P<weekday>{HAN_WEEKDAY})(?![年次些个個])"
    r"|(?<![如至当當此之提日目])(?P<day>[昨今明][天日晚早晨夜]|[前后後]天)"
    r"|(?<![以马馬])(?P<of>[上本下](?=[个個]?[月周週])|[去今明前](?=年))[个個]?(?P<unit>[月周週年])"
    rf"|(?P<count>{HAN_NUMBER}{{1,2}})[个個]?(?P<span>[天周週月年])前"
)
HAN_DATE = re.compile(
    rf"(?:(?P<year>[\d〇零一二三四五六七八九]{{4}})年|(?P<years_on>[去今明前])年)?"
    rf"(?:(?<![\d第])(?P<month>{HAN_NUMBER}{{1,2}})月份?|(?P<months_on>[上本下])[个個]?月)?"
    rf"(?:(?<![\d第])(?P<day>\d\d?|(?<=月){HAN_NUMBER}{{1,3}})(?:日(?![内內游元])|(?<=\d)[号號](?![线線楼樓机機文])))?"
)
YEAR_AFTER = re.compile(r",? (?:of )?(last|this|next) year")
TO_COME = re.compile(
    r"\b(?:will|would(?:n['’]t)?|won['’]t|['’]ll|(?:is|are) (?:\w+ )?(?:due|expected|scheduled|set|slated|planned|to)"
    r"|plans? to|until|starting)\b|[将將]|[预預][计計]|[计計][划劃]|[拟擬]|定[于於]"
)
# "Since 20 April", "the April 20 blast" and "Tuesday's vote" date something else than what the sentence tells.
IN_PASSING = re.compile(
    r"(?i)(?:\b(?:since|until|till|by|from|before|after|to|of|the|an?|its|his|her|their) |[自至到截])$"
)
OWNS = re.compile(r"['’]s\b|以[来來]|的")
HAS_YEAR = re.compile(r"\d{4}|year|年")
SOON = 6  # months


class Mention(NamedTuple):
    """`date` is ISO 8601, and is empty for a time too vague to have one, such as "last week".

    A day with no year has a `rival`, in the year that the article last spoke of.
    """

    start: int
    end: int
    date: str
    is_relative: bool
    is_in_passing: bool
    rival: str = ""


def mentions_in(sentence: str, published: date | None, year: int | None = None) -> list[Mention]:
    """With no day of publication, only stated dates count, and one with no year takes `year`."""
    chinese = has_han(sentence)
    stated = list((_han_stated if chinese else _stated)(sentence, published, year))
    spans = [(*one, False) for one in stated]
    for found in (HAN_RELATIVE if chinese else RELATIVE).finditer(sentence) if published else ():
        if published and not any(start - 3 <= found.end() and found.start() <= end + 3 for start, end, _ in stated):
            spans.append((*found.span(), _counted(found, published), True))
    mentions = []
    for start, end, iso, is_relative in sorted(spans):
        is_in_passing = bool(IN_PASSING.search(sentence[:start]) or OWNS.match(sentence, end))
        is_open = len(iso) > 4 and not (is_relative or HAS_YEAR.search(sentence, start, end))
        rival = _iso(year, *map(int, iso.split("-")[1:])) if is_open and year and str(year) < iso[:4] else ""
        mentions.append(Mention(start, end, iso, is_relative, is_in_passing, rival))
        year = int(iso[:4]) if iso and not (is_open or is_relative) else year
    return mentions


def _stated(sentence: str, published: date | None, year: int | None) -> Iterator[tuple[int, int, str]]:
    for one in stated_dates(sentence):
        after = YEAR_AFTER.match(sentence, one.end) if published and not one.year else None
        if one.month:
            given = published.year + STEPS[after[1]] if published and after else one.year
            given = given or _likely_year(one.month, one.day, published, sentence[: one.start]) or year
            if given and (iso := _iso(given, one.month, one.day)):
                yield one.start, after.end() if after else one.end, iso
        elif one.year and find_date(sentence[max(0, one.start - 12) : one.end + 30]):
            yield one.start, one.end, str(one.year)


def _han_stated(sentence: str, published: date | None, year: int | None) -> Iterator[tuple[int, int, str]]:
    for found in HAN_DATE.finditer(sentence):
        given, month, day = (number(found[name]) if found[name] else None for name in ("year", "month", "day"))
        if not (given or month or day):
            continue
        if published and found["years_on"]:
            given = published.year + STEPS[found["years_on"]]
        if published and day and not month and not given:
            is_past = day > published.day and not TO_COME.search(sentence[: found.start()])
            given, month = _months_on(published, STEPS[found["months_on"]] if found["months_on"] else -is_past)
        given = given or (month and (_likely_year(month, day, published, sentence[: found.start()]) or year))
        if given and (iso := _iso(given, month, day)):
            yield *found.span(), iso
            year = given


def _likely_year(month: int, day: int | None, published: date | None, before: str) -> int | None:
    """The last such date, unless the words `before` it look ahead, or it is soon to come and they do not look back."""
    if published is None:
        return None
    if (month, day or 0) <= (published.month, published.day):
        is_next = before.endswith("next ") or (TO_COME.search(before) and published.month - month > 12 - SOON)
        return published.year + bool(is_next) - (before.endswith("last ") and month == published.month and not day)
    is_past = before.endswith(("last ", "since ")) or (day and looks_back(before) and month > published.month + 1)
    is_ahead = TO_COME.search(before) or (month - published.month < SOON and not is_past)
    return published.year - (not is_ahead)


def looks_back(text: str) -> bool:
    """Has it a verb in the past tense?"""
    return any(
        word in ("was", "were", "had") or (is_finite(word) and word not in PRESENT | AUXILIARIES)
        for word in text.split()
    )


def _counted(found: re.Match[str], published: date) -> str:
    if found["weekday"]:
        return _weekday(found, published).isoformat()
    if found["day"]:
        word = found["day"].lower()
        return (published + timedelta(STEPS.get(word, STEPS.get(word[0], 0)))).isoformat()
    unit, count = found["unit"] or found["span"], (found["count"] or "").lower()
    unit = UNITS.get(unit, unit)
    steps = -(COUNTS.get(count) or number(count)) if count else STEPS[found["of"].lower()]
    if unit == "month":
        return _iso(*_months_on(published, steps))
    if unit == "year":
        return str(published.year + steps)
    return "" if unit.startswith("week") else (published + timedelta(steps)).isoformat()


def _weekday(found: re.Match[str], published: date) -> date:
    ahead = next(i for i, name in enumerate(WEEKDAYS) if name.match(found["weekday"])) - published.weekday()
    step = STEPS.get((found["step"] or "").lower())
    if step is not None and has_han(found[0]):  # Chinese counts in calendar weeks
        return published + timedelta(ahead + 7 * step)
    if step == 1 or (step != -1 and TO_COME.search(found.string[: found.start()])):
        return published + timedelta(ahead % 7 or 7 * (step == 1))
    return published - timedelta(-ahead % 7 or 7 * (step == -1))


def _months_on(day: date, months: int) -> tuple[int, int]:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return year, month + 1


def _iso(year: int, month: int | None = None, day: int | None = None) -> str:
    """Empty if there is no such date."""
    with suppress(ValueError):
        return date(year, month or 1, day or 1).isoformat()[: 10 if month and day else 7 if month else 4]
    return ""
