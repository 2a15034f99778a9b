"""Tuning ABS+ for ROUGE."""

from collections.abc import Sequence
from typing import Any

from ..abs.search import SearchOptions
from ..metrics.rouge import rouge_scores
from .mert import tune_weights


def tune_for_rouge(
    model: Any, tokenizer: Any, pairs: Sequence[dict[str, str]], options: SearchOptions, rounds: int = 6, seed: int = 0
) -> list[float]:
    """Set the model's feature weights, and return each round's mean of ROUGE-1 and ROUGE-2 F1."""

    def gain(headline: str, reference: str) -> float:
        scores = rouge_scores(headline, reference)
        return (scores["rouge1"].f1 + scores["rouge2"].f1) / 2

    texts = [(pair["text"], pair["summary"]) for pair in pairs]
    model.config.feature_weights, history = tune_weights(model.eval(), tokenizer, texts, gain, options, rounds, seed)
    return history
