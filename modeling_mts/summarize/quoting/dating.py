"""Putting an event's date before a sentence that does not state it, no more exactly than the story needs."""

import re
from collections.abc import Callable, Sequence

from ...text.months import MONTHS
from ...text.pointing import OPENING_MONTH
from ...text.verbs import BEFORE_NOUN, is_finite
from ...text.words import FUNCTION_WORDS, YEAR, has_han
from ..dating import Day, day_reached

OWN_PHRASE = re.compile(
    r"(?:[OI]n (?:\d+ )?(?:[A-Z][a-z]+ )?\d{4}|\d{4}年(?:\d+月)?(?:\d+日)?)(?: at )?(?P<clock>\d.*)?"
)
OPENS_WITH_TIME = re.compile(
    rf"(?:In(?! (?!{'|'.join(MONTHS)})[A-Z][a-z]+, )|On|At|By|From|Since|Between|As of|Around|Later|Earlier)\b"
    r"|(?:INFO|WARN\w*|ERROR|DEBUG|FATAL|CRITICAL)\b|[\d(\[“]"
)
NEVER_NAMES = re.compile(
    r"(?:Several|Dozens|Hundreds|Thousands|Tens|Millions|Some|More|Most|About|Nearly|Almost|Former|Many|Both|All|No|One"
    r"|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|[A-Z][a-z]{3,}(?:ators|utors|ists|tions?|ments?|ities))$"
)
YEARS_OF_MONTHS, MONTHS_OF_DAYS = 12, 3  # a story shorter than this is dated to the month; to the day


def date_to_say(phrase: str, others: Sequence[str], written: Sequence[str], language: str | None) -> str:
    """`others` hold the dates of the summary's other events, and `written` is the summary so far."""
    own, found = day_reached(phrase), OWN_PHRASE.fullmatch(phrase)
    if not found or not own.year:
        return f"At {phrase}" if language == "en" and re.match(r"\d\d?:\d\d", phrase) else phrase
    if language is None:
        return "-".join(f"{part:02}" for part in own if part) + (f" {found['clock']}" if found["clock"] else "")
    depth = _depth(own, [day for day in map(day_reached, others) if day.year])
    said, clock = Day(*own[:depth]), found["clock"] if depth > len(own) else None
    reached = day_reached(" ".join(written))
    is_chinese = has_han(phrase)
    if said.day and said == reached:
        return (clock or "同日") if is_chinese else f"At {clock}" if clock else "That day"
    if said.month and said.year == reached.year and set(YEAR.findall(written[-1])) <= {str(own.year)}:
        said = said._replace(year=None)
    if is_chinese:
        return "".join(f"{part}{unit}" for part, unit in zip(said, "年月日", strict=True) if part) + (clock or "")
    words = [
        "On" if said.day else "In",
        said.day,
        said.month and MONTHS[said.month - 1],
        said.year,
        clock and "at",
        clock,
    ]
    return " ".join(str(word) for word in words if word)


def _depth(own: Day, others: Sequence[Day]) -> int:
    """How many of year, month, day and time to say."""
    if not others:
        return len(own) + 1
    months = [12 * (day.year or 0) + (day.month or 0) for day in (own, *others)]
    span = max(months) - min(months)
    shared = max(sum(day[:size] == own[:size] for size in (1, 2, 3)) for day in others)
    return max(shared + 1, 1 + (span < 12 * YEARS_OF_MONTHS) + (span < MONTHS_OF_DAYS))


def dated(date: str, body: str, language: str | None, is_common: Callable[[str], bool]) -> str:
    """`is_common` says if a capitalised first word is an ordinary word."""
    if not date:
        return body
    if has_han(date) or (language == "zh" and not re.match("(?:In|On|At) ", date)):
        if date.endswith("年") and (month := OPENING_MONTH.match(body)):
            lead = month["lead"] or ""
            return lead + date + body.removeprefix(lead)
        return f"{date}，{body}"
    if language is None or OPENS_WITH_TIME.match(body):
        return f"{date}: {body}"
    first, second = [*re.findall(r"(?!of )\b[^\s,]+", body[:80]), "", ""][:2]
    is_verb = is_finite(first.lower()) and second in BEFORE_NOUN - {"of"}  # "Moved to Leith", but not "Ahmed quit"
    is_noun = not second[:1].isupper() and is_common(first)
    is_small = first.lower() in FUNCTION_WORDS and first not in ("I", "Will")
    is_ordinary = is_small or is_verb or is_noun or NEVER_NAMES.match(first)
    if is_finite(first.lower()) and second[:1].isupper() and not is_ordinary:  # suits "Joined Norvik" and "Ahmed Ek"
        return f"{date}: {body}"
    return f"{date}, {body[0].lower() + body[1:] if is_ordinary and first.istitle() else body}"
