"""A guard on the plan: whatever a later event takes back is not told without that event."""

from collections.abc import Sequence

from ..text.qualifiers import RECOVERY, RELAPSE, TAKING_BACK
from .excerpts import Excerpt

LOOKED_AHEAD = 200  # excerpts
SOON = 4  # excerpts, within which a relapse need not share a word with the recovery
LEAST_SHARED = 0.9  # a word that only the two hold weighs 1


def correction_of(claim: Excerpt, excerpts: Sequence[Excerpt]) -> Excerpt | None:
    """The last excerpt that takes something back, and shares more rare words with `claim` than with any before it."""
    near = excerpts[max(0, claim.number - LOOKED_AHEAD) : claim.number + LOOKED_AHEAD]
    for later in reversed(excerpts[claim.number + 1 : claim.number + LOOKED_AHEAD]):
        if later.stems & claim.stems and TAKING_BACK.search(later.text):
            earlier = [one for one in near if one.number < later.number]
            holders = {term: sum(term in one.stems for one in earlier) for term in later.stems}
            shared = {one: sum(1 / holders[term] for term in sorted(one.stems & later.stems)) for one in earlier}
            if shared[claim] >= max(LEAST_SHARED, 0.8 * max(shared.values())):
                return later
    return _relapse_after(claim, excerpts)


def _relapse_after(claim: Excerpt, excerpts: Sequence[Excerpt]) -> Excerpt | None:
    """Unless there is another recovery after it."""
    if RECOVERY.search(claim.text):
        for later in reversed(excerpts[claim.number + 1 : claim.number + LOOKED_AHEAD]):
            if RECOVERY.search(later.text):
                break
            if RELAPSE.search(later.text) and (later.stems & claim.stems or later.number - claim.number <= SOON):
                return later
    return None
