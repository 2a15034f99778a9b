"""Scoring a system on a test set, with confidence intervals."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from .faithfulness import Counts, faithfulness_counts, pooled
from .rouge import rouge_scores

RESAMPLES, SEED = 1000, 0


class Case(NamedTuple):
    """`events` hold their dates in their text, or before a tab."""

    events: list[str]
    title: str
    reference: str


class Estimate(NamedTuple):
    """A score and its 95% interval."""

    value: float
    low: float
    high: float


def case_counts(prediction: str, case: Case, chinese: str = "character") -> Counts:
    rouge: Counts = {name: (score.f1, 1) for name, score in rouge_scores(prediction, case.reference, chinese).items()}
    return rouge | faithfulness_counts(prediction, case.events, case.title)


def estimates(counts: Sequence[Counts]) -> dict[str, Estimate]:
    """Pool the cases, and resample them for the interval (the percentile bootstrap)."""
    values = pooled(counts)
    table = np.array([list(one.values()) for one in counts], dtype=float)
    random = np.random.default_rng(SEED)
    sums = np.array([table[random.integers(len(table), size=len(table))].sum(0) for _ in range(RESAMPLES)])
    shares = np.where(sums[..., 1] > 0, sums[..., 0] / np.maximum(sums[..., 1], 1), list(values.values()))
    bounds = np.percentile(shares, [2.5, 97.5], axis=0).T.tolist()
    return {name: Estimate(value, *interval) for (name, value), interval in zip(values.items(), bounds, strict=True)}


def signature(
    cases: int, decoding: str, chinese: str = "character", rouge: str = "f1", judge: str | None = None
) -> str:
    """All that must be equal for two scores to be comparable, besides the data."""
    settings = f"n:{cases}|decoding:{decoding}|rouge:{rouge}|stem:porter|chinese:{chinese}"
    settings += f"|judge:{judge}" if judge else ""
    return f"{settings}|bootstrap:{RESAMPLES}|seed:{SEED}|version:{version('modeling-mts')}"
