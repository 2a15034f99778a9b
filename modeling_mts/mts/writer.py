"""The decoder of a -base model: a T5 that writes one sentence from the planned events, and sees no others (eq. 14)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, GenerationConfig, PreTrainedModel
from transformers.models.t5.modeling_t5 import T5DenseGatedActDense

from .adapters import LOADING, Adapted
from .engine.search import Tree
from .engine.t5 import CHOICES, FastT5, can_run

LONGEST_SENTENCE = 96  # tokens
ENGINE_OPTIONS = frozenset({"num_beams", "length_penalty"})  # any other option is left to `generate()`
MARGINS = (1.0, 4.0)  # the engine follows close rivals first, and far ones only if more drafts are asked for
# Apart from their writers, which can then be copied and pickled.
ENGINES: WeakKeyDictionary["Writer", tuple[list[float], FastT5]] = WeakKeyDictionary()


class Writer(Adapted):
    auto_class = AutoModelForSeq2SeqLM
    # The encoder's first six blocks have no adapters, so that training need not go back through them.
    adapted = r"^(?:decoder\.block\.\d+|encoder\.block\.(?:[6-9]|\d\d))\."
    rounded = r"\.block\."  # rounding the output layer would bend the gradient

    def prepare(self, backbone: PreTrainedModel) -> None:
        for module in backbone.modules():
            if isinstance(module, T5DenseGatedActDense) and backbone.config.dense_act_fn == "gelu_new":
                module.act = nn.GELU("tanh")  # the same function, in one step instead of eight

    def forward(self, prompts: Sequence[str], sentences: Sequence[str], label_smoothing: float = 0.0) -> Tensor:
        """Return the loss of each sentence, summed over its tokens (eq. 24)."""
        batch = self.tokenizer(list(prompts), text_target=list(sentences), padding=True, return_tensors="pt")
        batch = batch.to(self.backbone.device)
        labels = batch.pop("labels")
        shifted = self.backbone.prepare_decoder_input_ids_from_labels(labels)
        logits = self.backbone(**batch, decoder_input_ids=shifted, use_cache=False).logits.float()
        losses = nn.functional.cross_entropy(
            logits.flatten(0, 1),
            labels.flatten(),
            ignore_index=self.tokenizer.pad_token_id,
            reduction="none",
            label_smoothing=label_smoothing,
        )
        return losses.view_as(labels).sum(1)

    def drafts(self, prompt: str, search: Mapping[str, Any]) -> Iterator[str]:
        """The beams of a search with the options of `generate()`, the best first. Later ones are found on demand."""
        source = self.tokenizer(prompt)["input_ids"]
        is_plain = ENGINE_OPTIONS.issuperset(search) and search.get("num_beams", 1) < CHOICES
        beams: Iterator[Sequence[int]]
        if self.int8 and is_plain and can_run(self.backbone):
            tree, width = Tree(self._engine(), source, LONGEST_SENTENCE), search.get("num_beams", 1)
            beams = (ids for margin in MARGINS for ids in tree.search(width, margin, search.get("length_penalty", 1)))
        else:
            beams = self._generated(source, search)
        return (self.tokenizer.decode(ids, skip_special_tokens=True).strip() for ids in beams)

    def _generated(self, source: list[int], search: Mapping[str, Any]) -> Iterator[Sequence[int]]:
        settings = GenerationConfig(**search, max_new_tokens=LONGEST_SENTENCE)
        settings.num_return_sequences = settings.num_beams or 1
        ids = torch.tensor([source], device=self.backbone.device)
        yield from self.backbone.generate(ids, attention_mask=torch.ones_like(ids), generation_config=settings).tolist()

    def _engine(self) -> FastT5:
        """It is built again whenever the adapters have changed."""
        sums = [one.detach().sum().item() for one in self.parameters()]
        with LOADING:
            if self not in ENGINES or ENGINES[self][0] != sums:
                ENGINES.pop(self, None)
                ENGINES[self] = sums, FastT5(self.backbone, LONGEST_SENTENCE)
            return ENGINES[self][1]

    def can_spell(self, word: str) -> bool:
        return self.tokenizer.decode(self.tokenizer(word)["input_ids"], skip_special_tokens=True) == word
