"""Choosing the dates that matter, and for each the reports that say what happened, once."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ..text.lemmas import content_lemmas, lemma
from ..text.sentences import join_sentences
from ..text.verbs import AUXILIARIES, is_finite
from ..text.words import WORD
from .article import Entry, Source
from .furniture import may_be_run_together
from .pile import COMMON, Pile
from .reports import LEANS, Report
from .signs import DATE_WEIGHTS, REPORT_WEIGHTS, date_signs, day_number, report_signs, weighed
from .wording import own_clause, undated

if TYPE_CHECKING:
    from .judging import Judge

SHORTLIST = 8  # reports of a date that are read closely, beside two for each sentence of its entry
SPARE_DATES = 3  # times as many as are wanted are weighed by the planner
NEAR = 1  # days, within which two reports may date one event differently
# These are cosines.
SAME_WORDS, SAME_MEANING = 0.45, 0.8  # from which two reports tell the same
SAME_EVENT = 0.22  # of words, from which a report of the same date is a source too
# These are logits, or multiply one.
FOCUS = 3.0
PLANNERS_SAY = 0.5  # in a pile of one article. It falls with their number, since counts then say more
OVERLAP = -3.0
VAGUE = {4: -1.0, 7: -0.6}  # a year and a month, which gather the mentions of many days


class Editor:
    """`about` says how far each report is on the focus. With no `judge`, reports are compared by their words alone."""

    def __init__(
        self,
        pile: Pile,
        about: np.ndarray,
        judge: "Judge | None" = None,
        weights: tuple[Mapping[str, float], Mapping[str, float]] = (DATE_WEIGHTS, REPORT_WEIGHTS),
    ) -> None:
        self.pile, self.about, self.judge = pile, about, judge
        self.date_weights, self.report_weights = weights
        self.meanings: dict[int, np.ndarray] = {}
        self.scores: dict[str, np.ndarray] = {}
        self.told: list[int] = []

    def ranked(self, dates: Sequence[str], wanted: int) -> list[str]:
        """The most important first."""
        scores = weighed(date_signs(self.pile, dates), self.date_weights)
        scores += [VAGUE.get(len(day), 0.0) for day in dates]
        scores += FOCUS * np.array([self.about[self.pile.on_date[day]].max() for day in dates])
        if self.judge:
            best = np.sort(np.argsort(-scores, kind="stable")[: SPARE_DATES * wanted])
            days = [dates[i] for i in best]
            firsts = [next(iter(self._scores(day, 1))) for day in days]
            worth = self.judge.worth(days, [self.pile.reports[i].text for i in firsts], self._meanings(firsts))
            scores[best] += PLANNERS_SAY * (worth - worth.min()) / 2 / np.sqrt(self.pile.articles)
        return [dates[i] for i in np.argsort(-scores, kind="stable")]

    def entry(self, day: str, sentences: int, must_be_news: bool) -> Entry | None:
        """None if all that the date has to tell is told already; with `must_be_news`, if its main report is."""
        scores, chosen = self._scores(day, SHORTLIST + 2 * sentences), list[int]()
        self._meanings(scores)
        while scores and len(chosen) < sentences:
            best = max(scores, key=lambda i: scores[i] + OVERLAP * self._likeness(i, chosen).max(initial=0))
            del scores[best]
            if not self._is_told(best):
                chosen.append(best)
                self.told.append(best)
            elif must_be_news and not chosen:
                return None
        if not chosen:
            return None
        reports, same_day = self.pile.reports, self.pile.on_date[day]
        likeness = np.max([self._likeness(i, same_day) for i in chosen], axis=0)
        others = [same_day[i] for i in np.argsort(-likeness, kind="stable") if likeness[i] >= SAME_EVENT]
        sources = [Source(reports[i].article, reports[i].text) for i in dict.fromkeys([*chosen, *others])]
        return Entry(day, join_sentences([undated(reports[i]) for i in chosen]), sources)

    def _scores(self, day: str, count: int) -> dict[int, float]:
        """Of a date's best reports, the best first. One that does not stand alone is the last resort."""
        numbers = self.pile.on_date[day]
        if day not in self.scores:
            self.scores[day] = weighed(report_signs(self.pile, day), self.report_weights) + FOCUS * self.about[numbers]
        scores = self.scores[day]
        order = np.argsort(-scores, kind="stable")
        standing = (i for i in order if self._stands_alone(numbers[i]))
        return {numbers[i]: scores[i] for i in list(islice(standing, count)) or order[:1]}

    def _stands_alone(self, number: int) -> bool:
        report = own_clause(self.pile.reports[number])
        return (
            report is not None
            and not LEANS.match(report.text)
            and not may_be_run_together(report.text, self.pile.spellings)
        )

    def _is_told(self, number: int) -> bool:
        """Or, if only its day of publication dates it, is it what another report dates earlier?"""
        reports, report = self.pile.reports, self.pile.reports[number]
        near = [i for i in self.told if _days_between(report, reports[i]) <= NEAR]
        if self.judge and near:
            own, *others = (row / np.linalg.norm(row) for row in self._meanings([number, *near]))
            if (np.array(others) @ own).max() >= SAME_MEANING:
                return True
        alike = np.flatnonzero(self.pile.vectors @ self.pile.vectors[number].toarray() >= SAME_WORDS).tolist()
        if report.own:
            return bool(set(alike) & set(near))
        earlier = (i for i in alike if reports[i].own and "" < (reports[i].date or "") < (report.date or ""))
        rivals = {*set(alike).intersection(self.told), *(i for i in earlier if len(reports[i].date or "") == 10)}
        return any(i in near or _deeds(report.text) <= content_lemmas(reports[i].text) for i in rivals)

    def _likeness(self, number: int, others: list[int]) -> np.ndarray:
        return self.pile.vectors[others] @ self.pile.vectors[number].toarray() if others else np.zeros(0)

    def _meanings(self, numbers: Iterable[int]) -> np.ndarray:
        if not self.judge:
            return np.zeros(0)
        if new := [i for i in numbers if i not in self.meanings]:
            self.meanings.update(zip(new, self.judge.meanings([self.pile.reports[i].text for i in new]), strict=True))
        return np.array([self.meanings[i] for i in numbers])


def _days_between(one: Report, other: Report) -> int:
    return abs(day_number(one.date or "") - day_number(other.date or ""))


def _deeds(text: str) -> set[str]:
    """Its first verb, if one is known. A reinstatement has most of the words of the suspension, but not that one."""
    verbs = (lemma(word) for word in WORD.findall(text) if is_finite(word) and word not in AUXILIARIES)
    return set(islice((verb for verb in verbs if verb not in COMMON), 1))
