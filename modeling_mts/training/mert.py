"""Minimum error rate training (Och 2003) of the five weights of ABS+, with exact line search."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mts_tokenization import MTSTokenizer

from ..abs.configuration import PLAIN_ABS
from ..abs.modeling import ABSForConditionalGeneration
from ..abs.search import SearchOptions
from ..summarize.headlines.write import write_headlines

RESTARTS, RANDOM_DIRECTIONS, N_BEST = 3, 4, 30


class Pool(NamedTuple):
    """One sentence's candidates: their summed features (n,5), and the gain (n) of choosing each."""

    features: np.ndarray
    gains: np.ndarray


def upper_envelope(slopes: np.ndarray, heights: np.ndarray) -> list[tuple[float, int]]:
    """Return, from left to right, each line that is ever on top and where it takes over."""
    hull: list[tuple[float, int]] = []
    slope, height = slopes.tolist(), heights.tolist()
    for line in np.lexsort((-heights, slopes)).tolist():
        if hull and slope[line] - slope[hull[-1][1]] < 1e-12:
            continue
        corner = -np.inf
        while hull:
            top = hull[-1][1]
            corner = (height[top] - height[line]) / (slope[line] - slope[top])
            if corner > hull[-1][0]:
                break
            hull.pop()
        hull.append((corner, line))
    return hull


def line_search(pools: Sequence[Pool], weights: np.ndarray, direction: np.ndarray) -> tuple[float, float]:
    """Return the best step along `direction`, and the mean gain there."""
    gain, corners = 0.0, list[tuple[float, float]]()
    for pool in pools:
        hull = upper_envelope(pool.features @ direction, pool.features @ weights)
        gains = pool.gains[[line for _, line in hull]]
        gain += gains[0]
        corners += zip([corner for corner, _ in hull[1:]], np.diff(gains), strict=True)
    if not corners:
        return 0.0, gain / len(pools)
    places, which = np.unique(np.array([corner for corner, _ in corners]).round(9), return_inverse=True)
    totals = gain + np.concatenate([[0], np.bincount(which, [change for _, change in corners]).cumsum()])
    edges, best = np.concatenate([[places[0] - 1], places, [places[-1] + 1]]), int(totals.argmax())
    return float(edges[best : best + 2].mean()), float(totals[best] / len(pools))


def mean_gain(pools: Sequence[Pool], weights: np.ndarray) -> float:
    return float(np.mean([pool.gains[(pool.features @ weights).argmax()] for pool in pools]))


def _climb(pools: Sequence[Pool], weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """No direction moves the first weight, which stays 1."""
    gain, improved = mean_gain(pools, weights), True
    while improved:
        improved = False
        for direction in np.pad([*np.eye(4), *random.normal(size=(RANDOM_DIRECTIONS, 4))], ((0, 0), (1, 0))):
            step, reached = line_search(pools, weights, direction)
            if reached > gain + 1e-4:
                weights, gain, improved = weights + step * direction, reached, True
    return weights


def tune_weights(
    model: ABSForConditionalGeneration,
    tokenizer: MTSTokenizer,
    pairs: Sequence[tuple[str, str]],
    gain: Callable[[str, str], float],
    options: SearchOptions,
    rounds: int = 6,
    seed: int = 0,
) -> tuple[list[float], list[float]]:
    """Tune on (sentence, headline) pairs. Returns the weights that decoded best, and each round's mean gain."""
    random, weights = np.random.default_rng(seed), np.array(PLAIN_ABS)
    seen: list[dict[str, tuple[list[float], float]]] = [{} for _ in pairs]
    history = []
    for remaining in range(rounds, -1, -1):
        decoded = write_headlines(
            model, tokenizer, [text for text, _ in pairs], replace(options, weights=weights.tolist()), N_BEST
        )
        size = sum(map(len, seen))
        for known, found, (_, reference) in zip(seen, decoded, pairs, strict=True):
            known.update(
                {one.text: (one.features, gain(one.text, reference)) for one in found if one.text not in known}
            )
        reached = np.mean([known[found[0].text][1] if found else 0 for known, found in zip(seen, decoded, strict=True)])
        history.append((float(reached), weights.tolist()))
        if not remaining or sum(map(len, seen)) == size:
            break
        pools = [Pool(*map(np.array, zip(*known.values(), strict=True))) for known in seen if known]
        starts = [weights, *(np.append(1, random.normal(size=4)) for _ in range(RESTARTS))]
        weights = max((_climb(pools, start, random) for start in starts), key=lambda found: mean_gain(pools, found))
    return max(history)[1], [reached for reached, _ in history]
