"""A test of each statement as a whole: it is its event's own, with words left out but none moved."""

from ...text.statements import Word
from .claims import LIGHT, Claim, Draft, parsed, terms_in


def rearranges(draft: Draft) -> bool:
    """From its verb on, a statement keeps to one sentence of its event, in that sentence's order."""
    return any(not _follows(claim, draft) for claim in draft.claims)


def _follows(claim: Claim, draft: Draft) -> bool:
    said, source = claim.statement, claim.origin.statement
    statements = parsed(claim.origin.excerpt.text)
    own = [word.term for one in statements if one.sentence == source.sentence for word in one.words if word.term]
    elsewhere = terms_in(claim.origin.excerpt.text) - terms_in(draft.brief.title) - LIGHT - set(own)
    rest = [word for word in said.words[said.verb or 0 :] if word.term]
    if any(word.term in elsewhere and not word.is_name for word in rest) and not _only_reports(rest):
        return False
    is_turned = said.verb is not None and said.is_passive(said.verb)
    return is_turned or _inversions([word.term for word in rest if word.term in own and not word.is_name], own) == 0


def _only_reports(words: list[Word]) -> bool:
    return bool(words) and words[0].term in ("say", "report", "announce")


def _inversions(terms: list[str], source: list[str]) -> int:
    """How often reading `terms` off `source` must go back."""
    place = count = 0
    for term in terms:
        count += term not in source[place:]
        place = source.index(term, place if term in source[place:] else 0)
    return count
