"""A report as it reads under its date, where "yesterday" would count from the wrong day."""

import re

from ..text.clauses import PREPOSITIONS
from ..text.verbs import AUXILIARIES
from ..text.words import has_han
from .reports import Report

LEAD_IN = re.compile(r"(?i)(?:\b(?:late|early|earlier|later) )?(?:\b(?:on|in) )?$|[于於在]$")
LABEL_END = re.compile(r" ?(?:-+|[–—:]) | (?=[A-Z])")
RANGE = re.compile(r" ?(?:[-–至到、]|(?:and|to|or) \d)")
LATER_CLAUSE = re.compile(r" (?:after|since|before|following|which|who) ")
GOVERNS = PREPOSITIONS | AUXILIARIES | frozenset("and or than as through".split())  # "compared with Monday"


def undated(report: Report) -> str:
    """The date stays where the sentence needs it, as where it dates only a later clause."""
    text, own = report.text, report.own
    if own is None:
        return text
    before, after = text[: own.start], text[own.end :]
    bare = LEAD_IN.sub("", before, count=1)
    if not (own.is_relative or before) and (label := LABEL_END.match(after)):
        return after[label.end() :]
    is_bound = not own.is_relative and (bare == before or len(own.date) < 10 or RANGE.match(after))
    if is_bound or LATER_CLAUSE.search(before):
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
