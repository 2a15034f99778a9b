"""The recipes of the -base models: `python -m modeling_mts.training.shipped_base NAME STEP OWN MORE OUTPUT`.

The steps are `sifter`, `writer` if the model has one, and `export`. The first two resume when they are run again.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, distributed, nn
from transformers import GenerationConfig

from mts_tokenization import MTSTokenizer

from ..hub.exporting import export_model
from ..hub.finding import SHIPPED
from ..hub.provenance import record_provenance
from ..mts.base_configuration import MTSBaseConfig
from ..summarize.base_model import MTSBaseForConditionalGeneration
from ..summarize.lessons import Lesson, Verdict
from ..summarize.losses import judging_loss, sifting_loss, writing_loss
from ..summarize.weighing import Sifter
from .allocator import keep_freed_memory
from .labelled import labelled_rows, lesson_of, read_verdicts
from .stages import Schedule, in_bf16_if_fast, train_stage

BACKBONES: dict[str, dict[str, str | int | None]] = {
    "en": {
        "encoder_revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "writer_revision": "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
    },
    "zh": {
        "encoder_name": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "encoder_revision": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "encoder_rank": 16,
        "writer_name": None,
    },
}
SEARCH = {"num_beams": 4}
CREDITS = {
    "en": "Model-labelled timelines: invented ones, written by a language model, and 900 whose events are by the "
    "contributors to English Wikipedia, CC BY-SA. The backbones are google/flan-t5-large and "
    "sentence-transformers/all-MiniLM-L6-v2, both Apache-2.0, and are not part of this checkpoint.",
    "zh": "Model-labelled timelines: invented ones in Chinese and English, written by a language model, and 300 whose "
    "events are by the contributors to Chinese Wikipedia, CC BY-SA. The backbone is "
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, Apache-2.0, and is not part of this checkpoint.",
}
ENGLISH_FOR_CHINESE = 3  # the Chinese sifter first reads one English timeline in so many
PARTS = {"sifter": ("encoder", "sifter"), "writer": ("writer", "planner")}
WRITERS_WIKIPEDIA = 600  # these timelines are the longest, and so the slowest
USUAL_TOKENS = 100  # of a summary
BAND = 240  # lessons, among which those of like lengths are paired

Batches = Sequence[Sequence[Lesson | Verdict]]


def untrained(language: str) -> MTSBaseForConditionalGeneration:
    torch.manual_seed(0)
    tokenizer = MTSTokenizer.from_pretrained(SHIPPED / f"mts-{language}")
    model = MTSBaseForConditionalGeneration(MTSBaseConfig(vocab_size=len(tokenizer), **BACKBONES[language]), tokenizer)
    ids = {name: getattr(model.config, name) for name in ("pad_token_id", "eos_token_id", "decoder_start_token_id")}
    model.generation_config = GenerationConfig(**SEARCH, **ids)
    return model


def parts_of(model: MTSBaseForConditionalGeneration, step: str) -> nn.Module:
    return nn.ModuleDict({name: getattr(model, name) for name in PARTS[step]})


def load_step(model: MTSBaseForConditionalGeneration, step: str, output: Path) -> None:
    parts_of(model, step).load_state_dict(torch.load(output / f"{step}.pt", weights_only=True)["weights"])


def batches_of(passes: Sequence[Sequence[Lesson]], size: int, untitled: float) -> Batches:
    """In random order. Lessons come in pairs of like lengths, so that two processes do not wait for each other."""
    random, lessons = np.random.default_rng(0), list[Lesson]()
    shuffled = [one[i] for one in passes for i in random.permutation(len(one))]
    for at in range(0, len(shuffled), BAND):
        band = sorted(shuffled[at : at + BAND], key=lambda one: sum(len(part.text) for part in one.excerpts))
        lessons += [one for start in random.permutation(range(0, len(band), 2)) for one in band[start : start + 2]]
    lessons = [replace(one, title="") if random.random() < untitled else one for one in lessons]
    return [lessons[start : start + size] for start in range(0, len(lessons), size)]


def with_verdicts(batches: Batches, verdicts: Sequence[Verdict]) -> Batches:
    """Two more examples in each of the last batches."""
    shuffled = [verdicts[i] for i in np.random.default_rng(0).permutation(len(verdicts))]
    return [[*batch, *shuffled[2 * i : 2 * i + 2]] for i, batch in enumerate(reversed(batches))][::-1]


def train(language: str, step: str, own: Path, more: Path, output: Path) -> None:
    model = untrained(language)
    parts = labelled_rows(own, more, language)
    everyday, wikipedia = ([lesson_of(row, apart=not model.writer) for row in rows] for rows in parts)
    batches: Batches
    if step == "writer":
        load_step(model, "sifter", output)
        batches = batches_of([[*everyday, *wikipedia[:WRITERS_WIKIPEDIA]]], size=4, untitled=0.08)
        batches = with_verdicts(batches, list(read_verdicts(own / "verdicts" / "train.jsonl")))
        schedule = Schedule(1e-3, weight_decay=0.01, decay=0.7)
    else:
        passes = [[*everyday, *wikipedia[half::2]] for half in (0, 1)]
        if language == "zh":
            english = [lesson_of(row, True) for row in labelled_rows(own, more, "en")[0][::ENGLISH_FOR_CHINESE]]
            passes = [[*english, *everyday, *wikipedia], [*everyday, *wikipedia]]
        batches, schedule = batches_of(passes, size=6, untitled=0.25), Schedule(1e-3, weight_decay=0.05)

    def loss_of(one: Lesson | Verdict) -> Tensor:
        with in_bf16_if_fast():
            if isinstance(one, Verdict):
                return judging_loss(model.networks(), one) / USUAL_TOKENS
            if step == "writer":
                return writing_loss(model.networks(), one) / USUAL_TOKENS
            return sifting_loss(Sifter(model.encoder, model.sifter), one) / USUAL_TOKENS

    train_stage(parts_of(model.eval(), step), batches, loss_of, schedule, output / f"{step}.pt")


def export(language: str, output: Path) -> None:
    """The weights are stored in 16 bits, and load in 32."""
    model, name = untrained(language), f"mts-{language}-base"
    for step in PARTS if model.writer else ["sifter"]:
        load_step(model, step, output)
    record_provenance(model.half(), license="cc-by-sa-4.0", data=CREDITS[language], language=language)
    export_model(model, model.tokenizer, output / name, name)
    model.config.dtype = torch.float32
    model.config.save_pretrained(output / name)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Remake a -base model in OUTPUT/NAME.")
    parser.add_argument("name", choices=[f"mts-{language}-base" for language in BACKBONES])
    parser.add_argument("step", choices=[*PARTS, "export"])
    parser.add_argument("own", type=Path, help="data/labelled")
    parser.add_argument("more", type=Path, help="with train-everyday.jsonl and train-wikipedia.jsonl in en/ and zh/")
    parser.add_argument("output", type=Path)
    given = parser.parse_args(argv)
    language = given.name.split("-")[1]
    if given.step == "writer" and "writer_name" in BACKBONES[language]:
        parser.error(f"{given.name} has no writer")
    given.output.mkdir(parents=True, exist_ok=True)
    keep_freed_memory()
    if distributed.is_torchelastic_launched():
        distributed.init_process_group("gloo")
    if given.step == "export":
        return export(language, given.output)
    train(language, given.step, given.own, given.more, given.output)


if __name__ == "__main__":
    main()
