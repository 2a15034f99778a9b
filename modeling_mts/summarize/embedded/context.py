"""What must stand before a sentence for it to mean in the summary what it meant in the timeline."""

import re
from collections.abc import Sequence

from ...text.clauses import main_clause
from ...text.months import MONTHS
from ...text.verbs import PRESENT
from ...text.words import YEAR
from .candidates import Candidate

PERIOD = r"(?:year|season|month|week|day|night|morning|afternoon|evening|summer|winter|spring|autumn|fall|time)"
RELATIVE_TIME = re.compile(
    rf"(?i:\b(?:the (?:next|following|previous|same)|that(?: same)?) {PERIOD}\b(?! (?:as|of|that)\b)"
    r"|\b(?:around|at|by|during) this time\b|\bend of the season\b"
    r"|\b(?:minute|hour|day|week|month|year|decade)s? (?:later|earlier)\b(?! than))"
    r"|[同次翌隔当當该該][年月日天]|第二[年天]|(?<!\d{3})[\d一二两兩三四五六七八九十数數几幾半][个個]?(?:年|月|天|周|週)[之以]?[后後]"
)
NAMES_A_MONTH = re.compile(rf"\b(?:[Ii]n|[Oo]n|[Bb]y|early|late|\d) (?:{'|'.join(MONTHS)})\b|\d月")
YEAR_REACH = 16  # characters; "two years later, in 1995" dates itself


def can_stand(before: Sequence[Candidate], form: Candidate) -> bool:
    """Can `form` come after the sentences `before`?"""
    previous = before[-1] if before else None
    needs = (_has_antecedent, _has_time, _has_year)
    return all(is_met(previous, form) for is_met in needs) and _has_lead(before, form)


def _has_antecedent(previous: Candidate | None, form: Candidate) -> bool:
    subject = form.source.subject
    if not subject.dependent:
        return True
    return previous is not None and (
        _are_neighbours(previous, form)
        or subject.topic in (previous.source.subject.topic, f"#{previous.source.number}")
    )


def _has_time(previous: Candidate | None, form: Candidate) -> bool:
    """ "The next year" counts from the sentence before it, which must be there with its last year."""
    source, relative = form.source, RELATIVE_TIME.search(form.text)
    if not relative or not source.number or YEAR.search(form.text, 0, relative.end() + YEAR_REACH):
        return True
    if source.date and source.opens_event:
        return True
    return (
        previous is not None
        and _are_neighbours(previous, form)
        and YEAR.findall(previous.text)[-1:] == YEAR.findall(previous.source.text)[-1:]
    )


def _has_year(previous: Candidate | None, form: Candidate) -> bool:
    """A bare "in October" would take the year of whatever stands before it."""
    if previous is None or form.source.date or form.year or not NAMES_A_MONTH.search(form.text):
        return True
    return previous.source.event == form.source.event or _are_neighbours(previous, form)


def _has_lead(before: Sequence[Candidate], form: Candidate) -> bool:
    """An entry's date belongs to its first sentence. A later one may be background, unless it is told as news."""
    source = form.source
    if not source.date or source.opens_event:
        return True
    if any(other.source.event == source.event for other in before):
        return True
    clause = main_clause(form.text)
    return clause is not None and clause.tokens[clause.verb].text in PRESENT and not YEAR.search(form.text)


def _are_neighbours(previous: Candidate, form: Candidate) -> bool:
    return previous.source.number == form.source.number - 1
