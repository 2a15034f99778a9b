"""A draft often goes wrong only in its last clause, so the clauses before that are a draft too."""

from collections.abc import Iterator
from itertools import islice, pairwise

from ..text.statements import Statement
from .brief import Brief
from .check.claims import Claim, Draft

DRAFTS_A_TURN = 4
ITEM_WORDS = 2  # of an item in a list
CLOSES_AT = ("and", "as", "because", "so", "which")


def with_openings(texts: Iterator[str], brief: Brief) -> Iterator[str]:
    """After every few drafts come their openings, the longest first."""
    while few := list(islice(texts, DRAFTS_A_TURN)):
        yield from few
        for text in few:
            joins = pairwise(Draft(text, brief).claims)
            ends = [second.statement.words[0].start for first, second in joins if _closes(first, second)]
            yield from (text[:end].rstrip(", ") + "." for end in reversed(ends))


def _closes(first: Claim, second: Claim) -> bool:
    sentences = {(claim.origin.excerpt, claim.origin.statement.sentence) for claim in (first, second)}
    is_doubtful = second.statement.joiner == "and" and len(sentences) == 1
    return second.statement.joiner in CLOSES_AT and not (is_doubtful and _may_list(first.statement, second.statement))


def _may_list(first: Statement, second: Statement) -> bool:
    """An "and" before a noun joins clauses only after a lone comma, and if that noun is the next verb's subject."""
    subject = second.words[: second.verb]
    if not any(word.term for word in subject):
        return False
    near = {word.text for word in (*first.words[-ITEM_WORDS - 1 :], *subject[1:])}
    return subject[0].text != "," or bool(near & {",", "that"})
