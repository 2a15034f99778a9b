from itertools import permutations

import numpy as np
import pytest

from modeling_mts.abs.search import SearchOptions
from modeling_mts.training.mert import Pool, line_search, mean_gain, tune_weights

from ..abs.test_search import TOKENIZER, WORDS, tiny


@pytest.mark.parametrize("seed", range(5))
def test_the_line_search_finds_what_a_fine_grid_finds(seed):
    random = np.random.default_rng(seed)
    pools = [
        Pool(random.integers(-3, 4, (6, 5)) + random.normal(size=(6, 1)) * np.eye(5)[0], random.random(6))
        for _ in range(5)
    ]
    weights, direction = np.array([1, 0.2, 0, -0.5, 0.1]), np.eye(5)[1 + seed % 4]
    step, gain = line_search(pools, weights, direction)
    assert gain == pytest.approx(mean_gain(pools, weights + step * direction))
    assert gain == pytest.approx(max(mean_gain(pools, weights + x * direction) for x in np.arange(-12, 12, 0.01)))


def test_tuning_learns_to_prefer_source_order():
    pairs = [(" ".join(words), " ".join(words)) for words in permutations(WORDS)]
    weights, history = tune_weights(
        tiny(), TOKENIZER, pairs, lambda a, b: float(a == b), SearchOptions("extractive", 8, 4)
    )
    assert weights[0] == 1 and history[0] < 0.5 and max(history) == 1
