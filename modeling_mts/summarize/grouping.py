"""Which excerpts of a plan share a written sentence."""

from collections.abc import Sequence

from .excerpts import Excerpt, Group

MOST_JOINED = 3
MOST_JOINED_WORDS = 90  # the writer garbles more than this
JOIN_ABOVE = (-0.5, 0.5)  # logits: for a second event, and for a third


def groups_of(told: Sequence[Excerpt], logits: Sequence[float], sentences: int | None) -> list[Group]:
    """Neighbours in time are joined where the planner's `logits` say so, or to keep to so many `sentences`."""
    group_of: dict[Excerpt, Group] = {one: (one,) for one in told}
    count = len(told)
    for i in sorted(range(len(logits)), key=lambda i: -logits[i]):
        joined: Group = group_of[told[i]] + group_of[told[i + 1]]
        is_needed = sentences is not None and count > sentences
        if (is_needed or logits[i] > JOIN_ABOVE[len(joined) > 2]) and _fits_a_sentence(joined):
            group_of.update(dict.fromkeys(joined, joined))
            count -= 1
    return list(dict.fromkeys(group_of.values()))


def _fits_a_sentence(group: Group) -> bool:
    words = sum(len(one.text.split()) for one in group)
    return len(group) <= MOST_JOINED and words <= MOST_JOINED_WORDS / (len(group) - 1) ** 1.3
