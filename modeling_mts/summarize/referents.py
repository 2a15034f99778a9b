"""Finding the earlier excerpt without which "she", "the deal" or "two days later" would mean something else."""

import re
from collections.abc import Sequence
from functools import cached_property

from ..errors import InputError
from ..text.clauses import main_clause
from ..text.pointing import DEMONSTRATIVE, EARLY_PRONOUN, NAMES_A_MONTH, OPENING_MONTH, RELATIVE_TIME, points_back
from ..text.stems import content_stems, stem_of
from ..text.verbs import PRESENT, is_finite
from ..text.words import FUNCTION_WORDS, NAME, YEAR, has_han, language_of
from .excerpts import Excerpt
from .subjects import TITLE_TOPIC, Subject, Subjects, subject_phrase

LOOKED_BACK = 200  # excerpts
YEAR_REACH = 16  # characters; "two years later, in 1995" dates itself
DEFINITE, INDEFINITE = (re.compile(rf"\b{one}(?=((?: [\w$£€,-]*\w){{1,4}}))") for one in ("[Tt]he", "[Aa]n?"))
GOES_ON = re.compile("由(?![于於])|[并並且而也还還又]")  # with the subject of the sentence before
OPENS_WITH_RELATIVE_TIME = re.compile(rf"(?:\w+ ){{0,2}}(?:{RELATIVE_TIME.pattern})(?:, |，)")


class Referents:
    def __init__(self, title: str, excerpts: Sequence[Excerpt]) -> None:
        if not excerpts:
            raise InputError("the timeline's events have no text")
        self.title, self.excerpts = title, excerpts
        self.language = language_of(" ".join(one.text for one in excerpts))
        self.subjects = Subjects(title, [one.text for one in excerpts])

    @cached_property
    def subject(self) -> list[Subject]:
        """Of each excerpt."""
        return self.subjects.of([one.text for one in self.excerpts], [one.event for one in self.excerpts])

    def for_a_quote(self, excerpt: Excerpt) -> Excerpt | None:
        return self.antecedent(excerpt) or self._anchor(excerpt) or self._lead(excerpt)

    def for_a_writer(self, excerpt: Excerpt) -> Excerpt | None:
        """A writer fetches a name or a date by itself, but cannot say in passing who or what a newcomer is."""
        introducer = self.introducer(excerpt)
        own = introducer if introducer and introducer.event == excerpt.event else None
        return self._said_last(excerpt) or own or self._bystander(excerpt)

    def antecedent(self, excerpt: Excerpt) -> Excerpt | None:
        """None for a pronoun that means the title's person, since the title names them."""
        subject, earlier = self.subject[excerpt.number], self._earlier(excerpt)
        if not subject.dependent and (subject.topic == TITLE_TOPIC or not points_back(excerpt.text)):
            return None
        if self.subjects.is_person and not subject.dependent:
            return self._bystander(excerpt)
        named = [one for one in earlier if not points_back(one.text)]
        same = (one for one in named if subject.dependent and self.subject[one.number].topic == subject.topic)
        return self._said_last(excerpt) or next(same, named[0] if named else None)

    def introducer(self, excerpt: Excerpt, told: Sequence[Excerpt] = ()) -> Excerpt | None:
        """The last excerpt with "a deal", for one with "the deal", unless the title or one `told` before has it.

        Within an event, "the Orla Prize" also introduces "the prize".
        """
        wanted = _heads(DEFINITE, excerpt.text) - _heads(INDEFINITE, excerpt.text)
        unknown = wanted.difference(
            content_stems(self.title), *(one.stems for one in told if one.number < excerpt.number)
        )
        for one in self._earlier(excerpt):
            held = one.stems & (wanted if one.event == excerpt.event else unknown)
            if held and held & _heads(INDEFINITE, one.text):
                return one
            if one.event == excerpt.event and held & unknown & _name_heads(one.text):
                return one
        return None

    def date_of(self, excerpt: Excerpt) -> str:
        """A Chinese entry states its year once, and its later sentences go on in that year."""
        if excerpt.date or not excerpt.offset or _has_its_year(excerpt.text) or RELATIVE_TIME.search(excerpt.text):
            return excerpt.date
        own = "".join(one.text for one in reversed(self._earlier(excerpt)) if one.event == excerpt.event)
        years = set(re.findall(r"\d{4}年", own))
        return years.pop() if len(years) == 1 and not RELATIVE_TIME.search(own) else ""

    def _said_last(self, excerpt: Excerpt) -> Excerpt | None:
        return self.excerpts[excerpt.number - 1] if excerpt.number and DEMONSTRATIVE.match(excerpt.text) else None

    def _bystander(self, excerpt: Excerpt) -> Excerpt | None:
        """The excerpt that brings in someone new, just before a "he", "her" or "it" that may mean them."""
        pronoun, earlier = EARLY_PRONOUN.match(excerpt.text), self._earlier(excerpt)
        if not pronoun or not points_back(excerpt.text):
            return None
        last = next((one for one in earlier if not EARLY_PRONOUN.match(one.text)), None)
        if last is None:
            return None
        subject, topic = subject_phrase(last.text)[1], content_stems(self.title)
        familiar = topic.union(*(one.stems for one in earlier if one.number < last.number))
        is_newcomer = bool(content_stems(" ".join(NAME.findall(subject))) - familiar)
        is_newcomer |= pronoun["word"].lower() == "it" and last.text.startswith(("A ", "An "))
        has_own = content_stems(subject) & topic or re.search(r"\bs?he\b", last.text)
        return last if is_newcomer and not has_own else None

    def _anchor(self, excerpt: Excerpt) -> Excerpt | None:
        """What "the next year" counts from, or where a bare "in October" has its year."""
        text, earlier = excerpt.text, self._earlier(excerpt)
        if relative := RELATIVE_TIME.search(text):
            dates_itself = YEAR.search(text, 0, relative.end() + YEAR_REACH) or replaced_by_date(excerpt)
            return None if dates_itself or not earlier else earlier[0]
        if self.date_of(excerpt) or _has_its_year(text) or not NAMES_A_MONTH.search(text):
            return None
        return next((one for one in earlier if one.date or YEAR.search(one.text)), None)

    def _lead(self, excerpt: Excerpt) -> Excerpt | None:
        """An entry's date belongs to its first sentence. A later one may be background, unless it is told as news."""
        own = [one for one in self._earlier(excerpt) if one.event == excerpt.event]
        introducer = self.introducer(excerpt) if own else None
        if introducer in own:
            return introducer
        if not own or not excerpt.date:
            return own[0] if own and GOES_ON.match(excerpt.text) else None
        clause = None if has_han(excerpt.text) or YEAR.search(excerpt.text) else main_clause(excerpt.text)
        return None if clause and clause.tokens[clause.verb].text in PRESENT else own[-1]

    def _earlier(self, excerpt: Excerpt) -> Sequence[Excerpt]:
        """The nearest first."""
        return self.excerpts[max(0, excerpt.number - LOOKED_BACK) : excerpt.number][::-1]


def replaced_by_date(excerpt: Excerpt) -> int:
    """The length of an opening "Two days later, ", in whose place the entry's date can stand."""
    opener = OPENS_WITH_RELATIVE_TIME.match(excerpt.text) if excerpt.date and not excerpt.offset else None
    return opener.end() if opener else 0


def _has_its_year(text: str) -> bool:
    return bool(YEAR.search(text)) and not OPENING_MONTH.match(text)


def _heads(article: re.Pattern[str], text: str) -> set[str]:
    """The last word of each noun phrase, unless an "of" after it says which one is meant."""
    heads: set[str] = set()
    for found in article.finditer(text):
        words = [*found[1].split(), ""]
        end = next(i for i, word in enumerate(words) if word in FUNCTION_WORDS or not word or (i and is_finite(word)))
        if article is INDEFINITE:  # a verb may have been taken for its last word
            heads.update(map(stem_of, words[:end]))
        elif end and words[end - 1].islower() and words[end] != "of":
            heads.add(stem_of(words[end - 1]))
    return heads


def _name_heads(text: str) -> set[str]:
    return {stem_of(name.split()[-1].lower()) for name in NAME.findall(text) if " " in name}
