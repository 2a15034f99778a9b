"""Tuning ABS+ for ROUGE."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from mts_tokenization import MTSTokenizer

from ..abs.modeling import ABSForConditionalGeneration
from ..abs.search import SearchOptions
from ..errors import InputError
from ..metrics.rouge import rouge_scores, rouge_tokens
from ..summarize.headlines.style import outline_of, with_short_forms
from ..summarize.headlines.worth import keep_cues
from ..text.tidy import tidy
from .mert import tune_weights

MOST_CUES, DECAY = 1000, 3.0
STEPS, RATE, MOMENTUM = 80, 0.8, 0.85


def tune_for_rouge(
    model: ABSForConditionalGeneration,
    tokenizer: MTSTokenizer,
    pairs: Sequence[dict[str, str]],
    options: SearchOptions,
    rounds: int = 6,
    seed: int = 0,
) -> list[float]:
    """Set the model's feature weights, and return each round's mean of ROUGE-1 and ROUGE-2 F1."""

    def gain(headline: str, reference: str) -> float:
        scores = rouge_scores(headline, reference)
        return (scores["rouge1"].f1 + scores["rouge2"].f1) / 2

    texts = [(pair["text"], pair["summary"]) for pair in pairs]
    model.config.feature_weights, history = tune_weights(model.eval(), tokenizer, texts, gain, options, rounds, seed)
    return history


def fit_keep_weights(pairs: Sequence[dict[str, str]]) -> dict[str, float]:
    """Fit the commonest cues to whether each word is in its headline, by gradient descent with momentum."""
    examples = [example for pair in pairs for example in _kept_words(pair["text"], pair["summary"])]
    if not examples:
        raise InputError("there are no words to fit")
    common = Counter(cue for cues, _ in examples for cue in cues).most_common(MOST_CUES)
    index = {cue: k for k, (cue, _) in enumerate(common)}
    rows, columns = np.array(
        [(n, index[cue]) for n, (cues, _) in enumerate(examples) for cue in cues if cue in index]
    ).T
    kept, counts = np.array([share for _, share in examples]), np.bincount(columns)
    weights, velocity = np.zeros((2, len(index)))
    for _ in range(STEPS):
        errors = 1 / (1 + np.exp(-np.bincount(rows, weights[columns]))) - kept
        velocity = MOMENTUM * velocity + (np.bincount(columns, errors[rows]) + DECAY * weights) / (counts + 4 * DECAY)
        weights = weights - RATE * velocity
    return dict(zip(index, weights.round(2).tolist(), strict=True))


def _kept_words(sentence: str, headline: str) -> Iterator[tuple[list[str], float]]:
    """Each word's cues, and the share of it that the headline holds. A word of the headline counts once."""
    outline, wanted = outline_of(with_short_forms(tidy(sentence))), Counter(rouge_tokens(headline))
    for i in range(1, outline.end):
        if stems := Counter(rouge_tokens(outline.words[i])):
            yield keep_cues(outline, i), (stems & wanted).total() / stems.total()
            wanted -= stems
