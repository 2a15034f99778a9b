"""The recipes of the -base models: `python -m modeling_mts.training.shipped_base NAME STEP OWN MORE WIKIPEDIA OUTPUT`.

The steps are `sifter`; in English `writer`, `telling` and `picking`; and `export`. All but the last resume.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, distributed, nn
from tqdm import tqdm
from transformers import GenerationConfig

from mts_tokenization import MTSTokenizer

from ..hub.exporting import export_model
from ..hub.finding import SHIPPED
from ..hub.provenance import record_provenance
from ..mts.base_configuration import MTSBaseConfig
from ..summarize.base_model import MTSBaseForConditionalGeneration
from ..summarize.lessons import Lesson, Verdict
from ..summarize.losses import judging_loss, sifting_loss, writing_loss
from .allocator import keep_freed_memory
from .labelled import labelled_rows, lesson_of, picked_rows, read_verdicts, recipe_arguments
from .retelling import parts_that_retell, prepared, retelling_loss
from .stages import Example, Schedule, in_bf16_if_fast, rank_and_size, train_stage
from .tellings import Telling, read_tellings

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
TOKEN_IDS = ("pad_token_id", "bos_token_id", "eos_token_id", "decoder_start_token_id")
CREDITS = {
    "en": "Model-labelled timelines: invented ones, written by a language model, and 3,282 whose events are by the "
    "contributors to English Wikipedia, CC BY-SA. The backbones are google/flan-t5-large and "
    "sentence-transformers/all-MiniLM-L6-v2, both Apache-2.0, and are not part of this checkpoint.",
    "zh": "Model-labelled timelines: invented ones in Chinese and English, written by a language model, and 300 "
    "whose events are by the contributors to Chinese Wikipedia, CC BY-SA. The backbone is "
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, Apache-2.0, and is not part of this checkpoint.",
}
ENGLISH_FOR_CHINESE = 3  # the Chinese sifter first reads one English timeline in so many
REHEARSED = 3  # the English one's last pass has one of so many invented timelines
STEPS = {"en": ("sifter", "writer", "telling", "picking"), "zh": ("sifter",)}
PARTS = {"sifter": ("encoder", "sifter"), "writer": ("writer", "planner"), "picking": ("encoder", "sifter")}
SIFTERS_SCHEDULE = Schedule(1e-3, weight_decay=0.05)
WRITERS_SCHEDULE = Schedule(1e-3, weight_decay=0.01, decay=0.7)
WRITERS_WIKIPEDIA = 600  # these timelines are the longest, and so the slowest
USUAL_TOKENS = 100  # of a summary
BAND = 240  # lessons, among which those of like lengths are paired


class Data(NamedTuple):
    """The folders of our `own` labels, of `more`, and of the `wikipedia` timelines."""

    own: Path
    more: Path
    wikipedia: Path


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


def load_step(model: MTSBaseForConditionalGeneration, step: str, output: Path) -> None:
    parts_of(model, step).load_state_dict(torch.load(output / f"{step}.pt", weights_only=True)["weights"])


def batches_of(passes: Sequence[Sequence[Lesson]], size: int, untitled: float) -> list[list[Lesson]]:
    """In random order. Lessons come in pairs of like lengths, so that two processes do not wait for each other."""
    random, lessons = np.random.default_rng(0), list[Lesson]()
    shuffled = [one[i] for one in passes for i in random.permutation(len(one))]
    for at in range(0, len(shuffled), BAND):
        band = sorted(shuffled[at : at + BAND], key=lambda one: sum(len(part.text) for part in one.excerpts))
        lessons += [one for start in random.permutation(range(0, len(band), 2)) for one in band[start : start + 2]]
    lessons = [replace(one, title="") if random.random() < untitled else one for one in lessons]
    return [lessons[start : start + size] for start in range(0, len(lessons), size)]


def with_verdicts(batches: Sequence[Sequence[Example]], verdicts: Sequence[Example]) -> list[list[Example]]:
    """Two more examples in each of the last batches."""
    shuffled = [verdicts[i] for i in np.random.default_rng(0).permutation(len(verdicts))]
    return [[*batch, *shuffled[2 * i : 2 * i + 2]] for i, batch in enumerate(reversed(batches))][::-1]


def train_sifter(language: str, data: Data, output: Path) -> None:
    model, parts = untrained(language).eval(), labelled_rows(data.own, data.more, language)
    everyday, wikipedia = ([lesson_of(row, apart=not model.writer) for row in rows] for rows in parts)
    passes = [[*everyday, *wikipedia[half::2]] for half in (0, 1)]
    if language == "zh":
        english = [lesson_of(row, True) for row in labelled_rows(data.own, data.more, "en")[0][::ENGLISH_FOR_CHINESE]]
        passes = [[*english, *everyday, *wikipedia], [*everyday, *wikipedia]]
    batches = batches_of(passes, size=6, untitled=0.25)
    run_step(model, "sifter", batches, partial(sifting_loss, model.sifting()), SIFTERS_SCHEDULE, output)


def train_picking(data: Data, output: Path) -> None:
    """One more pass for the sifter, mostly over real text and what reads like it."""
    model, (everyday, wikipedia) = untrained("en").eval(), labelled_rows(data.own, data.more, "en")
    load_step(model, "sifter", output)
    kept = [row for i, row in enumerate(everyday) if row["id"].startswith("chronologies") or i % REHEARSED == 0]
    rows = [*picked_rows(data.own, data.wikipedia), *wikipedia, *kept]
    batches = batches_of([list(map(lesson_of, rows))], size=6, untitled=0.25)
    run_step(model, "picking", batches, partial(sifting_loss, model.sifting()), SIFTERS_SCHEDULE, output)


def train_writer(data: Data, output: Path) -> None:
    model = untrained("en").eval()
    load_step(model, "sifter", output)
    everyday, wikipedia = labelled_rows(data.own, data.more, "en")
    lessons = list(map(lesson_of, [*everyday, *wikipedia[:WRITERS_WIKIPEDIA]]))
    batches: Sequence[Sequence[Lesson | Verdict]] = batches_of([lessons], size=4, untitled=0.08)

    def loss_of(one: Lesson | Verdict) -> Tensor:
        return judging_loss(model.networks(), one) if isinstance(one, Verdict) else writing_loss(model.networks(), one)

    run_step(model, "writer", with_verdicts(batches, list(read_verdicts(data.own))), loss_of, WRITERS_SCHEDULE, output)


def train_telling(data: Data, output: Path) -> None:
    """Verdicts are mixed in, since the same adapters give them."""
    model = untrained("en").eval().requires_grad_(False)
    for step in ("sifter", "writer"):
        load_step(model, step, output)
    lessons = {row["id"]: lesson_of(row) for rows in labelled_rows(data.own, data.more, "en") for row in rows}
    tellings = list(read_tellings(data.own / "tellings.jsonl", lessons))
    examples: list[Telling | Verdict] = [*tellings, *read_verdicts(data.own)]
    order = np.random.default_rng(0).permutation(len(tellings)).tolist()
    batches = with_verdicts([order[at : at + 4] for at in range(0, len(order), 4)], range(len(order), len(examples)))
    (rank, size), networks = rank_and_size(), model.networks()
    ours = tqdm([number for batch in batches for number in batch[rank::size]], "encoding", mininterval=30)
    ready = {number: prepared(networks, examples[number], output / "states") for number in ours}
    run_step(model, "telling", batches, lambda i: retelling_loss(networks, ready[i]), WRITERS_SCHEDULE, output)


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
    model, name = untrained(language), f"mts-{language}-base"
    for step in STEPS[language]:
        load_step(model, step, output)
    record_provenance(model.half(), license="cc-by-sa-4.0", data=CREDITS[language], language=language)
    export_model(model, model.tokenizer, output / name, name)
    model.config.dtype = torch.float32
    model.config.save_pretrained(output / name)


def main(argv: list[str] | None = None) -> None:
    names = [f"mts-{language}-base" for language in BACKBONES]
    parser = recipe_arguments("Remake a -base model in OUTPUT/NAME.", names, [*STEPS["en"], "export"])
    given = parser.parse_args(argv)
    language = given.name.split("-")[1]
    if given.step not in (*STEPS[language], "export"):
        parser.error(f"{given.name} has no step {given.step}")
    given.output.mkdir(parents=True, exist_ok=True)
    keep_freed_memory()
    if distributed.is_torchelastic_launched():
        distributed.init_process_group("gloo")
    data = Data(given.own, given.more, given.wikipedia)
    steps: dict[str, Callable[[Path], None]] = {
        "sifter": partial(train_sifter, language, data),
        "writer": partial(train_writer, data),
        "telling": partial(train_telling, data),
        "picking": partial(train_picking, data),
        "export": partial(export, language),
    }
    steps[given.step](given.output)


if __name__ == "__main__":
    main()
