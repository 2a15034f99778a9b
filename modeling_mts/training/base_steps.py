"""A shipped -base model between the steps of its recipe: what each trains, and where its weights are kept."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import GenerationConfig

from mts_tokenization import MTSTokenizer

from ..hub.exporting import export_model
from ..hub.finding import SHIPPED
from ..hub.provenance import record_provenance
from ..mts.base_configuration import MTSBaseConfig
from ..summarize.base_model import MTSBaseForConditionalGeneration
from .retelling import parts_that_retell
from .stages import Example, Schedule, in_bf16_if_fast, train_stage

BACKBONES: dict[str, dict[str, str | int | None]] = {
    "en": {
        "encoder_revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "writer_revision": "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
        "proofreader_size": 64,
    },
    "zh": {
        "encoder_name": "google-bert/bert-base-chinese",
        "encoder_revision": "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
        "encoder_layers": 9,
        "encoder_rank": 16,
        "writer_name": None,
    },
}
SEARCH = {"num_beams": 4}
TOKEN_IDS = ("pad_token_id", "bos_token_id", "eos_token_id", "decoder_start_token_id")
CREDITS = {
    "en": "Model-labelled timelines: invented ones, written by a language model, and 3,282 whose events are by the "
    "contributors to English Wikipedia, CC BY-SA. The backbones are google/flan-t5-large and "
    "sentence-transformers/all-MiniLM-L6-v2, both Apache-2.0, and are not part of this checkpoint.",
    "zh": "Model-labelled timelines: invented ones, written by a language model, and 1,500 "
    "whose events are by the contributors to Chinese Wikipedia, CC BY-SA. The backbone is "
    "google-bert/bert-base-chinese, Apache-2.0, and is not part of this checkpoint.",
}
STEPS = {"en": ("sifter", "writer", "telling", "proofreader"), "zh": ("sifter", "picking")}
PARTS = {
    "sifter": ("encoder", "sifter"),
    "writer": ("writer", "planner"),
    "picking": ("sifter",),
    "proofreader": ("proofreader",),
}
USUAL_TOKENS = 100  # of a summary


def untrained(language: str) -> MTSBaseForConditionalGeneration:
    torch.manual_seed(0)
    tokenizer = MTSTokenizer.from_pretrained(SHIPPED / f"mts-{language}")
    model = MTSBaseForConditionalGeneration(MTSBaseConfig(vocab_size=len(tokenizer), **BACKBONES[language]), tokenizer)
    model.generation_config = GenerationConfig(**SEARCH, **{name: getattr(model.config, name) for name in TOKEN_IDS})
    return model


def parts_of(model: MTSBaseForConditionalGeneration, step: str) -> nn.Module:
    if step == "telling":
        return parts_that_retell(model.networks())
    return nn.ModuleDict({name: getattr(model, name) for name in PARTS[step]})


def trained_until(language: str, step: str, output: Path) -> MTSBaseForConditionalGeneration:
    """With the weights of all the steps before it."""
    model = untrained(language).eval()
    for done in takewhile(step.__ne__, STEPS[language]):
        parts_of(model, done).load_state_dict(torch.load(output / f"{done}.pt", weights_only=True)["weights"])
    return model


def run_step(
    model: MTSBaseForConditionalGeneration,
    step: str,
    batches: Sequence[Sequence[Example]],
    loss_of: Callable[[Example], Tensor],
    schedule: Schedule,
    output: Path,
) -> None:
    def scaled_loss(one: Example) -> Tensor:
        with in_bf16_if_fast():
            return loss_of(one) / USUAL_TOKENS

    train_stage(parts_of(model, step).requires_grad_(), batches, scaled_loss, schedule, output / f"{step}.pt")


def export(language: str, output: Path) -> None:
    """The weights are stored in 16 bits, and load in 32."""
    model, name = trained_until(language, "export", output), f"mts-{language}-base"
    record_provenance(model.half(), license="cc-by-sa-4.0", data=CREDITS[language], language=language)
    export_model(model, model.tokenizer, output / name, name)
    model.config.dtype = torch.float32
    model.config.save_pretrained(output / name)
