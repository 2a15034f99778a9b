"""Signs that a date matters, and that a report tells its main news. `benchmarks/news.py` fits their weights."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from ..text.words import words_of
from ..timeline.events import start_of
from .furniture import QUOTED
from .pile import Pile
from .when import TO_COME

Signs = dict[str, np.ndarray]

COUNTED = ("published", "mentioned", "recalled")
SPREAD = 15  # days
ASIDE = re.compile(r"(?i)\b(?:after|since|before|when|which|who|that|as|following)\b")
DATE_WEIGHTS = {"published": 0.2, "mentioned": 0.43, "recalled": 0.16, "around": -0.18}
REPORT_WEIGHTS = {
    "says when": 0.7,
    "states the date": 0.67,
    "dates an aside": -0.44,
    "other dates": -0.1,
    "quotes": -0.1,
    "to come": -0.19,
    "figures": 0.24,
    "typical": 0.72,
    "central": 1.63,
    "on topic": 0.64,
    "key words": 0.24,
    "size": 0.15,
}


def weighed(signs: Signs, weights: Mapping[str, float]) -> np.ndarray:
    return np.sum([weight * signs[name] for name, weight in weights.items()], axis=0)


def date_signs(pile: Pile, dates: Sequence[str]) -> Signs:
    """Counts are of articles, each by how far it is on the topic. A date must stand out from those `around` it."""
    articles: dict[tuple[str, str | None], dict[int, float]] = defaultdict(dict)
    for one, weight in zip(pile.reports, pile.weights, strict=True):
        articles["published", one.published][one.article] = weight
        for mention in one.mentions:
            articles["mentioned", mention.date][one.article] = weight
            if mention.date and (not one.published or day_number(one.published) - day_number(mention.date) > 2):
                articles["recalled", mention.date][one.article] = weight
    counts = {kind: np.array([sum(articles[kind, day].values()) for day in dates]) for kind in COUNTED}
    days = np.array([day_number(day) for day in dates])
    around = [np.exp(-abs(days - day) / SPREAD) @ counts["mentioned"] for day in days] - counts["mentioned"]
    signs = {kind: np.log1p(count) for kind, count in counts.items()}
    return signs | {"around": np.log1p(around / (2 * SPREAD))}


def report_signs(pile: Pile, day: str) -> Signs:
    """For each of the reports on a date."""
    numbers = pile.on_date[day]
    reports, vectors, weights = [pile.reports[i] for i in numbers], pile.vectors[numbers], pile.weights[numbers]
    news = (weights / np.sqrt([1 + min(one.place, 8) for one in reports])) @ vectors
    typical, central = vectors @ news, pile.centrality[numbers]
    sizes = np.log([len(words_of(one.text)) for one in reports])
    flags = {
        "says when": [one.own is not None for one in reports],
        "states the date": [one.own is not None and not one.own.is_relative for one in reports],
        "dates an aside": [bool(one.own and _is_aside(one.text[: one.own.start])) for one in reports],
        "other dates": [len(one.mentions) > (one.own is not None) for one in reports],
        "quotes": [QUOTED.search(one.text) is not None for one in reports],
        "to come": [TO_COME.search(one.text) is not None for one in reports],
        "figures": [re.search(r"\d", one.text) is not None for one in reports],
    }
    return {name: np.array(flag, float) for name, flag in flags.items()} | {
        "typical": typical / typical.max(),
        "central": central / pile.centrality.max(),
        "on topic": weights,
        "key words": pile.key_shares[numbers],
        "size": sizes - 3,
    }


def _is_aside(before: str) -> bool:
    """A past date after these words is not that of the main deed: "He is accused of causing it [on 25 June]"."""
    return bool(ASIDE.search(before)) or not {"is", "are", "has", "have"}.isdisjoint(before.split())


def day_number(day: str) -> int:
    return start_of(day).toordinal()
