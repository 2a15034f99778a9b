"""Finding the earlier excerpt that says who "she" or "it" is."""

from collections.abc import Sequence

from ..text.lemmas import content_lemmas
from ..text.pointing import EARLY_PRONOUN, points_back
from ..text.statements import statements_of
from .excerpts import Excerpt

LOOKED_BACK = 200  # excerpts


def antecedent(excerpt: Excerpt, excerpts: Sequence[Excerpt]) -> Excerpt | None:
    """For an excerpt that opens with a pronoun, the last before it that does not."""
    earlier = excerpts[max(0, excerpt.number - LOOKED_BACK) : excerpt.number] if points_back(excerpt.text) else []
    return next((one for one in reversed(earlier) if not points_back(one.text)), None)


def bystander(excerpt: Excerpt, excerpts: Sequence[Excerpt], title: str) -> Excerpt | None:
    """The excerpt that brings in someone new, just before a "he", "her" or "it" that may mean them.

    Without it, a reader would take the pronoun for whoever the summary was last about.
    """
    pronoun = EARLY_PRONOUN.match(excerpt.text)
    if not pronoun or not points_back(excerpt.text):
        return None
    earlier = excerpts[max(0, excerpt.number - LOOKED_BACK) : excerpt.number]
    last = next((one for one in reversed(earlier) if not EARLY_PRONOUN.match(one.text)), None)
    if last is None:
        return None
    first = statements_of(last.text)[0]
    subject = [word for word in first.words[: first.verb] if word.term] if first.has_verb else []
    familiar = content_lemmas(title).union(*(one.lemmas for one in earlier if one.number < last.number))
    is_newcomer = any(word.is_name and word.term not in familiar for word in subject)
    is_newcomer |= pronoun["word"].lower() == "it" and last.text.startswith(("A ", "An "))
    has_own = {word.term for word in subject} & content_lemmas(title) or any(
        word.text in ("he", "she") for word in first.words
    )
    return last if is_newcomer and not has_own else None
