"""A draft without a date reads as of the last one written, so it may not lose the one in its event's own text."""

import re
from collections.abc import Sequence

from ..text.pointing import RELATIVE_TIME
from ..text.sentences import Span, sentence_spans
from ..text.stated_dates import stated_dates
from .check.claims import Draft, Origin
from .check.dates import ANOTHER_TIME
from .dating import day_reached, hides_a_new_date
from .excerpts import Excerpt

SAME_YEAR = re.compile(r"(?i)(?:later |earlier |in )?(?:that(?: same)?|the same) year\b")
OTHER_YEARS = re.compile(r"(?i)\b(?:(?:year|decade)s? (?:later|earlier)|the (?:next|following|previous) year)\b")
PART = r"(?:the (?:\w+ ){1,2}of |early |late |mid-)?"
OPENS, SAYS_WHEN = re.compile(f"(?:In|On|By) {PART}"), re.compile(rf"(?i)\b(?:in|on|at|from|by|during) {PART}$")


def opening_date(draft: Draft, excerpts: Sequence[Excerpt]) -> str:
    """The date that opens the entry or the sentence of its first deed, in words. It can be put before the draft."""
    first = draft.brief.told[0]
    if first.date or not draft.claims:
        return "" if first.offset else first.date  # an entry's later sentences may be background
    origin = draft.claims[0].origin
    start, end = _sentence_so_far(origin)
    text = origin.excerpt.text[start:end]
    dates, is_main = stated_dates(text), origin.statement.joiner in ("", "and")
    if origin.excerpt not in draft.brief.told or not is_main or len(dates) > 1:
        return ""
    if dates and dates[0].year and OPENS.fullmatch(text[: dates[0].start]):
        is_moved = RELATIVE_TIME.search(text) or ANOTHER_TIME.search(text)
        return "" if is_moved else text[: dates[0].end]
    year = not dates and SAME_YEAR.match(text) and _year_before(origin.excerpt, start, excerpts)
    return f"In {year}" if year else ""


def loses_a_date(draft: Draft, excerpts: Sequence[Excerpt]) -> bool:
    """Any other date may belong to a part, as in "the house built in 1900", so only another draft can keep it."""
    written = draft.brief.written
    if stated_dates(draft.text) or not day_reached(" ".join(written)).year or opening_date(draft, excerpts):
        return False
    origins = (one for _, one in draft.claims if one.excerpt in draft.brief.told and not one.excerpt.date)
    return any(_loses_years(one, draft) or hides_a_new_date(draft.text, written, _dating(one)) for one in origins)


def _loses_years(origin: Origin, draft: Draft) -> bool:
    return bool(
        OTHER_YEARS.search(origin.excerpt.text, *_sentence_so_far(origin)) and not OTHER_YEARS.search(draft.text)
    )


def _dating(origin: Origin) -> str:
    """The words that date a deed: from its sentence's first "in 2009" on or, for "that fall", all before it."""
    start, end = _sentence_so_far(origin)
    text = origin.excerpt.text[:end]
    for date in stated_dates(text):
        if date.start >= start and _says_when(text[: date.start]):
            return text[date.start :]
    return text if RELATIVE_TIME.search(text, start) else ""


def _says_when(before: str) -> bool:
    return bool(SAYS_WHEN.search(before)) and before.count("(") == before.count(")")


def _sentence_so_far(origin: Origin) -> Span:
    """From the start of its sentence to the end of its statement."""
    start, _ = sentence_spans(origin.excerpt.text)[origin.statement.sentence]
    last = origin.statement.words[-1]
    return start, last.start + len(last.text)


def _year_before(excerpt: Excerpt, place: int, excerpts: Sequence[Excerpt]) -> int | None:
    """What "that year" means. The event before need not be what its author wrote before, so its own must agree."""
    own = [one for one in excerpts if one.event == excerpt.event]
    year = day_reached(" ".join([*(one.text for one in own if one.number < excerpt.number), excerpt.text[:place]])).year
    if year or not own[0].number:
        return year
    last = excerpts[own[0].number - 1]
    year = day_reached(f"{last.date} {last.text}").year
    return year if any(date.year == year for one in own for date in stated_dates(one.text)[:1]) else None
