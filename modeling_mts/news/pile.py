"""All the reports of a pile of articles, as vectors of words, and how far each is on the pile's topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ..text.lemmas import content_lemmas
from ..text.words import HAN
from .reports import LEAD, Report

HAN_RUN = re.compile(f"[{HAN}]+")
INNER_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z]+")
OFF_TOPIC = 0.3
STRAY = 0.7  # of the usual report's likeness to the whole pile
ENOUGH_ARTICLES = 30  # to tell a stray report from a rare one
KEY_WORDS = 5
COMMON = frozenset(
    "say tell not more new one two year people about up out make take all other some but last first".split()
)


class Pile:
    """`vectors` has a unit row for each report. `weights` say how far its article is on the topic, from 0 to 1.

    `key_shares` say how much each holds of the few words that most articles have.
    """

    def __init__(self, reports: Sequence[Report]) -> None:
        self.reports, self.columns = reports, dict[str, int]()
        held = _matrix([self.columns.setdefault(term, len(self.columns)) for term in _terms(one)] for one in reports)
        self.spellings = Counter(word for one in reports for word in INNER_WORD.findall(one.text))
        self.rarity = np.log((len(reports) + 1) / held.sum(0))
        self.vectors = _unit(held * self.rarity)
        articles = np.array([one.article for one in reports])
        shares = [1.0 if one.place < LEAD else 0.3 for one in reports]
        whole = _unit(csr_array((shares, (articles, np.arange(len(reports))))) @ self.vectors)
        topic, holders = whole.sum(0), (whole > 0).sum(0) * [term not in COMMON for term in self.columns]
        self.key = np.argsort(-holders, kind="stable")[:KEY_WORDS]
        self.key_weights = holders[self.key] / max(holders[self.key].sum(), 1)
        self.key_shares = self._key_shares(self.vectors)
        self.articles, self.weights = len(set(articles)), self._on_topic(whole, np.unique(articles))[articles]
        self.centrality = self.vectors @ topic / np.linalg.norm(topic)
        # An article on the topic may still have a paragraph on another story.
        is_stray = (self.key_shares == 0) & (self.centrality < STRAY * np.median(self.centrality))
        is_stray &= self.articles >= ENOUGH_ARTICLES
        self.on_date: dict[str, list[int]] = defaultdict(list)
        for number, one in enumerate(reports):
            if one.date and self.weights[number] and not is_stray[number]:
                self.on_date[one.date].append(number)

    def _on_topic(self, whole: csr_array, present: np.ndarray) -> np.ndarray:
        """By an article's likeness to the others, against the usual one; or by its share of the pile's key words."""
        likeness = (whole @ whole.sum(0) - 1).clip(0)
        if (usual := np.median(likeness[present])) < 1e-6:
            return np.ones(len(likeness))
        weights = np.maximum(likeness / usual, self._key_shares(whole))
        return weights.clip(max=1) * (weights >= OFF_TOPIC)

    def _key_shares(self, rows: csr_array) -> np.ndarray:
        return (rows[:, self.key] > 0) @ self.key_weights

    def shares_of(self, text: str) -> np.ndarray:
        """How much of `text` each report holds, from 0 to 1. Rare words weigh more."""
        columns = [self.columns[term] for term in terms_of(text) if term in self.columns]
        return (self.vectors[:, columns] > 0) @ self.rarity[columns] / max(self.rarity[columns].sum(), 1e-9)


def terms_of(text: str) -> list[str]:
    """Lemmas, and in Chinese each pair of characters."""
    pairs = {a + b for run in HAN_RUN.findall(text) for a, b in pairwise(run)}
    return sorted(content_lemmas(HAN_RUN.sub(" ", text)) | pairs)


def _terms(report: Report) -> list[str]:
    """Not its dates, which all the reports of a day share."""
    text = report.text
    for one in reversed(report.mentions):
        text = f"{text[: one.start]} {text[one.end :]}"
    return terms_of(text) or [""]


def _matrix(rows: Iterable[list[int]]) -> csr_array:
    cells = np.array([(row, column) for row, columns in enumerate(rows) for column in columns])
    return csr_array((np.ones(len(cells)), tuple(cells.T)))


def _unit(rows: csr_array) -> csr_array:
    return csr_array(rows / np.sqrt((rows * rows).sum(1)).clip(1e-9)[:, None])
