"""A written summary gives a whole name at the first mention, as far as the timeline does."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..text.lemmas import parts_of_speech
from ..text.months import month_number
from ..text.sentences import ABBREVIATIONS
from ..text.statements import NUMBER_WORDS
from ..text.words import FUNCTION_WORDS, NAME
from .asking import Asker
from .excerpts import Excerpt

NO_NAMES = FUNCTION_WORDS | ABBREVIATIONS
TITLES = frozenset(
    """president premier chancellor minister secretary senator governor mayor judge justice king queen prince princess
    emperor empress pope cardinal archbishop bishop sir dame lord lady general admiral colonel professor""".split()
)
INITIALS = re.compile(r"(?<![\w(-])[A-Z]{2,6}(?= [^(]|[,.])")
SPELT_OUT = re.compile(r"((?:[A-Z][a-z][\w'’-]*,? (?:(?:of|for|and|the|in|on) )*){2,})\(([A-Z]{2,6})\)")
AFTER_ARTICLE = re.compile(r"(?i)\b(?:the|an?) $")


class Names:
    """A part of a name has a whole only if the timeline gives it no other, and gives that one first."""

    def __init__(self, excerpts: Sequence[Excerpt], asker: Asker) -> None:
        self.asker = asker
        found: dict[str, list[tuple[str, Excerpt]]] = defaultdict(list)
        following: dict[str, list[tuple[str, Excerpt]]] = defaultdict(list)
        for excerpt in excerpts:
            for name in NAME.finditer(excerpt.text):
                *_, last = words = name[0].split()
                for word, after in pairwise([*words, ""]):
                    following[word].append((after, excerpt))
                found[last].append((_given_whole(name), excerpt))
        self.whole = {
            last: uses[0]
            for last, uses in found.items()
            if uses[0][0]
            and all(uses[0][0].endswith(" ".join(name.split()[-2:])) for name, _ in uses)
            and not _is_ordinary(last)
        }
        self.by_first_name = {
            first: (f"{first} {last}", excerpt)
            for first, ((last, excerpt), *others) in following.items()
            if last in found
            and all(other in (last, "") for other, _ in others)
            and not (last.isupper() or _is_ordinary(first) or _is_ordinary(last))
        }
        self.spelt_out = {
            spelt[2]: (long, excerpt)
            for excerpt in reversed(excerpts)
            for spelt in SPELT_OUT.finditer(excerpt.text)
            if (long := _ending_with_initials(spelt[1], spelt[2]))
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
            if not (is_new and is_bare and (meant := self._meant_by(last))):
                return name[0]
            lenders.append(meant[1])
            return " ".join([*before, meant[0]])

        def explained(short: re.Match[str]) -> str:
            name, lender = self.spelt_out.get(short[0], ("", None))
            if not lender or name in f"{written} {text}" or short[0] in written + short.string[: short.start()]:
                return short[0]
            lenders.append(lender)
            return f"{short[0]} ({name})"

        return INITIALS.sub(explained, NAME.sub(whole, text)), lenders

    def _meant_by(self, part: str) -> tuple[str, Excerpt] | None:
        """Only a person goes by a part of a name: Nintendo is not the Nintendo Switch, nor America Latin America."""
        meant = self.whole.get(part) or self.by_first_name.get(part)
        return meant if meant and self.asker.is_person(meant[0], meant[1].text) else None


def without_guessed_names(text: str, given: str) -> str:
    """A writer knows the first names of the famous, and makes up those of others. Only `given` ones stay."""
    lower = given.lower()

    def is_guessed(word: str) -> bool:
        return not (_is_ordinary(word) or word.lower() in NUMBER_WORDS or word.lower() in lower)

    def known(name: re.Match[str]) -> str:
        *before, last = name[0].split()
        return " ".join([*(one for one in before if last not in given or not is_guessed(one)), last])

    return NAME.sub(known, text)


def _given_whole(name: re.Match[str]) -> str:
    """Empty if it has no first name. A title is left off, since it may not last."""
    *before, last = name[0].split()
    if not before or _is_ordinary(before[-1]) or AFTER_ARTICLE.search(name.string, 0, name.start()):
        return ""
    opens = len(before) > 1 and not re.search(r"[\w,] $", name.string[: name.start()])
    after_titles = (i for i, word in enumerate(before, 1) if word.lower() in TITLES)
    return " ".join([*before[max(after_titles, default=opens and _leads_in(before[0])) :], last])


def _ending_with_initials(words: str, initials: str) -> str:
    """The last of the `words` whose capitals are the `initials`, if there are such."""
    found = re.search("[^A-Z]*".join(initials) + "[^A-Z]*$", words)
    return found[0].strip(", ") if found else ""


def _leads_in(word: str) -> bool:
    """Is a sentence's first word no part of the name after it? "Meets" is not; "Amber" may be."""
    return _is_ordinary(word) and (word.lower() in NO_NAMES or not set() < parts_of_speech(word) <= {"ADJ", "NOUN"})


def _is_ordinary(word: str) -> bool:
    return bool(parts_of_speech(word) or month_number(word)) or word.lower() in NO_NAMES or "." in word
