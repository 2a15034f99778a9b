"""Putting an event's date before a sentence that does not state it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from ...text.months import month_number
from ...text.verbs import BEFORE_NOUN, is_finite
from ...text.words import FUNCTION_WORDS, YEAR, has_han

SPELLED_DATE = re.compile(r"[OI]n (?:(?P<day>\d+) )?(?P<month>[A-Z][a-z]{2})[a-z]* (?P<year>\d+)")
OPENS_WITH_TIME = re.compile(
    r"(?:In|On|At|By|From|Since|During|Between|After|Before|As of|Around|Later|Earlier)\b"
    r"|(?:INFO|WARN\w*|ERROR|DEBUG|FATAL|CRITICAL)\b|[\d(\[]"
)
# Ordinary words that open logs and news, and that a vocabulary learned from Wikipedia may lack.
USUAL_OPENERS = frozenset(
    """error errors alert alerts deploy deployment latency database disk rollback restart traffic customers
    users engineers monitoring incident outage backup payments login requests officials protesters protests troops
    police prosecutors many both all some no one two three four five six seven eight nine ten""".split()
)
NEVER_NAMES = frozenset(
    "Several Dozens Hundreds Thousands Tens Millions Some More Most About Nearly Almost Former".split()
)


def in_figures(phrase: str) -> str:
    """The model reads "On 2 April 1987"; a summary says "On 1987-04-02", which can be checked against its event."""
    found = SPELLED_DATE.match(phrase)
    if not found or not (month := month_number(found["month"])):
        return phrase
    day = f"-{int(found['day']):02}" if found["day"] else ""
    return f"{phrase[:3]}{int(found['year']):04}-{month:02}{day}{phrase[found.end() :]}"


def dates_to_say(dated_events: Sequence[tuple[int, str]]) -> Iterator[str]:
    """Say as much of a date as tells it from the others: "In 1987" across years, and "At 09:12" within a day."""
    years = Counter(year for date in {date for _, date in dated_events} for year in YEAR.findall(date))
    for (last_event, last_date), (event, date) in pairwise([(-1, ""), *dated_events]):
        day, clock = [*re.split(r" at |(?<=日)(?=\d)", date, maxsplit=1), ""][:2]
        year = re.match(r"[OI]n (\d{4})-", day)
        if event == last_event:
            yield ""
        elif clock and last_date.startswith(day):
            yield clock if day.endswith("日") else f"At {clock}"
        elif year and not clock and years[year[1]] == 1 and len(years) > 1:
            yield f"In {year[1]}"
        else:
            yield date


def dated(date: str, body: str, language: str | None, is_common: Callable[[str], bool]) -> str:
    """`is_common` says if a capitalised first word is an ordinary word. Another language gets no English words."""
    if not date:
        return body
    if has_han(date) or (language == "zh" and not re.match("(?:In|On|At) ", date)):
        return f"{date}，{body}"
    if language is None:
        return re.sub("^(?:In|On|At) |(?<= )at ", "", date) + f": {body}"
    if OPENS_WITH_TIME.match(body) and not re.match("After|Before|During", body):
        return f"{date}: {body}"
    first, second = [*re.findall(r"(?!of )\b[^\s,]+", body[:80]), "", ""][:2]
    is_verb = is_finite(first.lower()) and second in BEFORE_NOUN - {"of"}  # "Moved to Leith", but not "Ahmed quit"
    is_noun = not second[:1].isupper() and (first.lower() in USUAL_OPENERS or is_common(first))
    is_ordinary = (
        (first.lower() in FUNCTION_WORDS and first not in ("I", "Will")) or is_verb or is_noun or first in NEVER_NAMES
    )
    return f"{date}, {body[0].lower() + body[1:] if is_ordinary and first.istitle() else body}"
