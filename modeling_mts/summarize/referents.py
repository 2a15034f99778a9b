"""Finding the earlier excerpt that says who "she", "Thule" or "the deal" is."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile

from ..text.lemmas import content_lemmas, lemma, parts_of_speech
from ..text.pointing import EARLY_PRONOUN, NAME, points_back
from ..text.statements import statements_of
from ..text.words import FUNCTION_WORDS
from .excerpts import Excerpt

DEFINITE = re.compile(r"\b[Tt]he ([a-z]{3,})\b")
DEFINITE_PHRASE = re.compile(r"\b[Tt]he ([a-z]{3,}(?: [a-z]{3,})?)\b(?! of\b)")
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


def introduction(told: Sequence[Excerpt], excerpts: Sequence[Excerpt], known: str) -> Excerpt | None:
    """Return the excerpt that a reader, who has only the text `known`, needs most in order to follow `told`."""
    first, familiar = told[0], content_lemmas(known)
    earlier = excerpts[max(0, first.number - LOOKED_BACK) : first.number]
    if points_back(first.text):
        return antecedent(first, excerpts)
    names = [name for one in told for name in NAME.findall(one.text)]
    for name in names:
        is_short = sum(name in other.split() for other in names if other != name) == 0 and " " not in name
        if is_short and lemma(name) not in familiar and (fuller := _with_full_name(name, earlier)):
            return fuller
    if not known and earlier:
        return earlier[0]
    noun = DEFINITE.search(first.text)
    if noun and "NOUN" in parts_of_speech(noun[1]) and lemma(noun[1]) not in familiar:
        return next((one for one in earlier if lemma(noun[1]) in one.lemmas), None)
    return None


def missing_introduction(told: Sequence[Excerpt], excerpts: Sequence[Excerpt], title: str) -> Excerpt | None:
    """Of the excerpts not `told`, the one that first mentions most of what those call "the" or by a short name."""
    familiar, wanted = content_lemmas(title), Counter[Excerpt]()
    for one in sorted(told, key=lambda one: one.number):
        earlier = excerpts[max(0, one.number - LOOKED_BACK) : one.number]
        for found in DEFINITE_PHRASE.finditer(one.text):
            nouns = takewhile(lambda word: "NOUN" in parts_of_speech(word), found[1].split())
            terms = {lemma(word) for word in nouns if word not in FUNCTION_WORDS}
            if terms and not terms & (familiar | content_lemmas(one.text[: found.start()])):
                wanted.update(2 * list(islice((other for other in earlier if terms & other.lemmas), 1)))
        for name in NAME.findall(one.text):
            if " " not in name and lemma(name) not in familiar and (fuller := _with_full_name(name, earlier)):
                wanted[fuller] += 1  # half as much, since the writer can often take a name from its background
        familiar |= one.lemmas
    return next((one for one, weight in wanted.most_common() if weight >= 2 and one not in told), None)


def _with_full_name(name: str, earlier: Sequence[Excerpt]) -> Excerpt | None:
    """The first mention, if that is longer."""
    for one in earlier:
        for other in NAME.findall(one.text) if name in one.text else []:
            words = [word for word in other.split() if word.lower() not in FUNCTION_WORDS]
            if name in words:
                return one if len(words) > 1 else None
    return None
