"""A guard on the plan: whatever a later event takes back is not told without that event."""

from collections.abc import Sequence

from ..text.qualifiers import TAKING_BACK
from .excerpts import Excerpt

LOOKED_AHEAD = 200  # excerpts
LEAST_SHARED = 0.9  # a word that only the two hold weighs 1


def correction_of(claim: Excerpt, excerpts: Sequence[Excerpt]) -> Excerpt | None:
    """The last excerpt that takes something back, and shares more rare words with `claim` than with any before it."""
    near = excerpts[max(0, claim.number - LOOKED_AHEAD) : claim.number + LOOKED_AHEAD]
    for later in reversed(excerpts[claim.number + 1 : claim.number + LOOKED_AHEAD]):
        if later.lemmas & claim.lemmas and TAKING_BACK.search(later.text):
            earlier = [one for one in near if one.number < later.number]
            holders = {term: sum(term in one.lemmas for one in earlier) for term in later.lemmas}
            shared = {one: sum(1 / holders[term] for term in sorted(one.lemmas & later.lemmas)) for one in earlier}
            if shared[claim] >= max(LEAST_SHARED, 0.8 * max(shared.values())):
                return later
    return None
