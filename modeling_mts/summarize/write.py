"""Planned groups to sentences. A draft that fails gives way to the next beam, to its events alone, then to a quote."""

from collections.abc import Iterator, Mapping, Sequence

from .brief import Brief
from .check import is_accepted
from .check.claims import Draft, lenders, terms_in
from .dating import without_entry_date
from .drafting import Drafter, Group, Said
from .excerpts import Excerpt
from .quote import quoted
from .referents import antecedent
from .sentence import Sentence

FULL_ENOUGH = 0.35  # of an event's words, as `Draft.fullness` counts them
LONGEST_EXCERPT = 200  # words; a longer one is quoted, since the writer never saw its like


class Scribe:
    """Writes one timeline's sentences. With no `drafter`, it quotes."""

    def __init__(
        self,
        drafter: Drafter | None,
        title: str,
        excerpts: Sequence[Excerpt],
        checks: bool = True,
        kept: Mapping[int, str] | None = None,
    ) -> None:
        self.drafter, self.title, self.excerpts, self.checks, self.kept = drafter, title, excerpts, checks, kept or {}
        self.accepted: dict[tuple[Group, int | None], tuple[set[Excerpt], Draft]] = {}
        self.refused: set[tuple[Group, int | None]] = set()  # and not tried again in a longer or a shorter plan
        self.whole_text = " ".join([title, *(one.text for one in excerpts)])

    def write(self, groups: Sequence[Group], lengths: Sequence[int | None]) -> list[Sentence]:
        sentences: list[tuple[Group, Sentence]] = []
        for group, words in zip(groups, lengths, strict=True):
            self._tell(group, words, sentences)
        return [sentence for _, sentence in sentences]

    def _tell(self, group: Group, words: int | None, sentences: list[tuple[Group, Sentence]]) -> None:
        if draft := self._best([(told, one.text) for told, one in sentences], group, words):
            events = sorted({one.event for one in draft.cited})
            entry = group[0].date if len(events) == 1 else ""
            sentences.append((group, Sentence(draft.text, events, without_entry_date(draft.text, entry), [])))
        elif len(group) > 1:
            for one in group:
                self._tell((one,), words and words // len(group) + 2, sentences)
        else:
            before = antecedent(group[0], self.excerpts)
            is_introduced = not before or (sentences and before.event in sentences[-1][1].events)
            for one in group if is_introduced or not before else (before, *group):
                written = [sentence.text for _, sentence in sentences]
                sentences.append(((one,), quoted(one, self.title, written, self.excerpts)))

    def _best(self, before: Sequence[Said], group: Group, words: int | None) -> Draft | None:
        """The first that passes and tells enough. Failing that, the fullest for one event, and none for several."""
        if (drafter := self.drafter) is None or any(len(one.text.split()) > LONGEST_EXCERPT for one in group):
            return None
        if (group, words) in self.refused:
            return None
        drafts = (one for one in self._drafts(drafter, before, group, words) if one.text)
        if not self.checks:
            return next(drafts, None)
        ordered = _fullest_first(drafts, 0 if words else FULL_ENOUGH, takes_thin=len(group) == 1)
        best = next((one for one in ordered if self._keeps_words(one) and is_accepted(one, drafter.support)), None)
        if best:
            self.accepted[group, words] = {one for told, _ in before for one in told}, best
        else:
            self.refused.add((group, words))
        return best

    def _keeps_words(self, draft: Draft) -> bool:
        """An event that was kept for some of its words is not told without them."""
        asked = (terms_in(self.kept.get(one.event, "")) & terms_in(one.text) for one in draft.brief.told)
        return not any(terms - draft.terms - draft.known for terms in asked)

    def _drafts(self, drafter: Drafter, before: Sequence[Said], group: Group, words: int | None) -> Iterator[Draft]:
        """A sentence of a shorter plan comes first, if all that led up to it is still told."""
        bare = Brief(self.title, tuple(text for _, text in before), group, [])
        if (group, words) in self.accepted:
            led_up, draft = self.accepted[group, words]
            if led_up and led_up <= {one for told, _ in before for one in told}:
                yield Draft(draft.text, bare._replace(background=draft.brief.background), self.whole_text)
        texts, read = drafter.drafts(before, group, words)
        for text in texts:
            yield Draft(text, bare._replace(background=lenders(text, bare, read)), self.whole_text)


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
    return sum(min(size + 3, 11 + size / 7) for size in sizes)
