"""The writer's second task: answering a question with "yes" or "no"."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from .engine.store import engine_of
from .writer import Read, Writer

ANSWERS = ("yes", "no")
EVENTS, CLAIM = 0, 1  # own the tokens of a question


def odds_of_yes(writer: Writer, read: Read) -> float:
    """As a logit, for a question that has just been read."""
    if not isinstance(read.cache, dict):
        yes, no = _log_chances(writer, read.source.ids, read.states)[_answers(writer)].tolist()
        return yes - no
    start, aside = writer.backbone_config.decoder_start_token_id, np.zeros((1, len(read.states)), np.float32)
    choices = engine_of(writer).decode(dict(read.cache), [start], [[0]], aside, 1)
    chances = dict(zip(choices.tokens[0].tolist(), choices.chances[0].tolist(), strict=True))
    yes, no = (chances.get(token, min(chances.values())) for token in _answers(writer))
    return yes - no


def verdict_loss(writer: Writer, question: Sequence[int], is_yes: bool, states: Tensor | None = None) -> Tensor:
    """Over the whole vocabulary, so that both answers stay among the engine's few choices."""
    return -_log_chances(writer, question, states)[_answers(writer)[not is_yes]]


def _log_chances(writer: Writer, question: Sequence[int], states: Tensor | None) -> Tensor:
    output = writer.forced(question, [writer.backbone_config.decoder_start_token_id], states)
    return output.logits[0, 0].float().log_softmax(0)


def _answers(writer: Writer) -> list[int]:
    return [writer.ids_of(answer)[-1] for answer in ANSWERS]
