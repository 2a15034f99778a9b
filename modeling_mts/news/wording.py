"""A report as it reads under its date, where "yesterday" would count from the wrong day."""

import re

from ..text.clauses import PREPOSITIONS, main_clause
from ..text.qualifiers import is_qualified
from ..text.sentences import is_balanced
from ..text.verbs import AUXILIARIES, is_finite
from ..text.words import has_han
from .reports import LEANS, Report

LEAD_IN = re.compile(r"(?i)(?:\b(?:late|early|earlier|later) )?(?:\b(?:on|in) )?$|[于於在]$")
LABEL_END = re.compile(r" ?(?:-+|[–—:]) | (?=[A-Z])")
RANGE = re.compile(r" ?(?:[-–至到、]|(?:and|to|or) \d)")
LATER_CLAUSE = re.compile(r" (?:after|since|before|following|which|who) ")
# These take no object, so they cannot be describing a noun, as "released" may.
HAPPENINGS = frozenset("began broke burst collapsed died erupted exploded fell rose sank started took went".split())
GOVERNS = PREPOSITIONS | AUXILIARIES | frozenset("and or than as through".split())  # "compared with Monday"


def later_clause(report: Report) -> int | None:
    """Where the clause starts that the date is in, if that is not the first: "It rose [after the vote on Monday]"."""
    clauses = list(LATER_CLAUSE.finditer(report.text, 0, report.own.start)) if report.own else []
    return clauses[-1].start() if clauses else None


def own_clause(report: Report) -> Report | None:
    """A report of what happened on its date: of "Prices have risen since the dam burst on Monday", the bursting."""
    if (start := later_clause(report)) is None or report.own is None:
        return report
    own, (joiner, _, rest) = report.own, report.text[start + 1 :].partition(" ")
    rest, shift = rest[0].upper() + rest[1:], len(report.text) - len(rest)
    clause = main_clause(rest)
    if not clause or clause.subject or joiner not in ("after", "since") or is_qualified(report.text[:start]):
        return None
    verb = clause.tokens[clause.verb]
    is_whole = (clause.sure or verb.text in HAPPENINGS) and verb.start < own.start - shift and is_balanced(rest)
    if not is_whole or LEANS.match(rest):
        return None
    return report._replace(text=rest, mentions=[own._replace(start=own.start - shift, end=own.end - shift)])


def undated(report: Report) -> str:
    """The date stays where the sentence needs it, as where it dates only a later clause."""
    report = own_clause(report) or report
    text, own = report.text, report.own
    if own is None:
        return text
    before, after = text[: own.start], text[own.end :]
    bare = LEAD_IN.sub("", before, count=1)
    if not (own.is_relative or before) and (label := LABEL_END.match(after)):
        return after[label.end() :]
    is_bound = not own.is_relative and (bare == before or len(own.date) < 10 or RANGE.match(after))
    if is_bound or later_clause(report) is not None or _ends_a_description(bare, after):
        return text
    if has_han(text):
        return bare + (after if bare else after.lstrip("，,"))
    if not bare:
        rest = after.lstrip(", ") or after
        is_subject = not before and not after.startswith(",") and rest.split()[0] in AUXILIARIES
        return text if is_subject else rest[0].upper() + rest[1:]
    if bare == before and before.split()[-1].lower() in GOVERNS:
        return text
    return re.sub(r",$", "", bare.rstrip()) + after if after[:1] in ",." else bare.rstrip() + after


def _ends_a_description(before: str, after: str) -> bool:
    """As in "It is in a report released [on Monday].", where the sentence already has its verb."""
    *earlier, last = ["", *before.split()]
    is_last = after[:1] in ",." and is_finite(last) and not AUXILIARIES.intersection(earlier[-2:])
    return is_last and any(map(is_finite, before.rpartition(",")[2].split()[:-1]))
