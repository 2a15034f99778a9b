"""ABS as a transformers model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedTokenizerBase, initialization
from transformers.utils import ModelOutput

from ..checkpoint import CheckpointModel
from .configuration import ABSConfig
from .encoders import ABSEncoder, ABSEncoderOutput, Sentences
from .search import SearchOptions


@dataclass
class ABSOutput(ModelOutput):
    """`logits` (B,T,V) are log probabilities. `attention` (B,T,M) needs `output_attentions=True`."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    attention: Tensor | None = None
    cross_attentions: tuple[Tensor] | None = None
    decoder_attentions: None = None
    decoder_hidden_states: None = None


class ABSForConditionalGeneration(CheckpointModel):
    config: ABSConfig
    config_class = ABSConfig

    def __init__(self, config: ABSConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.encoder = ABSEncoder(config)
        self.embeddings = nn.Embedding(config.vocab_size, config.embedding_size)  # E
        self.hidden = nn.Linear(config.context_size * config.embedding_size, size)  # U
        self.output = nn.Linear(size if config.encoder_kind == "none" else 2 * size, config.vocab_size)  # [V W]
        self.dropout = nn.Dropout(config.dropout)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        for name, weight in module.named_parameters(recurse=False):
            if name == "bias":
                initialization.zeros_(weight)
            elif module is getattr(self.encoder, "embeddings", None) and not self.config.use_pointer:
                initialization.normal_(weight)  # F: smaller, and its attention stays flat for epochs
            else:
                initialization.normal_(weight, std=weight[0].numel() ** -0.5 if weight.shape[1] > 8 else 0.1)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings

    def prepare_inputs_for_generation(self, input_ids: Tensor, **kwargs: Any) -> dict[str, Any]:
        """The last C words are all the state there is; the stock method would hand over only one."""
        kwargs["next_sequence_length"] = self.config.context_size
        return super().prepare_inputs_for_generation(input_ids, **kwargs)

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        labels: Tensor | None = None,
        encoder_outputs: ABSEncoderOutput | None = None,
        output_attentions: bool | None = None,
        logits_to_keep: int = 0,
        num_items_in_batch: Tensor | int | None = None,
        **kwargs: Any,
    ) -> ABSOutput:
        if decoder_input_ids is None:
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        source, size = (encoder_outputs or self.encoder(input_ids, attention_mask)).source, self.config.context_size
        padded = nn.functional.pad(decoder_input_ids, (size - 1, 0), value=self.config.decoder_start_token_id)
        contexts = padded.unfold(1, size, 1)[:, -logits_to_keep:]
        rows, by_sentence = contexts.shape[:2], contexts.reshape(len(source.ids), -1, size)
        loss = logits = attention = None
        if labels is not None:
            labels = labels.masked_fill(labels == self.config.pad_token_id, -100)
            loss = self._summed_loss(source, by_sentence, labels) / self.loss_divisor(labels, num_items_in_batch)
        if labels is None or not self.training:
            logits = self.log_probs(source, by_sentence).view(*rows, -1)
        if output_attentions and (read := self.encoder.read(source, by_sentence)[1]) is not None:
            attention = read.view(*rows, -1)
        crossed = None if attention is None else (attention,)
        return ABSOutput(loss=loss, logits=logits, attention=attention, cross_attentions=crossed)

    def _features(self, source: Sentences, contexts: Tensor) -> tuple[Tensor, Tensor | None]:
        """Return [h; enc] (B,T,2H), and the pointer's scores (B,T,M)."""
        hidden = self.hidden(self.dropout(self.embeddings(contexts)).flatten(2)).tanh()
        encoded, pointed = self.encoder.read(source, contexts)[0], None
        if self.encoder.pointer is not None:
            pointed = self.encoder.pointer(hidden, contexts, source.ids, source.pointer_keys)
            pointed = pointed.masked_fill(~source.mask[:, None], -torch.inf)
        return self.dropout(hidden if encoded is None else torch.cat([hidden, encoded], -1)), pointed

    def log_probs(self, source: Sentences, contexts: Tensor, words: Tensor | None = None) -> Tensor:
        """Return log p(y | y_c, x) for contexts (B,T,C): of the whole vocabulary, or of `words` (B,N) only."""
        features, pointed = self._features(source, contexts)
        index = None if words is None else words[:, None].expand(-1, contexts.shape[1], -1)
        if pointed is None:
            log_probs = self.output(features).log_softmax(-1)
            return log_probs if index is None else log_probs.gather(-1, index)
        joint = torch.cat([self.output(features), pointed], -1).softmax(-1)
        generated, copied = joint.split([self.config.vocab_size, pointed.shape[-1]], -1)
        if index is None or words is None:
            mixed = generated.scatter_add(-1, source.ids[:, None].expand_as(copied), copied)
        else:
            mixed = generated.gather(-1, index) + copied @ (source.ids[..., None] == words[:, None]).to(copied.dtype)
        return mixed.clamp(min=1e-30).log()

    def _summed_loss(self, source: Sentences, contexts: Tensor, labels: Tensor) -> Tensor:
        real, (features, pointed) = labels >= 0, self._features(source, contexts)
        logits, targets = self.output(features[real]), labels[real][:, None]
        if pointed is None:
            return -logits.log_softmax(-1).gather(1, targets).sum()
        joint = torch.cat([logits, pointed[real]], -1).log_softmax(-1)
        copied = joint[:, self.config.vocab_size :].masked_fill(
            (source.ids[:, None] != labels[..., None])[real], -torch.inf
        )
        return -torch.cat([joint.gather(1, targets), copied], 1).logsumexp(1).sum()

    def headlines(self, tokenizer: PreTrainedTokenizerBase, sentences: Sequence[str], **options: Any) -> list[str]:
        """Write a headline for each sentence by the paper's search; a blank gives a blank. See `SearchOptions`."""
        from ..summarize.headlines.write import write_headlines

        found = write_headlines(self, tokenizer, sentences, SearchOptions(**options))
        return [best[0].text if best else "" for best in found]
