"""A written sentence, with each of its statements traced to the statement of an event that it retells."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...text.qualifiers import TOLL
from ...text.stated_dates import stated_dates
from ...text.statements import Statement, Word, statements_of
from ...text.words import words_of
from ..brief import Brief
from ..excerpts import Excerpt

ENOUGH_TERMS = 14
MOST_LENDERS = 2
# Words that turn notes into prose, and claim nothing of their own.
LIGHT = frozenset(
    """say report announce tell begin start go come become take make get give follow happen occur find show note later
    again about its itself them himself herself both up out off back per cent percent version release people
    time writer team""".split()
)
parsed = lru_cache(maxsize=512)(statements_of)


class Origin(NamedTuple):
    excerpt: Excerpt
    place: int  # among its statements

    @property
    def statement(self) -> Statement:
        return parsed(self.excerpt.text)[self.place]


class Claim(NamedTuple):
    statement: Statement
    origin: Origin


class Judgement(NamedTuple):
    """Two logits that a draft is true and well formed. The writer knows synonyms; the proofreader sees bad cuts."""

    support: float
    soundness: float


def words_in(text: str) -> list[Word]:
    return [word for statement in parsed(text) for word in statement.words]


def terms_in(text: str) -> set[str]:
    return {word.term for word in words_in(text) if word.term}


def terms_of(excerpts: Iterable[Excerpt]) -> set[str]:
    return {term for one in excerpts for word in words_in(one.text) for term in word.terms}


def lenders(text: str, brief: Brief, read: Iterable[Excerpt]) -> list[Excerpt]:
    """Of the excerpts that were `read`, the few that hold most of the words which `text` has from nowhere else."""
    known = {word.term for one in brief.written for word in words_in(one) if not word.is_number}
    wanted = terms_in(text) - terms_in(brief.title) - known - terms_of(brief.told) - LIGHT
    if any(one.verb is None for excerpt in brief.told for one in parsed(excerpt.text)):  # a note has to be given a verb
        wanted -= {said.deed for said in parsed(text)}
    held = {one: terms_in(one.text) for one in read if one not in brief.told}
    found: list[Excerpt] = []
    while held and len(found) < MOST_LENDERS:
        best = max(held, key=lambda one: len(held[one] & wanted))
        if not held[best] & wanted:
            break
        found.append(best)
        wanted -= held.pop(best)
    return sorted(found, key=lambda one: one.number)


@dataclass(frozen=True)
class Draft:
    """`whole_text` is that of the title and every event."""

    text: str
    brief: Brief
    whole_text: str = ""

    @cached_property
    def sources(self) -> list[Excerpt]:
        return [*self.brief.told, *self.brief.background]

    @cached_property
    def terms(self) -> set[str]:
        return terms_in(self.text)

    @cached_property
    def known(self) -> set[str]:
        """The terms of the title and of the summary so far."""
        return {term for text in (self.brief.title, *self.brief.written) for term in terms_in(text)}

    @cached_property
    def claims(self) -> list[Claim]:
        """There are none, if its events have no word."""
        has_source = any(parsed(one.text) for one in self.brief.told)
        return [Claim(said, self._origin_of(said)) for said in parsed(self.text) if has_source]

    @cached_property
    def fullness(self) -> float:
        """How much it tells of the event that it tells least of, from 0 to 1. Without its toll, that is nothing."""
        tolls = filter(None, (TOLL.search(one.text) for one in self.brief.told))
        if any(word.is_number and word.term not in self.terms for toll in tolls for word in words_in(toll[0])):
            return 0.0
        held = [terms_in(one.text) for one in self.brief.told]
        return min(1.0, *(len(terms & self.terms) / min(len(terms), ENOUGH_TERMS) for terms in held if terms), 1.0)

    @cached_property
    def is_uncut(self) -> bool:
        """Does it hold all the words of its one event, in order, and add only a date or a mark?"""
        [event, *others] = self.brief.told
        is_whole = " ".join(words_of(event.text)) in " ".join(words_of(self.text))
        return is_whole and not others and not self.terms - terms_in(event.text) - set(words_of(event.date))

    @cached_property
    def cited(self) -> list[Excerpt]:
        """The excerpts told, and the background if the sentence takes a word from it."""
        rest = self.terms - terms_in(self.brief.title) - terms_of(self.brief.told)
        used = [one for one in self.brief.background if rest & terms_in(one.text)]
        return sorted([*self.brief.told, *used], key=lambda one: one.number)

    def _origin_of(self, said: Statement) -> Origin:
        """The background may lend many words to a deed, but the deed is its own only if the verb is."""
        verb, planned = said.deed, {one.deed for told in self.brief.told for one in parsed(told.text)} - LIGHT
        is_lent = verb and verb not in LIGHT | terms_of(self.brief.told) and not planned & said.terms
        lent = [one for one in self.brief.background if said.is_aside or (is_lent and verb in terms_in(one.text))]
        origins = (Origin(one, i) for one in (*self.brief.told, *lent) for i in range(len(parsed(one.text))))
        return max(origins, key=lambda one: _likeness(said, one) + 0.7 * (one.excerpt not in lent))


def _likeness(said: Statement, origin: Origin) -> float:
    """The verb and what follows it say which deed is meant; the subject may come from anywhere."""
    verb, source = said.verb or 0, origin.statement
    weights = {word.term: 0.3 if i < verb else 1.0 for i, word in enumerate(said.words) if word.term}
    if said.deed:
        weights[said.deed] = 2.5 if said.deed in LIGHT else 8
    dates = source.dates or stated_dates(origin.excerpt.date)
    dated = sum(one.agrees_with(other) for one in said.dates for other in dates)
    return sum(weight for term, weight in weights.items() if term in source.terms) + 0.2 * dated
