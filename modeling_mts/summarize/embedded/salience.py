"""The model's part: how likely each source word is to stand in the summary, and how long that should be."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

MOST_JUDGED = 100_000


class Salience(NamedTuple):
    """For each source token, the chances that the 1, 2 and 3 tokens ending there are kept; and a length in tokens."""

    chances: list[list[float]]
    length: float


def judge_salience(model: Any, rows: Sequence[list[int]]) -> list[Salience]:
    """A row of more than `MOST_JUDGED` tokens is judged in parts, which bounds the memory that it takes."""
    if max(map(len, rows), default=0) <= MOST_JUDGED:
        return _judge_together(model, rows) if rows else []
    judged = ([_judge_together(model, [part])[0] for part in _parts(row, model.config.sep_token_id)] for row in rows)
    return [Salience([x for one in parts for x in one.chances], max(one.length for one in parts)) for parts in judged]


def _parts(row: list[int], separator: int) -> Iterator[list[int]]:
    """Each ends with an event."""
    start, size = 0, len(row) // (len(row) // MOST_JUDGED + 1)
    while start < len(row):
        end = row.index(separator, min(start + size, len(row) - 1)) + 1
        yield row[start:end]
        start = end


@torch.no_grad()
def _judge_together(model: Any, rows: Sequence[list[int]]) -> list[Salience]:
    """Ask the selector. A checkpoint without one writes a free draft, and what that repeats counts as salient."""
    tensors = [torch.tensor(row, device=model.device) for row in rows]
    ids = torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=model.config.pad_token_id)
    encoded = model.encoder(ids)
    if model.selector is None:
        chances, lengths = _from_draft(model, ids, encoded)
    else:
        logits, log_lengths = model.selector(encoded.source)
        chances, lengths = logits.float().sigmoid(), log_lengths.float().exp()
    parts = chances.split([len(row) for row in rows])
    return [Salience(part.tolist(), length) for part, length in zip(parts, lengths.tolist(), strict=True)]


def _from_draft(model: Any, ids: Tensor, encoded: Any) -> tuple[Tensor, Tensor]:
    options = {"num_beams": 1, "do_sample": False, "num_return_sequences": 1, "return_dict_in_generate": False}
    draft = model.generate(ids, encoder_outputs=encoded, **options)[:, 1:]
    draft = draft.masked_fill(draft == model.config.pad_token_id, -100)
    return 0.05 + 0.9 * encoded.source.ngrams_in(draft, model.config.vocab_size), (draft >= 0).sum(1)
