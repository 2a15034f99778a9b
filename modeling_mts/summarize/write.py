"""Planned groups to sentences. A refused draft gives way to the next beam, its events alone, a fuller one, a quote."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..text.voice import OWN_VOICE, commands, is_own_voice
from .brief import Brief
from .check import LONG_EVENT, is_accepted
from .check.claims import Draft, lenders, terms_in
from .dating import hides_a_new_date, without_entry_date
from .drafting import Drafter
from .excerpts import Excerpt, Group, Said
from .mends import mended
from .naming import Names
from .openings import with_openings
from .quoting.quoter import LONG_WORDS, Quoter
from .roles import Roles
from .sentence import Sentence
from .unsaid_dates import loses_a_date, opening_date

FULL_ENOUGH = 0.25  # of an event's words, as `Draft.fullness` counts them
SHORT_FULL_ENOUGH = 0.7  # a short entry, unlike a sentence of an article, has been cut by its author already
DATE_WORDS = 4
NOTE = re.compile(rf"^[^,.]{{0,40}}: |{OWN_VOICE.pattern}|^[^A-Z]|[^.!?\"”]$")
LONGEST_EXCERPT = 200  # words; a longer one is quoted, since the writer never saw its like


class Scribe:
    """Writes one timeline's sentences. `room` is the summary's length, as a share of the usual one."""

    def __init__(self, drafter: Drafter, quoter: Quoter, checks: bool = True, room: float = 1.0) -> None:
        self.drafter, self.quoter, self.checks, self.kept = drafter, quoter, checks, quoter.kept
        self.short_enough = max(FULL_ENOUGH, SHORT_FULL_ENOUGH * min(room, 1) ** 2)
        self.title, self.referents = quoter.referents.title, quoter.referents
        self.names = Names(self.referents.excerpts, drafter.asker)
        self.roles = Roles(self.title, self.referents.excerpts, drafter.asker)
        self.accepted: dict[tuple[Group, int | None], tuple[Excerpt | None, Draft]] = {}
        self.refused: set[tuple[Group, int | None]] = set()  # and not tried again in a longer or a shorter plan
        self.whole_text = " ".join([self.title, *(one.text for one in self.referents.excerpts)])

    def write(self, groups: Sequence[Group], lengths: Sequence[int | None]) -> list[Sentence]:
        sentences: list[tuple[Group, Sentence]] = []
        among = [one for group in groups for one in group]
        for group, words in zip(groups, lengths, strict=True):
            self._tell(group, words, sentences, among)
        return self.quoter.labelled([sentence for _, sentence in sentences])

    def _tell(
        self, group: Group, words: int | None, sentences: list[tuple[Group, Sentence]], among: Sequence[Excerpt]
    ) -> None:
        if draft := self._best([(told, one.text) for told, one in sentences], group, words):
            text, namers = self._introduced(draft.text, draft.brief.written, group[-1])
            own, cited = {one.event for one in group}, {one.event for one in (*draft.cited, *namers)}
            body = without_entry_date(text, group[0].date if len(own) == 1 else "")
            date = opening_date(draft, self.referents.excerpts)
            if hides_a_new_date(text, draft.brief.written, date):
                text = self.quoter.with_date(text, replace(group[0], date=date), draft.brief.written, among)
            sentences.append((group, Sentence(text, sorted(cited), body, [], sorted(cited - own))))
        elif len(group) > 1:
            for one in group:
                self._tell((one,), words and words // len(group) + 2, sentences, among)
        else:
            before = self.referents.for_a_quote(group[0])
            if before and all(told[-1].number < before.number for told, _ in sentences):
                self._tell((before,), None, sentences, among)
            sentences.append((group, self._quoted(group[0], words, [(a, b.text) for a, b in sentences], among)))

    def _introduced(self, text: str, written: Sequence[str], told: Excerpt) -> tuple[str, list[Excerpt]]:
        text, namers = self.names.introduced(text, " ".join(written))
        text, describers = self.roles.introduced(text, " ".join(written), told)
        return text, [*namers, *describers]

    def _quoted(
        self, excerpt: Excerpt, words: int | None, before: Sequence[Said], among: Sequence[Excerpt]
    ) -> Sentence:
        """It takes the tense, the names and the roles of a written sentence, unless it is its author speaking."""
        namers: list[Excerpt] = []

        def adapted(text: str) -> str:
            if is_own_voice(text) or commands(text, self.whole_text):
                return f"“{text}”"
            if excerpt.date and len(excerpt.text.split()) <= LONGEST_EXCERPT:
                text = self.drafter.in_its_tense((excerpt,), text)
            text, namers[:] = self._introduced(text, [said for _, said in before], excerpt)
            return text

        form = self.quoter.form_within(excerpt, words or LONG_WORDS)
        quote = self.quoter.sentence(excerpt, form, before, among, adapted)
        lenders = sorted({one.event for one in namers} - {excerpt.event})
        return quote._replace(events=sorted([excerpt.event, *lenders]), lenders=lenders)

    def _best(self, before: Sequence[Said], group: Group, words: int | None) -> Draft | None:
        """The first that passes and tells enough. Failing that, the fullest for one event, and none for several."""
        if (group, words) in self.refused or any(len(one.text.split()) > LONGEST_EXCERPT for one in group):
            return None
        drafts = (one for one in self._drafts(before, group, words) if one.text)
        if not self.checks:
            return next(drafts, None)
        is_short = all(one.date and len(one.text.split()) <= LONG_EVENT for one in group)
        enough = 0 if words else self.short_enough if is_short else FULL_ENOUGH
        ordered = _fullest_first(drafts, enough, takes_thin=len(group) == 1)
        is_note = len(group) == 1 and bool(NOTE.search(group[0].text))
        allowed = (one for one in ordered if self._keeps_words(one) and self._keeps_voice(one))
        dated = (one for one in allowed if not loses_a_date(one, self.referents.excerpts))
        passed = (one for one in dated if is_accepted(one, self.drafter.judge, is_note))
        best = next(passed, None)
        if best:
            self.accepted[group, words] = _last_told(before), best
        else:
            self.refused.add((group, words))
        return best

    def _keeps_voice(self, draft: Draft) -> bool:
        return self.drafter.first_person or not is_own_voice(draft.text)

    def _keeps_words(self, draft: Draft) -> bool:
        """An event that was kept for some of its words is not told without them."""
        asked = (terms_in(self.kept.get(one.event, "")) & terms_in(one.text) for one in draft.brief.told)
        return not any(terms - draft.terms - draft.known for terms in asked)

    def _drafts(self, before: Sequence[Said], group: Group, words: int | None) -> Iterator[Draft]:
        """A sentence of another plan comes first, if it follows the same event, and what it names is still known."""
        bare = Brief(self.title, tuple(text for _, text in before), group, [])
        if (group, words) in self.accepted:
            last, old = self.accepted[group, words]
            again = Draft(old.text, bare._replace(background=old.brief.background), self.whole_text)
            if last and last == _last_told(before) and not old.terms & (old.known - again.known):
                yield again
        offered: set[str] = set()
        for length, is_thorough in _searches(group, words):
            texts, read = self.drafter.drafts(before, group, length, is_thorough)
            for text in (
                with_openings((mended(one, bare, self.whole_text) for one in texts), bare) if self.checks else texts
            ):
                if text not in offered:
                    offered.add(text)
                    yield Draft(text, bare._replace(background=lenders(text, bare, read)), self.whole_text)


def _searches(group: Group, words: int | None) -> Iterator[tuple[int | None, bool]]:
    """Each a length to ask for, and whether to follow far rivals. Most refused drafts have left out too much."""
    yield words, False
    if len(group) == 1:
        whole = len(group[0].text.split()) + DATE_WORDS
        yield words or min(whole, LONG_WORDS), True


def _last_told(said: Sequence[Said]) -> Excerpt | None:
    return said[-1][0][-1] if said else None


def _fullest_first(drafts: Iterator[Draft], enough: float, takes_thin: bool) -> Iterator[Draft]:
    thin = []
    for draft in drafts:
        if draft.fullness >= enough:
            yield draft
        else:
            thin.append(draft)
    yield from sorted(thin, key=lambda one: -one.fullness) if takes_thin else ()


def usual_words(excerpts: Sequence[Excerpt]) -> float:
    """How long a sentence needs to be to tell them."""
    sizes = [len(one.text.split()) for one in excerpts]
    return sum(min(size + 3, 11.5 + size / 10) for size in sizes)
