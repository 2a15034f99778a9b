"""A person comes into a written summary with what the timeline calls them, as in "carer Lorna Biddle"."""

import re
from collections.abc import Iterator, Sequence

from ..text.lemmas import content_lemmas, is_singular_noun, parts_of_speech, past_of
from ..text.qualifiers import HEDGE, REVERSAL
from ..text.sentences import ABBREVIATIONS, QUOTATION, is_quoted, split_sentences
from ..text.verbs import is_finite, is_participle
from ..text.words import FUNCTION_WORDS, NAME, words_of
from .asking import Asker
from .excerpts import Excerpt
from .naming import TITLES
from .sketches import time_of

LONGEST_ROLE = 4  # words
ROLE_WORD = r"[\w.'’-]+"
PASSING = re.compile(r"^(?:[Nn]ew|[\w-]+-year-old) ")
COMMON_OWNER = re.compile(r"[a-z]+['’]s$")
LEAVING = frozenset("resign quit step retire oust sack fire dismiss remove depose overthrow replace defeat".split())
TERM_OF_OFFICE = 365  # days; for longer a title is not taken on trust
# After one of these a name is described already, or is meant as a name.
DESCRIBING = frozenset("the a an his her its their is was as named called renamed".split())


class Roles:
    """The words beside a name are its role only if the writer, asked who that is, answers with them."""

    def __init__(self, title: str, excerpts: Sequence[Excerpt], asker: Asker) -> None:
        self.title, self.excerpts, self.asker = title, excerpts, asker

    def introduced(self, text: str, written: str, told: Excerpt) -> tuple[str, list[Excerpt]]:
        """The text with roles, and the excerpts that gave them. A role is the last one given when `told` happened."""
        lenders = []

        def with_role(found: re.Match[str]) -> str:
            first, _, rest = found[0].partition(" ")
            name = rest if first.lower() in FUNCTION_WORDS else found[0]
            start, known = found.end() - len(name), {*words_of(f"{self.title} {written} {text[: found.start()]}")}
            if " " not in name or words_of(name)[-1] in known or not _stands_alone(text, start, found.end()):
                return found[0]
            role, lender = next(self._roles(name, told), ("", told))
            if not role or words_of(role)[-1] in words_of(text) or self._may_have_ended(role, name, lender, told):
                return found[0]
            lenders.append(lender)
            return f"{found[0].removesuffix(name)}{role if start else role[0].upper() + role[1:]} {name}"

        return NAME.sub(with_role, text), lenders

    def _roles(self, name: str, told: Excerpt) -> Iterator[tuple[str, Excerpt]]:
        """Only the latest sentence that may give one is asked about."""
        naming = (one for one in reversed(self.excerpts[: told.number + 1]) if name in one.text)
        for excerpt, sentence in ((one, part) for one in naming for part in split_sentences(one.text)):
            unquoted = QUOTATION.sub('""', sentence)  # what somebody calls them is no role
            if beside := [*_before(name, unquoted), *_after(name, unquoted)]:
                if self.asker.is_person(name, sentence):
                    answer = [word for word in words_of(self.asker.who_is(name, sentence)) if word not in DESCRIBING]
                    meant = (one for one in beside if _is_pointed_to(one, answer))
                    yield from ((self._inside_a_sentence(one, sentence), excerpt) for one in meant)
                return

    def _may_have_ended(self, role: str, name: str, lender: Excerpt, told: Excerpt) -> bool:
        since = (one.text for one in self.excerpts[lender.number : told.number] if name.split()[-1] in one.text)
        is_old = TITLES.intersection(words_of(role)) and time_of(told) - time_of(lender) > TERM_OF_OFFICE
        has_left = LEAVING & content_lemmas(" ".join(since)) - content_lemmas(role)
        return "former" not in words_of(role) and bool(is_old or has_left)

    def _inside_a_sentence(self, role: str, sentence: str) -> str:
        """A role that opened its sentence loses its capital, unless it is a title or starts with a name."""
        first, *rest = PASSING.sub("", role).split()
        is_common = parts_of_speech(first) and first.lower() not in TITLES and " ".join(["a", *rest[:1]]).islower()
        inside = re.compile(rf"[\w,] {re.escape(first)}\b")
        if sentence.startswith(role) and is_common and not any(inside.search(one.text) for one in self.excerpts):
            first = first.lower()
        return " ".join([*["the"] * bool(COMMON_OWNER.match(first)), first, *rest])


def _before(name: str, sentence: str) -> Iterator[str]:
    """The shortest first. Each is a whole phrase, so none has lost a "former" or a "suspected"."""
    for size in range(LONGEST_ROLE):
        found = re.search(rf"(?<!\S)((?:{ROLE_WORD} ){{{size}}}{ROLE_WORD}),? {re.escape(name)}", sentence)
        if found and _may_be_role(found[1]):
            *_, last = "", *sentence[: found.start()].split()
            opens = _opens_a_phrase(last) or past_of(last)  # "Police arrest former judge Ek"
            if opens and not (HEDGE.search(last.lower()) or REVERSAL.search(last)):
                yield found[1]


def _after(name: str, sentence: str) -> Iterator[str]:
    for size in range(LONGEST_ROLE):
        role = rf"(?:{ROLE_WORD} ){{{size}}}[\w-]+(?=[,.]| (?:and|who|from|in|at|with) )"
        if (found := re.search(rf"{re.escape(name)}, (?:an?|the) ({role})", sentence)) and _may_be_role(found[1]):
            yield found[1]


def _is_pointed_to(role: str, answer: list[str]) -> bool:
    """What the answer leaves off may be an "acting" that matters, or a "saying" that is no part of it."""
    said = words_of(role)
    rest = said[: -len(answer)]
    return bool(answer) and [*rest, *answer] == said and not any(map(is_participle, rest))


def _may_be_role(words: str) -> bool:
    """The dictionary lacks some, such as "carer"."""
    *_, head = said = words.lower().split()
    is_rare = words.endswith(head) and head.isalpha() and not parts_of_speech(head)
    is_noun = is_singular_noun(head) or is_rare or head.removesuffix(".") in ABBREVIATIONS - {"mr", "mrs", "ms"}
    return is_noun and not is_finite(head) and not FUNCTION_WORDS.intersection(said)


def _opens_a_phrase(before: str) -> bool:
    *_, last = "", *before.split()
    return not last or last[-1] in ",;:" or last.lower() in FUNCTION_WORDS or is_finite(last)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Is the name outside a quotation, with nothing beside it that may describe it?"""
    is_described = DESCRIBING.intersection(text[:start].lower().split()[-1:]) or text[end:].startswith((",", " ("))
    return _opens_a_phrase(text[:start]) and not is_quoted(text, start) and not is_described
