"""A written summary gives a whole name at the first mention, as far as the timeline does."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..text.lemmas import parts_of_speech
from ..text.months import month_number
from ..text.sentences import ABBREVIATIONS
from ..text.statements import NUMBER_WORDS
from ..text.words import FUNCTION_WORDS, NAME
from .excerpts import Excerpt

NO_NAMES = FUNCTION_WORDS | ABBREVIATIONS
INITIALS = re.compile(r"(?<![\w(-])[A-Z]{2,6}(?= [^(]|[,.])")
SPELT_OUT = re.compile(r"((?:[A-Z][a-z][\w'’-]*,? (?:(?:of|for|and|the|in|on) )*){2,})\(([A-Z]{2,6})\)")
AFTER_ARTICLE = re.compile(r"(?i)\b(?:the|an?) $")


class Names:
    """A surname has a whole name only if the timeline gives it no other, and gives that one first."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        found: dict[str, list[tuple[str, Excerpt]]] = defaultdict(list)
        for excerpt in excerpts:
            for name in NAME.finditer(excerpt.text):
                *before, last = name[0].split()
                is_given = (
                    before and not _is_ordinary(before[-1]) and not AFTER_ARTICLE.search(excerpt.text, 0, name.start())
                )
                opens = len(before) > 1 and not re.search(r"[\w,] $", excerpt.text[: name.start()])
                found[last].append(
                    (" ".join([*before[opens and _leads_in(before[0]) :], last]) if is_given else "", excerpt)
                )
        self.whole = {
            last: uses[0]
            for last, uses in found.items()
            if uses[0][0]
            and all(uses[0][0].endswith(" ".join(name.split()[-2:])) for name, _ in uses)
            and not _is_ordinary(last)
        }
        self.spelt_out = {
            spelt[2]: (words, excerpt)
            for excerpt in reversed(excerpts)
            for spelt in SPELT_OUT.finditer(excerpt.text)
            if (words := _ending_with_initials(spelt[1], spelt[2]))
        }

    def introduced(self, text: str, written: str) -> tuple[str, list[Excerpt]]:
        """The text with whole names, and the excerpts that gave them."""
        lenders = []

        def whole(name: re.Match[str]) -> str:
            *before, last = name[0].split()
            is_new = last not in written and last not in text[: name.start()]
            is_bare = not AFTER_ARTICLE.search(text, 0, name.start()) and FUNCTION_WORDS.issuperset(
                map(str.lower, before)
            )
            if not (is_new and is_bare and last in self.whole):
                return name[0]
            lenders.append(self.whole[last][1])
            return " ".join([*before, self.whole[last][0]])

        def explained(short: re.Match[str]) -> str:
            name, lender = self.spelt_out.get(short[0], ("", None))
            if not lender or name in f"{written} {text}" or short[0] in written + short.string[: short.start()]:
                return short[0]
            lenders.append(lender)
            return f"{short[0]} ({name})"

        return INITIALS.sub(explained, NAME.sub(whole, text)), lenders


def without_guessed_names(text: str, given: str) -> str:
    """A writer knows the first names of the famous, and makes up those of others. Only `given` ones stay."""
    lower = given.lower()

    def is_guessed(word: str) -> bool:
        return not (_is_ordinary(word) or word.lower() in NUMBER_WORDS or word.lower() in lower)

    def known(name: re.Match[str]) -> str:
        *before, last = name[0].split()
        return " ".join([*(one for one in before if last not in given or not is_guessed(one)), last])

    return NAME.sub(known, text)


def _ending_with_initials(words: str, initials: str) -> str:
    """The last of the `words` whose capitals are the `initials`, if there are such."""
    found = re.search("[^A-Z]*".join(initials) + "[^A-Z]*$", words)
    return found[0].strip(", ") if found else ""


def _leads_in(word: str) -> bool:
    """Is a sentence's first word no part of the name after it? "Meets" is not; "Amber" and "Senator" are."""
    return _is_ordinary(word) and (word.lower() in NO_NAMES or not set() < parts_of_speech(word) <= {"ADJ", "NOUN"})


def _is_ordinary(word: str) -> bool:
    return bool(parts_of_speech(word) or month_number(word)) or word.lower() in NO_NAMES or "." in word
