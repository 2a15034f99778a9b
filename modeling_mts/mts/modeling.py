"""MTS as a transformers model."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn
from transformers import initialization
from transformers.utils import ModelOutput

from ..checkpoint import CheckpointModel
from ..generation_options import WholeDecoding
from .configuration import MTSConfig
from .copy_head import CopyHead
from .decoder import FirstState, MTSDecoder
from .encoder import MTSEncoder, MTSEncoderOutput, Source
from .memory import TimeEventMemory
from .selector import Selector
from .state import MTSCache, Step
from .token_planner import TokenPlanner

if TYPE_CHECKING:
    from mts_tokenization import MTSTokenizer
    from mts_tokenization.timeline_encoding import GivenTimeline

# Stands in for -inf outside generation, where Trainer's own label smoothing averages over every column.
UNOWNED_SLOT = -25.0
# nu starts near 0.98. Near 0, the model could learn to read its own batch through the global value.
KEEP_GATE_BIAS = 4.0
NO_LABELS = (
    "training without labels leaves the choice of events untrained: "
    "use config.label_smoothing instead of Trainer's label_smoothing_factor"
)


@dataclass
class MTSOutput(ModelOutput):
    """Attributes:
    logits: log P (B,T,V+slots), already normalised. None in training with labels, where only the loss is built.
    word_attention, event_attention, time_attention: alpha (B,T,S), beta and pi (B,T,E); a title is event 0.
    copy_gate: p_gen (B,T), the share left to the vocabulary. These four need `output_attentions=True`.
    cross_attentions: the same four as a tuple, which `generate()` collects for each step.
    """

    loss: Tensor | None = None
    logits: Tensor | None = None
    cache: MTSCache | None = None
    word_attention: Tensor | None = None
    event_attention: Tensor | None = None
    time_attention: Tensor | None = None
    copy_gate: Tensor | None = None
    cross_attentions: tuple[Tensor | None, ...] | None = None
    decoder_attentions: None = None
    decoder_hidden_states: None = None


class MTSForConditionalGeneration(CheckpointModel):
    config: MTSConfig
    config_class = MTSConfig
    _tied_weights_keys = {"head.vocabulary.weight": "encoder.embeddings.weight"}

    def __init__(self, config: MTSConfig) -> None:
        super().__init__(config)
        self.encoder = MTSEncoder(config)
        self.decoder = MTSDecoder(config)
        self.head = CopyHead(config)
        self.selector = Selector(config) if config.use_selector else None
        self.planner = TokenPlanner(config) if config.use_planner else None
        self.post_init()
        if config.tie_word_embeddings:  # so that Trainer does not report it as missing from a checkpoint
            self._keys_to_ignore_on_save = set(self._tied_weights_keys)

    def _init_weights(self, module: nn.Module) -> None:
        for name, weight in module.named_parameters(recurse=False):
            if self.config.init_range:
                initialization.uniform_(weight, -self.config.init_range, self.config.init_range)
            elif isinstance(module, nn.Embedding | FirstState):
                initialization.normal_(weight, std=0.15)
            elif isinstance(module, nn.LayerNorm) and name == "weight":
                initialization.ones_(weight)
            elif name.startswith("bias"):
                initialization.zeros_(weight)
            else:
                initialization.normal_(weight, std=weight.shape[1] ** -0.5)
        if isinstance(module, TimeEventMemory) and self.config.use_global_value:
            initialization.normal_(module.global_values, std=self.config.init_range or 0.15)
            initialization.constant_(module.keep_gate.bias, KEEP_GATE_BIAS)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.encoder.embeddings

    def get_output_embeddings(self) -> nn.Linear:
        return self.head.vocabulary

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        labels: Tensor | None = None,
        encoder_outputs: MTSEncoderOutput | None = None,
        cache: MTSCache | None = None,
        use_cache: bool | None = None,
        output_attentions: bool | None = None,
        num_items_in_batch: Tensor | int | None = None,
        **kwargs: Any,
    ) -> MTSOutput:
        """Run the decoder over `decoder_input_ids` (or the shifted `labels`), going on from `cache` if there is one.

        With `encoder_outputs`, the decoder may have K consecutive rows for each timeline.
        """
        if decoder_input_ids is None:
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        if labels is not None:
            labels = labels.masked_fill(labels == self.config.pad_token_id, -100)
        if self.training and labels is not None and input_ids is not None and not output_attentions:
            loss = self._training_loss(input_ids, attention_mask, decoder_input_ids, labels)
            return MTSOutput(loss=loss / self.loss_divisor(labels, num_items_in_batch))

        if self.training and labels is None and encoder_outputs is None and (self.selector or self.planner):
            warnings.warn(NO_LABELS, stacklevel=2)
        source = (encoder_outputs or self.encoder(input_ids, attention_mask)).source
        ids = decoder_input_ids.unflatten(0, (len(source.ids), -1))
        cache = cache or self.decoder.start(source, ids.shape[1])
        steps, narrow, gate = self.decode_steps(cache, ids, alpha=bool(output_attentions))
        logits = self.head.log_probs(narrow, gate, steps.copy_weights, source.ids).flatten(0, 1)
        if encoder_outputs is None and self.config.copy_slots:
            logits = logits.masked_fill(logits.isneginf(), UNOWNED_SLOT)
        fields: dict[str, Any] = {"logits": logits, "cache": cache if use_cache else None}
        if labels is not None:
            loss = self._summed_loss(source, steps, narrow, gate, labels)
            fields["loss"] = loss / self.loss_divisor(labels, num_items_in_batch)
        if output_attentions:
            maps = steps.word_attention, steps.event_attention, steps.time_attention, gate.sigmoid().squeeze(-1)
            flat = tuple(None if x is None else x.flatten(0, 1) for x in maps)
            names = "word_attention", "event_attention", "time_attention", "copy_gate", "cross_attentions"
            fields.update(zip(names, (*flat, flat), strict=True))
        return MTSOutput(**fields)

    def summarize(
        self,
        tokenizer: "MTSTokenizer",
        timelines: Sequence["GivenTimeline"],
        sentences: int | None = None,
        words: int | None = None,
    ) -> list[dict[str, object]]:
        """Grounded decoding of timelines whose events are in order, to at most so many sentences or words.

        Returns `summary_text` for each, and `sentences` with the `text` and the cited `events` of each sentence.
        """
        from ..summarize.embedded.summarize import cited_summaries

        return cited_summaries(self, tokenizer, timelines, sentences, words)

    def grounded(
        self, tokenizer: "MTSTokenizer", sentences: int | None = None, words: int | None = None
    ) -> WholeDecoding:
        """Grounded decoding as the `custom_generate` of `generate()`, `trainer.evaluate()` or `trainer.predict()`."""
        from ..summarize.embedded.generating import grounded_generation

        return grounded_generation(tokenizer, sentences, words)

    def decode_steps(
        self, cache: MTSCache, ids: Tensor, active: list[int] | None = None, alpha: bool = False
    ) -> tuple[Step, Tensor, Tensor]:
        embedded = self.encoder.embed(ids)
        steps = self.decoder(cache, ids, embedded, active, alpha)
        return steps, *self.head(steps, cache.readable, embedded)

    def _training_loss(self, input_ids: Tensor, mask: Tensor | None, decoder_ids: Tensor, labels: Tensor) -> Tensor:
        """Sort by target length, so that each step can leave out the timelines whose summary has ended."""
        positions = torch.arange(1, labels.shape[1] + 1, device=labels.device)
        lengths, order = ((labels >= 0) * positions).amax(1).clamp(min=1).sort(descending=True, stable=True)
        active = [n for n in (lengths >= positions[:, None]).sum(1).tolist() if n]
        source = self.encoder(input_ids[order], None if mask is None else mask[order]).source
        decoded = self.decode_steps(self.decoder.start(source, 1), decoder_ids[order, None, : len(active)], active)
        return self._summed_loss(source, *decoded, labels[order, : len(active)])

    def _summed_loss(self, source: Source, steps: Step, narrow: Tensor, gate: Tensor, labels: Tensor) -> Tensor:
        if self.config.label_smoothing:
            loss = self.head.smoothed_loss(self.head.log_probs(narrow, gate, steps.copy_weights, source.ids), labels)
        else:
            loss = self.head.summed_loss(narrow, gate, steps.copy_weights, source.ids, labels)
        if steps.overlap is not None:
            loss = loss + self.config.coverage_weight * (steps.overlap[:, 0, :, 0] * (labels >= 0)).sum()
        if self.selector is not None:
            loss = loss + self.config.selector_weight * self.selector.summed_loss(source, labels)
        if self.planner is not None:
            loss = loss + self.planner.summed_loss(source.ids, labels, self.encoder.embeddings)
        return loss
