"""How likely an editor is to keep each word of a sentence: a logistic regression over cheap cues."""

import math
from collections.abc import Mapping

from ...text.words import FUNCTION_WORDS, words_of
from ..cutting.outline import Outline

UNFITTED = {"bias": -0.5, "function": -1.5, "repeated": -3.0}  # for a checkpoint that has no keep weights


def keep_cues(outline: Outline, i: int) -> list[str]:
    before, word, following = outline.lower[i - 1 : i + 2]
    facts = {
        "bias": True,
        "function": word in FUNCTION_WORDS,
        "repeated": word in outline.lower[:i],
        "opener": i < outline.subject,
        "enclosed": outline.enclosed[i],
        "figure": any(map(str.isdigit, word)),
    }
    return [
        *(name for name, holds in facts.items() if holds),
        f"word {word}",
        f"after {before}",
        f"before {following}",
        f"ending {word[-2:]}",
        f"letters {min(len(word), 11)}",
        f"place {min(i // 3, 12)}",
        f"from verb {max(-5, min((i - outline.verb) // 2, 8))}",
        f"commas {min(outline.lower[:i].count(','), 3)}",
    ]


def word_worth(outline: Outline, i: int, weights: Mapping[str, float]) -> float:
    """The expected number of the editor's words in word i, which may be a compound or a mark."""
    logit = sum(weights.get(cue, 0) for cue in keep_cues(outline, i))
    return len(words_of(outline.words[i])) * (1 + math.tanh(logit / 2)) / 2
