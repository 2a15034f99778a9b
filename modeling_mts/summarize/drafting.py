"""The writer's drafts of one timeline's sentences, and its verdicts on them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile, tee

from ..mts.writer import Read
from ..text.tense import in_the_past
from ..text.voice import pronouns_for_the_author
from .asking import Asker
from .check.claims import Draft, Judgement
from .check.entailment import judgement_of, question_about
from .excerpts import Excerpt, Group, Said
from .shortlist import Shortlist
from .weighing import Weighing

REMEMBERED_SENTENCES = 7
FOLLOWING = 1  # token is weighed with a verb; a later verb that is still in the present must not count
# These are log chances.
UNOFFERED = 2.0  # below the last of the writer's choices
COPYING = 2.0  # the writer favours the word that it sees, by about so much

Found = tuple[Iterator[str], Sequence[Excerpt]]


class Drafter:
    """No search is run twice, though a plan is often written again with one event less."""

    def __init__(self, weighing: Weighing, title: str, search: Mapping[str, float], first_person: bool = False) -> None:
        self.weighing, self.title, self.search, self.first_person = weighing, title, search, first_person
        self.writer = weighing.networks.writer
        self.asker, self.in_its_tense = Asker(self.writer), cache(self._in_its_tense)
        self.answers: dict[tuple[int, ...], Judgement] = {}
        self.searches: dict[tuple[tuple[Said, ...], Group, int | None, bool], Found] = {}

    def drafts(self, before: Sequence[Said], told: Group, words: int | None, is_thorough: bool) -> Found:
        """Sentences of about so many `words`, the best first, and the excerpts that were read for them."""
        asked = tuple(before[-REMEMBERED_SENTENCES:]), told, words, is_thorough
        if asked not in self.searches:
            shortlist, read = self._reading(told)
            turns = [*(shortlist.turn(*said) for said in asked[0]), shortlist.turn(told, words=words)]
            is_barred = is_thorough and not self.first_person
            avoided = pronouns_for_the_author(" ".join(one.text for one in told)) if is_barred else []
            beams = self.writer.drafts(read, turns, self.search, is_thorough, avoided)
            self.searches[asked] = map(shortlist.stand_ins.take_out, beams), shortlist.excerpts
        texts, excerpts = self.searches[asked]
        kept, given = tee(texts)
        self.searches[asked] = kept, excerpts
        return given, excerpts

    def _in_its_tense(self, told: Group, quote: str) -> str:
        """Each word goes into the past if the writer would as soon write the sentence so."""
        shortlist, read = self._reading(told)

        @cache
        def along(text: str) -> list[tuple[int, dict[int, float]]]:
            turn = shortlist.turn(told, text)
            return list(zip(turn.ids, self.writer.choices(read, [turn]), strict=True))

        def chance(text: str, end: int) -> float:
            return sum(offered.get(token, min(offered.values()) - UNOFFERED) for token, offered in along(text)[:end])

        def prefers(new: str, old: str) -> bool:
            ours, theirs = (shortlist.turn(told, text).ids for text in (new, old))
            at, rest = _shared(ours, theirs), max(0, _shared(ours[::-1], theirs[::-1]) - FOLLOWING)
            if at == len(theirs) or (theirs[at] in (offered := along(old)[at][1]) and ours[at] not in offered):
                return False
            return chance(new, len(ours) - rest) + COPYING > chance(old, len(theirs) - rest)

        return in_the_past(quote, prefers)

    def judge(self, draft: Draft) -> Judgement:
        question = question_about(self.writer, draft.text, draft.brief)
        if (asked := tuple(question.ids)) not in self.answers:
            self.answers[asked] = judgement_of(self.writer, self.weighing.networks.proofreader, question)
        return self.answers[asked]

    def _reading(self, told: Group) -> tuple[Shortlist, Read]:
        """Excerpts that missed the shortlist are read with those just before them."""
        if self.weighing.shortlist.holds(told):
            return self.weighing.shortlist, self.weighing.read
        first = told[0].number
        near = self.weighing.excerpts[max(0, first - 3) : first][::-1]
        shortlist = Shortlist(self.writer, self.title, near, self.weighing.networks.tokens // 2, told)
        return shortlist, self.writer.read(shortlist.source)


def _shared(one: Sequence[int], other: Sequence[int]) -> int:
    """How many first tokens they have in common."""
    return sum(takewhile(bool, map(int.__eq__, one, other)))
