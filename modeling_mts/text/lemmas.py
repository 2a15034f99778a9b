"""English words without their endings, so that "sinks" and "sank" are one word."""

import re
from functools import lru_cache

from lemminflect import getAllLemmas, getInflection

from .words import FUNCTION_WORDS, words_of

RARE_ENDING = re.compile(r"(?<=\w{4})(?:e[ds]?|ing)$|(?<=\w{3})s$")  # of a word that the dictionary lacks


@lru_cache(maxsize=100_000)
def _entry(word: str) -> dict[str, tuple[str, ...]]:
    return getAllLemmas(word)


def lemma(word: str) -> str:
    word = word.lower()
    entry = _entry(word)
    if forms := entry.get("VERB") or entry.get("NOUN"):
        return forms[0]
    return RARE_ENDING.sub("", word)


def readings(word: str) -> tuple[str, ...]:
    """Each verb that it may be a form of: "wound" is the past of "wind", and the present of "wounded"."""
    return _entry(word).get("VERB", ())


def content_lemmas(text: str) -> set[str]:
    return {lemma(word) for word in words_of(text) if word not in FUNCTION_WORDS}


def parts_of_speech(word: str) -> set[str]:
    """What the dictionary allows, such as {"NOUN", "VERB"}; nothing for a name or a rare word."""
    return set(_entry(word.lower()))


def is_singular_noun(word: str) -> bool:
    return word in _entry(word).get("NOUN", ())


def verb_form(word: str, tag: str) -> str:
    """`tag` is the Penn Treebank's: VBD is the past tense, VBN the past participle and VBZ the present with -s."""
    return getInflection(lemma(word), tag)[0]


def past_of(word: str) -> str | None:
    """If it can be a verb in the present, whatever else it can be: "wounded" for "wound"."""
    verbs = (one for one in readings(word) if one != "be" and word in (one, *getInflection(one, "VBZ")))
    return next((past for one in verbs if (past := getInflection(one, "VBD")[0]) != word), None)
