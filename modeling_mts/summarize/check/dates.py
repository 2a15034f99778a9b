"""Tests of time: each date belongs to the deed that it stands by, as a reader of the whole summary would take it."""

import re
from itertools import pairwise

from ...text.pointing import RELATIVE_TIME
from ...text.stated_dates import StatedDate, stated_dates
from ...text.statements import Statement
from ...text.verbs import is_finite
from ...text.words import FUNCTION_WORDS
from ..dating import Day, day_reached
from .claims import Claim, Draft, Origin, parsed, terms_in

OPENS_WITH_DATE = re.compile(r"(?:In|On|At|By) $")
ANOTHER_TIME = re.compile(r"(?i)\b(?:later|eventually|subsequently|ultimately|previously|earlier)\b")
SOON = re.compile(r"(?i)\b(?:second|minute|moment|hour|day|morning|afternoon|evening|night)s?\b")
AT_ONCE = frozenset({"when", "while"})
OPENS_A_CLAUSE = frozenset("that he she they".split())
TIMELESS = frozenset("although though as because which who where".split())


def dates_of(origin: Origin) -> list[StatedDate]:
    """The statement's own dates; else its entry's, and the nearest in its sentence, or the last year before that."""
    entry, statements = stated_dates(origin.excerpt.date), parsed(origin.excerpt.text)
    own = origin.statement.dates
    if not own:
        is_relative = RELATIVE_TIME.search(" ".join(word.text for word in origin.statement.words))
        later = (one for one in statements[origin.place :] if not _opens_with_date(one))
        around = [] if is_relative else [*statements[origin.place :: -1], *later]
        own = next((one.dates for one in around if one.dates and one.sentence == origin.statement.sentence), [])
        earlier = [] if entry or is_relative else statements[origin.place :: -1]
        years = (
            [date._replace(month=None, day=None, clock=None) for date in one.dates if date.year] for one in earlier
        )
        own = own or next(filter(None, years), [])
    year = day_reached(origin.excerpt.date).year or day_reached(origin.excerpt.text).year
    whole = [date._replace(year=date.year or year) if date.month else date for date in own]
    is_background = own and all(date.year and date.year != year for date in whole) and _leads(origin, own[0])
    is_background = is_background and own[0].start <= origin.statement.words[-1].start
    return whole if is_background else entry + whole


def misdates(draft: Draft) -> bool:
    reached = day_reached(" ".join(draft.brief.written))
    opening: list[StatedDate] = []
    for claim in draft.claims:
        true, said = dates_of(claim.origin), [one for one in claim.statement.dates if not _is_label(one, draft)]
        true = [] if _loses_another_time(claim) else true
        for date in said or ([] if claim.statement.is_aside else opening):
            taken = date._replace(year=date.year or reached.year) if date.month else date
            if not any(_agrees(taken, other) for other in true) or _is_torn_out(date, claim, draft.text):
                return True
            reached = reached.then(date.year, date.month, date.day)
        if any(date.clock for date in said) and not _is_that_day(reached, true):
            return True
        if said:
            opening = said[:1] if OPENS_WITH_DATE.fullmatch(draft.text[: said[0].start]) else []
    return False


def dates_an_inner_clause(draft: Draft) -> bool:
    """An entry's date is that of its main deed: "died in the hospice she started in 2024" dates the start."""
    for said, origin in draft.claims:
        if not said.dates or origin.statement.dates:
            continue
        before = [word for word in said.words[said.verb or 0 :] if word.start < said.dates[0].start]
        inner = next((word.start for word in before[1:] if word.text in OPENS_A_CLAUSE), None)
        has_own_verb = inner and any(one.verb is not None for one in parsed(draft.text[inner : said.dates[0].start]))
        is_in_subject = before and is_finite("".join(draft.text[said.dates[0].end :].split()[:1]))
        if has_own_verb or is_in_subject or any(word.text == "since" for word in before):
            return True
    return False


def misorders(draft: Draft) -> bool:
    """ "After" and "before" follow the events' order, and "when" or "while" joins only what happened at once."""
    for first, second in pairwise(draft.claims):
        joiner, step = second.statement.joiner, second.origin.excerpt.event - first.origin.excerpt.event
        came_next = second.origin.place > first.origin.place and second.origin.statement.joiner in ("and", "but")
        if not step and joiner == "after" and came_next:
            return True
        if step and joiner != second.origin.statement.joiner:
            at_once = first.origin.excerpt.date and first.origin.excerpt.date == second.origin.excerpt.date
            is_free = joiner in TIMELESS or (
                joiner in ("and", ",") and first.statement.dates and second.statement.dates
            )
            if (joiner in AT_ONCE and not at_once) or (not is_free and (joiner == "after") == (step > 0)):
                return True
    return False


def skips_years(draft: Draft) -> bool:
    """Two deeds in one sentence read as near in time, so the second needs its date if it is years later."""
    dated: int | None = None  # the year of the last deed that was given a date
    for statement, origin in draft.claims:
        year = day_reached(origin.excerpt.date or origin.excerpt.text).year
        if origin.excerpt not in draft.brief.told or not year:
            continue
        if statement.dates or any(word.text == "later" for word in statement.words):
            dated = year
        elif dated and year - dated > 1:
            return True
    return False


def counts_from_nothing(draft: Draft) -> bool:
    """ "Two days later" must be the event's own words, and follow the event that it counts from."""
    for found in RELATIVE_TIME.finditer(draft.text):
        claim = next(one for one in reversed(draft.claims) if one.statement.words[0].start <= found.start())
        source = claim.origin.excerpt
        if found[0].lower() not in source.text.lower():
            return not _is_same_period(
                found[0], day_reached(" ".join([*draft.brief.written, draft.text[: found.start()]])), claim
            )
        if not any(one.number == source.number - 1 for one in draft.sources) and claim is draft.claims[0]:
            return True
    return False


def _opens_with_date(statement: Statement) -> bool:
    return bool(statement.dates) and not any(
        one.term for one in statement.words if one.start < statement.dates[0].start
    )


def _loses_another_time(claim: Claim) -> bool:
    """An entry may go on to what "later" came of it, which its date does not cover."""
    source, goes_on = claim.origin.statement, claim.origin.place or claim.origin.excerpt.offset
    said, given = (" ".join(word.text for word in one.words[: (one.verb or 0) + 1]) for one in (claim[0], source))
    is_lost = ANOTHER_TIME.search(given) and not (SOON.search(given) or ANOTHER_TIME.search(said))
    return bool(goes_on and is_lost) and not source.dates and claim.statement.deed == source.deed


def _is_label(date: StatedDate, draft: Draft) -> bool:
    """A year that is part of a name, and dates no deed: one of the title, "build 1162" or "the Rights Act 1998"."""
    before = draft.text[: date.start].lower().split()[-1:]
    if date.month or not date.year or not FUNCTION_WORDS.isdisjoint(set(before) - {"the", "a"}):
        return False
    phrase, sources = " ".join([*before, str(date.year)]), " ".join(one.text for one in draft.sources)
    return str(date.year) in draft.brief.title or (bool(terms_in(phrase)) and phrase in sources.lower())


def _is_torn_out(date: StatedDate, claim: Claim, text: str) -> bool:
    """A date from inside a dated entry's text keeps the word that it followed, and gains no year."""
    source = claim.origin.excerpt
    entry = stated_dates(source.date)
    if not entry or any(_agrees(date, one) for one in entry):
        return False
    before = _terms_before(text, date)[-2:]
    for own in stated_dates(source.text):
        if date.agrees_with(own):
            anchor = _terms_before(source.text, own, sentence=claim.origin.statement.sentence)[-1:]
            if not anchor or anchor[0] in before:
                return False
    return True


def _terms_before(text: str, date: StatedDate, sentence: int = 0) -> list[str]:
    words = (word for one in parsed(text) if one.sentence == sentence for word in one.words)
    return [word.term for word in words if word.term and word.start < date.start]


def _leads(origin: Origin, date: StatedDate) -> bool:
    """Is this when the deed was done ("in 2009"), and not part of what it is about ("the 2009 crash")?"""
    return bool(re.search(r"(?i)\b(?:in|on) $", origin.excerpt.text[: date.start]))


def _agrees(said: StatedDate, true: StatedDate) -> bool:
    """A year that nobody has stated is taken on trust."""
    return said.agrees_with(true._replace(year=true.year or said.year) if said.month else true)


def _is_that_day(reached: Day, true: list[StatedDate]) -> bool:
    days = [(date.month, date.day) for date in true if date.day]
    return not reached.day or not days or reached[1:] in days


def _is_same_period(phrase: str, reached: Day, claim: Claim) -> bool:
    parts = {"year": 1, "month": 2, "day": 3}.get(phrase.split()[-1], 0)
    is_same = parts and all(reached[:parts]) and re.match("(?i)that|the same", phrase)
    return bool(is_same) and any(date[2 : 2 + parts] == reached[:parts] for date in dates_of(claim.origin))
