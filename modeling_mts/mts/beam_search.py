"""A leaner loop for `generate(custom_generate=...)` that finds what the stock beam search finds.

It leaves a timeline out of the batch once its search is over, bans tokens in place, and avoids a top-k over the
whole vocabulary. It knows only the settings of `LEAN_SETTINGS`, and returns only the best sequence.
"""

from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

if TYPE_CHECKING:
    from transformers import GenerationConfig

LEAN_SETTINGS = frozenset(
    """num_beams min_new_tokens max_new_tokens no_repeat_ngram_size length_penalty bos_token_id eos_token_id
    pad_token_id decoder_start_token_id transformers_version""".split()
)
BLOCK = 64
NO_SCORE = -1e9  # as in the stock search


def can_search_leanly(generation_config: "GenerationConfig") -> bool:
    return (generation_config.num_beams or 1) > 1 and LEAN_SETTINGS.issuperset(generation_config.to_diff_dict())


def lean_beam_search(
    model: Any, input_ids: Tensor, generation_config: "GenerationConfig", **model_kwargs: Any
) -> Tensor:
    settings, width = generation_config, generation_config.num_beams
    cache = model.decoder.start(model_kwargs["encoder_outputs"].source, width)
    tokens = input_ids.unflatten(0, (-1, width))  # B,K,t
    result = input_ids.new_full((len(tokens), settings.max_length), settings.pad_token_id)
    open_rows = torch.arange(len(tokens), device=tokens.device)
    finished = torch.full(tokens.shape[:2], NO_SCORE, device=tokens.device)  # the K best scores of ended hypotheses
    scores = finished.index_fill(1, open_rows[:1], 0.0)
    for length in range(1, settings.max_length):
        steps, narrow, gate = model.decode_steps(cache, tokens[..., -1:])
        log_probs = model.head.log_probs(narrow, gate, steps.copy_weights, cache.readable.ids)[:, :, 0]
        _ban(log_probs, tokens, settings)
        totals, parents, words = _top_extensions(log_probs, scores, 2 * width)
        rows = torch.arange(len(tokens), device=tokens.device)[:, None]
        extended = torch.cat([tokens[rows, parents], words[..., None]], -1)

        ends = (words == settings.eos_token_id) | (length + 1 == settings.max_length)
        ended = (totals / length**settings.length_penalty).masked_fill(~ends, NO_SCORE)[:, :width]
        best, which = ended.max(1)
        earlier = result[open_rows, : length + 1]
        result[open_rows, : length + 1] = extended[rows[:, 0], which].where((best > finished[:, 0])[:, None], earlier)
        finished = torch.cat([finished, ended], 1).topk(width).values

        scores, kept = totals.masked_fill(ends, NO_SCORE).topk(width)
        tokens = extended[rows, kept]
        cache.reorder_cache((rows * width + parents[rows, kept]).flatten())
        hopeful = (scores[:, 0] / length**settings.length_penalty > finished[:, -1]).nonzero()[:, 0]
        if not len(hopeful):
            break
        if len(hopeful) < len(tokens):
            cache.keep_timelines(hopeful)
            tokens, scores, finished, open_rows = (x[hopeful] for x in (tokens, scores, finished, open_rows))
    return result


def _ban(log_probs: Tensor, tokens: Tensor, settings: "GenerationConfig") -> None:
    if tokens.shape[2] <= (settings.min_new_tokens or 0):
        log_probs[..., settings.eos_token_id] = -torch.inf
    size = settings.no_repeat_ngram_size
    if size and tokens.shape[2] >= size:
        seen = tokens.unfold(2, size, 1)
        would_repeat = (seen[..., :-1] == tokens[:, :, None, tokens.shape[2] + 1 - size :]).all(-1)
        log_probs.scatter_add_(2, seen[..., -1], (~would_repeat).to(log_probs.dtype).log())


def _top_extensions(log_probs: Tensor, scores: Tensor, count: int) -> tuple[Tensor, Tensor, Tensor]:
    """The best `count` lie in the `count` blocks with the highest maxima, and a maximum is far cheaper than a top-k."""
    if spare := -log_probs.shape[2] % BLOCK:
        log_probs = torch.nn.functional.pad(log_probs, (0, spare), value=-torch.inf)
    blocks = log_probs.unflatten(2, (-1, BLOCK))
    peaks = (blocks.amax(-1) + scores[..., None]).flatten(1)
    chosen = peaks.topk(min(count, peaks.shape[1])).indices
    rows = torch.arange(len(scores), device=scores.device)[:, None]
    parents, block = chosen // blocks.shape[2], chosen % blocks.shape[2]
    totals, at = (blocks[rows, parents, block] + scores[rows, parents, None]).flatten(1).topk(count)
    return totals, parents[rows, at // BLOCK], block[rows, at // BLOCK] * BLOCK + at % BLOCK
