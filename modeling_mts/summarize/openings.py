"""A draft often goes wrong only in its last clause, so the clauses before that are a draft too."""

from collections.abc import Iterator
from itertools import islice, pairwise

from .brief import Brief
from .check.claims import Claim, Draft

DRAFTS_A_TURN = 4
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
    """In one sentence of an event, an "and" before a noun may stand in a list: "oak and pine that rotted"."""
    said = second.statement
    sentences = {(claim.origin.excerpt, claim.origin.statement.sentence) for claim in (first, second)}
    may_list = said.joiner == "and" and len(sentences) == 1 and any(word.term for word in said.words[: said.verb])
    return said.joiner in CLOSES_AT and not may_list
