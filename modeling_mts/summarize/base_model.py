"""A -base model as a transformers model: the planner and the writer, behind `forward()` and `generate()`.

Its ids are those of `MTSTokenizer`, which lose nothing. It turns them back into text, since each backbone has a
vocabulary of its own.
"""

import math
from collections.abc import Mapping, Sequence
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
from ..errors import InputError
from ..generation_options import WholeDecoding, asked_options
from ..mts.adapters import Adapted
from ..mts.base_configuration import MTSBaseConfig
from ..mts.event_encoder import EventEncoder
from ..mts.planner import Planner
from ..mts.proofreader import Proofreader
from ..mts.writer import Writer
from ..text.lemmas import parts_of_speech
from ..text.words import bulk_of
from .bounds import TokenBounds
from .compose import Composer
from .drafting import Drafter
from .excerpts import Events, Excerpt, excerpts_of
from .generation import GenerateCall
from .lessons import Lesson, references_of
from .losses import sifting_loss, writing_loss
from .plan import Plan
from .quoting.fitting import Quotation
from .quoting.quoter import Quoter
from .referents import Referents
from .request import USUAL_LENGTH, Request
from .sentence import Sentence, as_result
from .summary import events_in_words
from .weighing import Networks, Sifter, Sifting, Weighing
from .wishes import Wishes
from .write import Scribe

LENGTH_PACE = 100  # lets the one weight that sets the length halve or double it within 50 steps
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
        self.writer: Writer | None = None
        if config.writer_name:
            self.writer = Writer(*config.backbone("writer"), config.writer_rank, config.int8)
        memory = config.memory_size, config.time_slots, config.dropout
        self.sifter = Planner(self.encoder.backbone_config.hidden_size, *memory)
        self.planner = self.writer and Planner(self.writer.backbone_config.d_model, *memory)
        self.proofreader: Proofreader | None = None
        if self.writer and config.proofreader_size:
            self.proofreader = Proofreader(self.writer.backbone_config.d_model, config.proofreader_size, config.dropout)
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

    def sifting(self) -> Sifter:
        return Sifter(self.encoder, self.sifter)

    def networks(self) -> Networks:
        """Of a model that has a writer."""
        assert self.writer and self.planner
        return Networks(self.sifting(), self.writer, self.planner, self.config.shortlist_tokens, self.proofreader)

    def backbones(self) -> list[Adapted]:
        return [part for part in (self.encoder, self.writer) if part]

    def download(self) -> Self:
        """Fetch the backbones now, unless they are cached."""
        for part in self.backbones():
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
            Lesson(title, self._excerpts(events), *references_of(summary, given))
            for (title, events), summary, given in rows
            if summary.strip()
        ]
        loss = self.length.sum() * 0 + sum(map(self._length_loss, lessons))
        lessons = [one for one in lessons if one.groups]
        for one in lessons:  # each takes gigabytes, so all but the last are worked out again for the gradient
            is_kept = one is lessons[-1] or not torch.is_grad_enabled()
            loss = loss + (self._loss(one) if is_kept else checkpoint(self._loss, one, use_reentrant=False))
        labels = labels.masked_fill(labels == self.config.pad_token_id, -100)
        return MTSBaseOutput(loss=loss / self.loss_divisor(labels, num_items_in_batch))

    def _loss(self, lesson: Lesson) -> Tensor:
        loss = sifting_loss(self.sifting(), lesson)
        return loss + writing_loss(self.networks(), lesson, self.config.label_smoothing) if self.writer else loss

    def usual_words(self) -> int:
        """The length that it aims at, if none is asked for."""
        return round(USUAL_LENGTH * math.exp(LENGTH_PACE * self.length.item()))

    def _length_loss(self, lesson: Lesson) -> Tensor:
        words = sum(bulk_of(one.text) for one in lesson.sentences)
        return (LENGTH_PACE * self.length - math.log(ROOM * words / USUAL_LENGTH)).square().sum()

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
        return [as_result(self.compose(*events_in_words(tokenizer.encode_timeline(one)), call)) for one in timelines]

    def grounded(
        self, tokenizer: MTSTokenizer, sentences: int | None = None, words: int | None = None
    ) -> WholeDecoding:
        """A `custom_generate`, as the embedded models have. A plain `generate()` does the same here."""
        limits = {"sentences": sentences, "words": words}
        return WholeDecoding(lambda model, input_ids, asked: model.generate(input_ids, **limits | asked))

    @torch.inference_mode()
    def compose(self, title: str, events: Events, call: GenerateCall, wishes: Wishes | None = None) -> list[Sentence]:
        was_training = self.training
        try:
            teller = self.eval()._teller(title, events, call.request, wishes or Wishes())
            return self._bounds(call).fit(partial(teller.summary, usual_words=self.usual_words()), call.request.words)
        finally:
            self.train(was_training)

    def plan(self, title: str, events: Events, wishes: Wishes, quotes: bool = False) -> Plan:
        referents = Referents(title, excerpts := self._excerpts(events))
        if self.writer:
            return Plan(Weighing(self.networks(), title, excerpts, wishes), referents, wishes, quotes)
        return Plan(Sifting(self.sifting(), title, excerpts, wishes.focus), referents, wishes, True)

    def _teller(self, title: str, events: Events, request: Request, wishes: Wishes) -> Composer | Quotation:
        if not (self.writer or request.checks):
            raise InputError("this model has no writer, so it has no free decoding")
        plan = self.plan(title, events, wishes, request.quote)
        quoter = Quoter(plan.referents, lambda word: bool(parts_of_speech(word)), wishes.kept)
        if request.quote or not isinstance(plan.scales, Weighing):
            return Quotation(plan, quoter, request)
        room = (request.words or self.usual_words()) / USUAL_LENGTH
        scribe = Scribe(
            Drafter(plan.scales, title, request.search, self.config.first_person), quoter, request.checks, room
        )
        return Composer(plan, plan.scales, scribe, request.sentences)

    def _excerpts(self, events: Events) -> list[Excerpt]:
        return excerpts_of(events, apart=not self.writer)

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
