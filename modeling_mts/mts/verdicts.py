"""The writer's second task: answering a question with "yes" or "no"."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from .engine.store import engine_of
from .writer import Writer

ANSWERS = ("yes", "no")


def odds_of_yes(writer: Writer, question: Sequence[int]) -> float:
    """As a logit."""
    if not writer.has_engine():
        yes, no = _log_chances(writer, question)[_answers(writer)].tolist()
        return yes - no
    engine, start = engine_of(writer), writer.backbone_config.decoder_start_token_id
    choices = engine.decode(engine.encode(question)[1], [start], [[0]], np.zeros((1, len(question)), np.float32), 1)
    chances = dict(zip(choices.tokens[0].tolist(), choices.chances[0].tolist(), strict=True))
    yes, no = (chances.get(token, min(chances.values())) for token in _answers(writer))
    return yes - no


def verdict_loss(writer: Writer, question: Sequence[int], is_yes: bool, states: Tensor | None = None) -> Tensor:
    """Over the whole vocabulary, so that both answers stay among the engine's few choices."""
    return -_log_chances(writer, question, states)[_answers(writer)[not is_yes]]


def _log_chances(writer: Writer, question: Sequence[int], states: Tensor | None = None) -> Tensor:
    output = writer.forced(question, [writer.backbone_config.decoder_start_token_id], states)
    return output.logits[0, 0].float().log_softmax(0)


def _answers(writer: Writer) -> list[int]:
    return [writer.ids_of(answer)[-1] for answer in ANSWERS]
