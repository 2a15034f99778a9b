"""The T5 of a -base model. It reads a timeline whole, and writes a sentence at a time.

The plan is its event attention (eq. 14): the words of events that a sentence is not to tell are held back, by as much
as each head has learned. So a name can still be fetched from them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, GenerationConfig, PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput, Seq2SeqLMOutput
from transformers.models.t5.modeling_t5 import T5DenseGatedActDense

from ..backbones import Backbone
from .adapters import Adapted
from .engine.search import Tree
from .engine.store import engine_of
from .engine.t5 import CHOICES, Cache, can_run

LONGEST_SENTENCE = 96  # tokens
ENGINE_OPTIONS = frozenset({"num_beams", "length_penalty"})  # any other option is left to `generate()`
MARGINS = (0.7, 2.0)  # the engine follows close rivals first, and far ones only in a thorough search
HELD_BACK = 3.0  # from the logits of attention, before training
GATE_PACE = 20.0  # makes the gates learn as soon as the adapters do
SHARED = -1  # owns the tokens that every sentence reads
IGNORED = -100
ASIDE: ContextVar[Tensor | None] = ContextVar("aside", default=None)  # (batch, places, source), 1 where held back


class Source(NamedTuple):
    """The encoder's `ids`, and the event that owns each."""

    ids: list[int]
    owners: list[int]

    def aside(self, told: Sequence[int]) -> np.ndarray:
        return np.isin(self.owners, [SHARED, *told], invert=True).astype(np.float32)

    def vectors(self, states: Tensor) -> Tensor:
        """Eqs. 1 to 3: each event as the mean of its word states, less what all the events share."""
        owners = torch.tensor(self.owners, device=states.device)
        own = (owners == torch.arange(max(self.owners) + 1, device=states.device).unsqueeze(1)).to(states)
        means = nn.functional.layer_norm(own @ states[: len(owners)] / own.sum(1, keepdim=True), states.shape[1:])
        return (means - means.mean(0)) / 2


class Turn(NamedTuple):
    """A sentence in the decoder: the events `told`, the `mark` that opens it and may give its length, and its `ids`."""

    told: Sequence[int]
    mark: list[int]
    ids: list[int]


@dataclass
class Read:
    """A source that has been encoded. If the engine did that, it has a `cache`, or the last search that used it."""

    source: Source
    states: Tensor
    cache: Cache | Tree | None = None


class Writer(Adapted):
    auto_class = AutoModelForSeq2SeqLM
    rounded = r"\.block\."  # rounding the output layer would bend the gradient

    def __init__(self, source: Backbone, backbone_config: PreTrainedConfig, rank: int, int8: bool) -> None:
        super().__init__(source, backbone_config, rank, int8)
        self.gates = nn.Parameter(torch.zeros(backbone_config.num_decoder_layers, backbone_config.num_heads))

    def is_adapted(self, path: str) -> bool:
        """Not the lower half of the encoder, so that training need not go back through it."""
        block = re.match(r"(encoder|decoder)\.block\.(\d+)", path)
        return block is not None and (block[1] == "decoder" or int(block[2]) >= self.backbone_config.num_layers // 2)

    def prepare(self, backbone: PreTrainedModel) -> None:
        for module in backbone.modules():
            if isinstance(module, T5DenseGatedActDense) and backbone.config.dense_act_fn == "gelu_new":
                module.act = nn.GELU("tanh")  # the same function, in one step instead of eight
        for layer, block in enumerate(backbone.decoder.block):
            block.layer[1].EncDecAttention.register_forward_pre_hook(partial(self._gate, layer), with_kwargs=True)

    def gate_biases(self) -> Tensor:
        """What each layer's heads add to the logits of a word that is held back."""
        return -(HELD_BACK + GATE_PACE * self.gates)

    def _gate(self, layer: int, _: nn.Module, args: tuple[Tensor, ...], kwargs: dict[str, object]) -> None:
        if (aside := ASIDE.get()) is not None:
            latest = aside[:, None, -args[0].shape[1] :].to(self.gates)
            kwargs["position_bias"] = self.gate_biases()[layer, :, None, None] * latest

    def forward(
        self, source: Source, turns: Sequence[Turn], label_smoothing: float = 0.0, states: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Return the loss of a summary, summed over its tokens (eq. 24), and the source's event vectors."""
        (prefix, aside), end = self._prefix(source, turns), self.backbone_config.eos_token_id
        targets = [IGNORED, *(token for one in turns for token in (*[IGNORED] * (len(one.mark) - 1), *one.ids, end))]
        with _holding_back(self.row(aside)):
            output = self.forced(source.ids, prefix, states)
        logits, labels = output.logits[0].float(), self.row(targets)[0]
        loss = nn.functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=label_smoothing)
        with torch.autocast(loss.device.type, enabled=False):
            return loss, source.vectors(output.encoder_last_hidden_state[0].to(self.gates.dtype))

    def forced(self, source: Sequence[int], prefix: Sequence[int], states: Tensor | None = None) -> Seq2SeqLMOutput:
        """One pass over a given `prefix`. The encoder is skipped if its `states` are known."""
        known = None if states is None else BaseModelOutput(states.unsqueeze(0))
        return self.backbone(
            self.row(source), decoder_input_ids=self.row(prefix), encoder_outputs=known, use_cache=False
        )

    def has_engine(self) -> bool:
        return self.int8 and can_run(self.backbone_config, self.gates)

    def read(self, source: Source) -> Read:
        if self.has_engine():
            states, cache = engine_of(self).encode(source.ids)
            return Read(source, torch.from_numpy(states), cache)
        return Read(source, self.backbone.encoder(self.row(source.ids)).last_hidden_state[0])

    def drafts(
        self,
        read: Read,
        turns: Sequence[Turn],
        search: Mapping[str, float],
        is_thorough: bool,
        avoided: Iterable[str] = (),
    ) -> Iterator[str]:
        """Ways to finish the last turn, the best first. `search` holds options of `generate()`."""
        banned = self._tokens_only_of(avoided, read.source)
        (prefix, aside), width = self._prefix(read.source, turns), int(search.get("num_beams", 1))
        beams: Iterator[Sequence[int]]
        if read.cache is not None and ENGINE_OPTIONS.issuperset(search) and width < CHOICES:
            tree = read.cache = Tree(engine_of(self), read.cache, read.source.ids, prefix, aside, LONGEST_SENTENCE)
            margins, penalty = MARGINS if is_thorough else MARGINS[:1], search.get("length_penalty", 1)
            beams = (ids for margin in margins for ids in tree.search(width, margin, penalty, banned))
        else:
            beams = self._generated(read.states, prefix, aside, search, banned)
        return (self.tokenizer.decode(ids, skip_special_tokens=True).strip() for ids in beams)

    def choices(self, read: Read, turns: Sequence[Turn]) -> list[dict[int, float]]:
        """In the place of each token of the last turn, the likeliest tokens and their log chances."""
        ids = turns[-1].ids
        if read.cache is not None:
            prefix, aside = self._prefix(read.source, [*turns[:-1], turns[-1]._replace(ids=[])])
            tree = read.cache = Tree(engine_of(self), read.cache, read.source.ids, prefix, aside, LONGEST_SENTENCE)
            return tree.along(ids)
        prefix, aside = self._prefix(read.source, turns)
        with _holding_back(self.row(aside)):
            logits = self.forced(read.source.ids, prefix, read.states).logits[0, -len(ids) - 1 : -1]
        chances, tokens = logits.float().log_softmax(1).topk(CHOICES)
        return [dict(zip(*row, strict=True)) for row in zip(tokens.tolist(), chances.tolist(), strict=True)]

    def _generated(
        self, states: Tensor, prefix: list[int], aside: np.ndarray, search: Mapping[str, float], banned: set[int]
    ) -> Iterator[Sequence[int]]:
        settings = GenerationConfig(**search, max_new_tokens=LONGEST_SENTENCE)
        settings.suppress_tokens = [*(settings.suppress_tokens or ()), *banned] or None
        settings.num_return_sequences = settings.num_beams or 1
        with _holding_back(self.row(aside)):
            beams = self.backbone.generate(
                encoder_outputs=BaseModelOutput(states.unsqueeze(0)),
                attention_mask=self.row([1] * len(states)),
                decoder_input_ids=self.row(prefix),
                generation_config=settings,
            )
        yield from beams[:, len(prefix) :].tolist()

    def _tokens_only_of(self, words: Iterable[str], source: Source) -> set[int]:
        """Not the token of "She", if the source spells "Sheila" with it."""
        pieces = self.tokenizer.convert_ids_to_tokens(source.ids[1:])
        needed = {token for token, after in zip(source.ids, pieces, strict=False) if after.isalpha()}
        return {ids[0] for ids in map(self.ids_of, words) if len(ids) == 1} - needed

    def _prefix(self, source: Source, turns: Sequence[Turn]) -> tuple[list[int], np.ndarray]:
        """The decoder's input, and what is held back from each of its places."""
        ids = [self.backbone_config.decoder_start_token_id, *(token for one in turns for token in one.mark + one.ids)]
        sizes = [len(one.mark) + len(one.ids) + (i == 0) for i, one in enumerate(turns)]
        return ids, np.repeat([source.aside(one.told) for one in turns], sizes, axis=0)

    def row(self, values: Sequence[int] | np.ndarray) -> Tensor:
        """A batch of one."""
        return torch.tensor(values, device=self.gates.device).unsqueeze(0)

    def ids_of(self, text: str) -> list[int]:
        return self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]

    def can_spell(self, word: str) -> bool:
        return self.tokenizer.decode(self.ids_of(word), skip_special_tokens=True) == word


@contextmanager
def _holding_back(aside: Tensor) -> Iterator[None]:
    before = ASIDE.set(aside)
    try:
        yield
    finally:
        ASIDE.reset(before)
