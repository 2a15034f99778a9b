"""A -base model as a transformers model: the planner and the writer, behind `forward()` and `generate()`.

Its ids are those of `MTSTokenizer`, which lose nothing. It turns them back into text, since each backbone has a
vocabulary of its own.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint
from transformers import GenerationConfig
from transformers.generation import GenerateEncoderDecoderOutput
from transformers.utils import ModelOutput

from mts_tokenization import MTSTokenizer

from ..checkpoint import HUB_OPTIONS, CheckpointModel
from ..generation_options import WholeDecoding, asked_options
from ..mts.base_configuration import MTSBaseConfig
from ..mts.event_encoder import EventEncoder
from ..mts.planner import Planner
from ..mts.writer import Writer
from ..text.sentences import join_sentences
from .bounds import TokenBounds
from .compose import Composer
from .excerpts import events_in_words, excerpts_of
from .generation import GenerateCall
from .lessons import Lesson, references_of
from .losses import PLAN_WEIGHT, sifting_loss, writing_loss
from .sentence import Sentence
from .weighing import Networks
from .wishes import Wishes

USUAL_WORDS = 80
LENGTH_PACE = 20  # makes the one weight that sets the length learn as soon as the adapters do
ROOM = 1.2  # the length that is allowed, over that of the usual reference


@dataclass
class MTSBaseOutput(ModelOutput):
    loss: Tensor | None = None


class MTSBaseForConditionalGeneration(CheckpointModel):
    config: MTSBaseConfig
    config_class = MTSBaseConfig
    needs_package = True

    def __init__(self, config: MTSBaseConfig, tokenizer: MTSTokenizer | None = None) -> None:
        super().__init__(config)
        self.encoder = EventEncoder(*config.backbone("encoder"), config.encoder_rank, config.int8)
        self.writer = Writer(*config.backbone("writer"), config.writer_rank, config.int8)
        memory = config.memory_size, config.time_slots, config.dropout
        self.sifter = Planner(self.encoder.backbone_config.hidden_size, *memory)
        self.planner = Planner(self.writer.backbone_config.d_model, *memory)
        self.length = nn.Parameter(torch.zeros(1))
        self.tokenizer = tokenizer
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        """Each part has drawn its own."""

    @classmethod
    def from_pretrained(cls, name_or_path: str | Path, *args: Any, **kwargs: Any) -> Any:
        """The tokenizer is part of the checkpoint. The backbones load, and download if need be, on first use."""
        place = {name: kwargs[name] for name in HUB_OPTIONS if kwargs.get(name) is not None}
        loaded = super().from_pretrained(name_or_path, *args, **kwargs)
        model = loaded[0] if isinstance(loaded, tuple) else loaded
        model.tokenizer = MTSTokenizer.from_pretrained(name_or_path, **place)
        return loaded

    def get_input_embeddings(self) -> nn.Module:
        raise NotImplementedError("a -base model's embeddings are its backbones', which are frozen and are not saved")

    def networks(self) -> Networks:
        return Networks(self.encoder, self.sifter, self.writer, self.planner, self.config.shortlist_tokens)

    def download(self) -> Self:
        """Fetch the backbones now, unless they are cached."""
        for part in (self.encoder, self.writer):
            if not part.loaded:
                part.source.folder()
        return self

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        citations: Sequence[Mapping[str, Any] | None] | None = None,
        num_items_in_batch: Tensor | int | None = None,
        **kwargs: Any,
    ) -> MTSBaseOutput:
        """Return the loss of the plan and of the sentences that the summaries `labels` imply.

        `citations` may give, for each row, the `sentences` and the `key` of a labelled timeline.
        `decoder_input_ids`, which a data collator adds, only repeats `labels`.
        """
        if refused := [name for name, value in kwargs.items() if value and name not in ("return_dict", "use_cache")]:
            raise ValueError(f"a -base model does not take {', '.join(refused)}")
        if labels is None:
            raise ValueError(
                "a -base model gives a loss and no logits: pass labels, or call generate(). "
                "Use config.label_smoothing instead of Trainer's label_smoothing_factor"
            )
        summaries = self._vocabulary().batch_decode(labels, skip_special_tokens=True)
        rows = zip(
            self._timelines(input_ids, attention_mask), summaries, citations or [None] * len(labels), strict=True
        )
        lessons = [
            Lesson(title, excerpts_of(events), *references_of(summary, given))
            for (title, events), summary, given in rows
            if summary.strip()
        ]
        loss = self.length.sum() * 0 + PLAN_WEIGHT * sum(map(self._length_loss, lessons))
        lessons = [one for one in lessons if one.groups]
        for one in lessons:  # each takes gigabytes, so all but the last are worked out again for the gradient
            is_kept = one is lessons[-1] or not torch.is_grad_enabled()
            loss = loss + (self._loss(one) if is_kept else checkpoint(self._loss, one, use_reentrant=False))
        labels = labels.masked_fill(labels == self.config.pad_token_id, -100)
        return MTSBaseOutput(loss=loss / self.loss_divisor(labels, num_items_in_batch))

    def _loss(self, lesson: Lesson) -> Tensor:
        networks = self.networks()
        return sifting_loss(networks, lesson) + writing_loss(networks, lesson, self.config.label_smoothing)

    def _length_loss(self, lesson: Lesson) -> Tensor:
        words = sum(len(one.text.split()) for one in lesson.sentences)
        return (LENGTH_PACE * self.length - math.log(ROOM * words / USUAL_WORDS)).square().sum()

    def generate(
        self,
        input_ids: Tensor | None = None,
        generation_config: GenerationConfig | None = None,
        attention_mask: Tensor | None = None,
        custom_generate: WholeDecoding | None = None,
        **options: Any,
    ) -> Tensor | GenerateEncoderDecoderOutput:
        """Return the ids of a whole, checked summary for each timeline.

        Takes `sentences`, `words` and `quote`; lengths in tokens, which bound the summary; and options of the search,
        which apply to each sentence. Any other option is refused by name.
        """
        input_ids = options.pop("inputs", input_ids)
        if input_ids is None:
            raise ValueError("generate() needs input_ids")
        if custom_generate is not None:
            if not isinstance(custom_generate, WholeDecoding):
                raise ValueError("a -base model takes no custom_generate but its own grounded()")
            asked = asked_options(self.generation_config, generation_config, options)
            return custom_generate.decode(self, input_ids, asked | {"attention_mask": attention_mask})
        call = GenerateCall.of(self.generation_config, options, generation_config)
        rows = []
        for title, events in self._timelines(input_ids, attention_mask):
            ids = self._bounds(call).ids_of(self.compose(title, events, call))
            rows.append(input_ids.new_tensor([self.config.decoder_start_token_id, *ids]))
        sequences = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=self.config.pad_token_id)
        return GenerateEncoderDecoderOutput(sequences=sequences) if call.return_dict else sequences

    def summarize(
        self,
        tokenizer: MTSTokenizer,
        timelines: Sequence[Any],
        sentences: int | None = None,
        words: int | None = None,
        quote: bool = False,
    ) -> list[dict[str, Any]]:
        """Summarize timelines whose events are in order, in at most so many sentences or words.

        Returns `summary_text` for each, and `sentences` with the `text` and the cited `events` of each sentence.
        """
        call = GenerateCall.of(self.generation_config, {"sentences": sentences, "words": words, "quote": quote})
        summaries = [self.compose(*events_in_words(tokenizer.encode_timeline(one)), call) for one in timelines]
        return [
            {
                "summary_text": join_sentences([one.text for one in summary]),
                "sentences": [{"text": one.text, "events": one.events} for one in summary],
            }
            for summary in summaries
        ]

    def grounded(
        self, tokenizer: MTSTokenizer, sentences: int | None = None, words: int | None = None
    ) -> WholeDecoding:
        """A `custom_generate`, as the embedded models have. A plain `generate()` does the same here."""
        limits = {"sentences": sentences, "words": words}
        return WholeDecoding(lambda model, input_ids, asked: model.generate(input_ids, **limits | asked))

    def compose(
        self, title: str, events: Iterable[tuple[str, str]], call: GenerateCall, wishes: Wishes | None = None
    ) -> list[Sentence]:
        """Summarize events that are each a date in words and a text."""
        was_training = self.training
        try:
            composer = Composer(self.eval().networks(), title, events, call.request, wishes or Wishes())
            usual_words = round(USUAL_WORDS * math.exp(LENGTH_PACE * self.length.item()))
            return self._bounds(call).fit(partial(composer.summary, usual_words=usual_words), call.request.words)
        finally:
            self.train(was_training)

    def _bounds(self, call: GenerateCall) -> TokenBounds:
        return TokenBounds(self._vocabulary().encode_summary, *call.lengths)

    def _timelines(self, input_ids: Tensor, mask: Tensor | None) -> list[tuple[str, list[tuple[str, str]]]]:
        if mask is not None:
            input_ids = input_ids.masked_fill(mask == 0, self.config.pad_token_id)
        decoded = map(self._vocabulary().decode_timeline, input_ids.tolist())
        return [
            (one["title"] or "", [(event["date"] or "", event["text"]) for event in one["events"]]) for one in decoded
        ]

    def _vocabulary(self) -> MTSTokenizer:
        if self.tokenizer is None:
            raise ValueError("this model has no tokenizer: load it with from_pretrained, or set model.tokenizer")
        return self.tokenizer
