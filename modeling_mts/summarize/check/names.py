"""Tests of whose deed it is, by its names."""

from itertools import groupby, pairwise

from ...text.sentences import ABBREVIATIONS
from ...text.statements import Statement
from ...text.words import NAME
from .claims import Draft, parsed, terms_in, terms_of


def swaps_a_name(draft: Draft) -> bool:
    """A subject may gain a fuller name or a role, or lose one. It may not lose one name and gain another."""
    for said, origin in draft.claims:
        source = origin.statement
        if said.is_passive(said.verb or 0) != source.is_passive(source.verb or 0):
            continue
        held = {term for one in parsed(origin.excerpt.text) if one.sentence == source.sentence for term in one.terms}
        lost = [name for name in _names_before_verb(source) if not name & said.terms]
        gained = [name for name in _names_before_verb(said) if not name & held]
        if lost and gained:
            whole = [terms_in(name) for name in set(NAME.findall(draft.whole_text))]  # "Yusra" is "Haddam", by these
            if not any(name & old and name & new for name in whole for old in lost for new in gained):
                return True
    return False


def moves_a_name(draft: Draft) -> bool:
    """Of two events in one sentence, one does not name the other's "the liner"."""
    for said, origin in draft.claims:
        foreign = terms_of(draft.brief.told) - terms_in(origin.excerpt.text) - terms_in(draft.brief.title)
        pairs = pairwise(said.words[(said.verb or 0) + 1 :])
        if any(noun.term and noun.text.islower() and name.is_name and name.term in foreign for noun, name in pairs):
            return True
    return False


def _names_before_verb(statement: Statement) -> list[set[str]]:
    runs = groupby(
        statement.words[: statement.verb or 0], key=lambda word: word.is_name and word.term not in ABBREVIATIONS
    )
    return [{word.term for word in run} for is_name, run in runs if is_name]
