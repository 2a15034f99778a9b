"""The models' attention, read for the heat maps by one teacher-forced pass over the finished text."""

from typing import TYPE_CHECKING, NamedTuple, TypeGuard

import torch

from ..summarize.summary import Summary, model_input

if TYPE_CHECKING:
    from transformers import PreTrainedModel

    from mts_tokenization import MTSTokenizer

    from ..abs.modeling import ABSForConditionalGeneration
    from ..mts.modeling import MTSForConditionalGeneration

MOST_COLUMNS = 120


class HeatMap(NamedTuple):
    name: str
    rows: list[str]
    columns: list[str]
    weights: list[list[float]]


@torch.inference_mode()
def summary_maps(summary: Summary) -> list[HeatMap]:
    """Time and event attention, averaged over each sentence. In a long timeline a column sums neighbouring events.

    Each map's name is the key of its label.
    """
    model, tokenizer = summary.model, summary.tokenizer
    if not _has_a_decoder(model):  # a -base model's attention is its plan, which the citations show
        return []
    timeline = summary.steered.timeline
    encoded = tokenizer.encode_timeline(model_input(timeline, tokenizer))
    sentences = [tokenizer.encode_summary(sentence.text, encoded.unknown)[:-1] for sentence in summary.sentences]
    source = model.encoder(torch.tensor([encoded.ids], device=model.device))
    cache, last, steps = None, [model.config.decoder_start_token_id], []
    for tokens in sentences:
        ids = torch.tensor([last + tokens[:-1]], device=model.device)
        output = model(
            encoder_outputs=source, decoder_input_ids=ids, cache=cache, use_cache=True, output_attentions=True
        )
        cache, last = output.cache, tokens[-1:]
        steps.append([None if x is None else x[0].mean(0) for x in (output.time_attention, output.event_attention)])
    names = [encoded.title] * bool(encoded.title) + [
        event.date.replace("T", " ") if event.date else f"#{event.row}" for event in timeline.events
    ]
    maps = []
    for name, rows in zip(("time_attention", "event_attention"), zip(*steps, strict=True), strict=False):
        if rows[0] is not None:
            groups = torch.stack(rows).tensor_split(min(MOST_COLUMNS, len(rows[0])), 1)
            weights = torch.stack([group.sum(1) for group in groups], 1).double().round(decimals=3).tolist()
            starts = torch.tensor([0] + [group.shape[1] for group in groups[:-1]]).cumsum(0).tolist()
            columns = [names[-(-start * len(names) // len(rows[0]))] for start in starts]
            maps.append(HeatMap(name, [str(i + 1) for i in range(len(rows))], columns, weights))
    return maps


def _has_a_decoder(model: "PreTrainedModel") -> TypeGuard["MTSForConditionalGeneration"]:
    return model.config.model_type == "mts" and hasattr(model, "decoder")


@torch.inference_mode()
def headline_map(
    model: "ABSForConditionalGeneration", tokenizer: "MTSTokenizer", sentence: str, headline: str
) -> HeatMap:
    """The ABS paper's figure 1: the attention of each headline word over the sentence."""
    batch = tokenizer(sentence, text_target=headline, return_tensors="pt").to(model.device)
    attention = model(**batch, output_attentions=True).attention
    if attention is None:
        raise ValueError(f"a model with the encoder {model.config.encoder_kind!r} has no attention to draw")
    rows, columns = ([tokenizer.decode([i]) for i in batch[name][0].tolist()] for name in ("labels", "input_ids"))
    return HeatMap(headline, rows, columns, attention[0].tolist())
