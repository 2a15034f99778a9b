"""The decoder of a -base model: a T5 that writes one sentence from the planned events, and sees no others (eq. 14)."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, GenerationConfig, PreTrainedModel
from transformers.models.t5.modeling_t5 import T5DenseGatedActDense

from .adapters import Adapted

LONGEST_SENTENCE = 96  # tokens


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

    @torch.inference_mode()
    def drafts(self, prompt: str, search: Mapping[str, object]) -> list[str]:
        """Every beam of `generate()` with the options `search`, the best first."""
        settings = GenerationConfig(**search, max_new_tokens=LONGEST_SENTENCE)
        settings.num_return_sequences = settings.num_beams or 1
        batch = self.tokenizer(prompt, return_tensors="pt").to(self.backbone.device)
        ids = self.backbone.generate(**batch, generation_config=settings)
        return list(dict.fromkeys(text.strip() for text in self.tokenizer.decode(ids, skip_special_tokens=True)))

    def can_spell(self, word: str) -> bool:
        return self.tokenizer.decode(self.tokenizer(word)["input_ids"], skip_special_tokens=True) == word
