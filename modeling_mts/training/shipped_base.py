"""The recipes of the -base models: `python -m modeling_mts.training.shipped_base NAME STEP OWN MORE WIKIPEDIA OUTPUT`.

The steps are `sifter`; in English `writer`, `telling` and `proofreader`, in Chinese `picking`; and `export`.
All but the last resume.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, distributed

from ..summarize.lessons import Lesson, Verdict
from ..summarize.losses import judging_loss, sifting_loss, writing_loss
from .allocator import keep_freed_memory
from .base_steps import BACKBONES, PARTS, STEPS, export, run_step, trained_until, untrained
from .labelled import is_chronology, labelled_rows, lesson_of, picked_rows, read_verdicts, recipe_arguments
from .retelling import prepared_share, proofreading_loss, retelling_loss
from .stages import Example, Schedule
from .tellings import Telling, read_slips, read_tellings

REHEARSED = 3  # the English sifter's last pass has one of so many invented timelines
SIFTERS_SCHEDULE = Schedule(1e-3, weight_decay=0.05)
WRITERS_SCHEDULE = Schedule(1e-3, weight_decay=0.01, decay=0.7)
WRITERS_WIKIPEDIA = 600  # these timelines are the longest, and so the slowest
PROOFREADERS_PASSES = 3
BAND = 240  # lessons, among which those of like lengths are paired


class Data(NamedTuple):
    """The folders of our `own` labels, of `more`, and of the `wikipedia` timelines."""

    own: Path
    more: Path
    wikipedia: Path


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
    """Two passes. In English the second is mostly over real text and what reads like it."""
    model, (everyday, wikipedia) = untrained(language).eval(), labelled_rows(data.own, data.more, language)
    passes = [[*everyday, *wikipedia]] * 2
    if language == "en":
        kept = [row for i, row in enumerate(everyday) if is_chronology(row) or i % REHEARSED == 0]
        passes = [[*everyday, *wikipedia[::2]], [*picked_rows(data.own, data.wikipedia, language), *wikipedia, *kept]]
    lessons = [[lesson_of(row, apart=not model.writer) for row in rows] for rows in passes]
    batches = batches_of(lessons, size=6, untitled=0.25)
    run_step(model, "sifter", batches, partial(sifting_loss, model.sifting()), SIFTERS_SCHEDULE, output)


def train_picking(data: Data, output: Path) -> None:
    """The Chinese encoder is too slow to learn from the picks, so it stays as it is and reads each event once."""
    model = trained_until("zh", "picking", output).requires_grad_(False)
    everyday, wikipedia = labelled_rows(data.own, data.more, "zh")
    rows = [*picked_rows(data.own, data.wikipedia, "zh"), *everyday, *wikipedia]
    lessons = [lesson_of(row, apart=True) for row in rows]
    texts, sifter = sorted({one.text for lesson in lessons for one in lesson.excerpts}), model.sifting()
    vectors = dict(zip(texts, sifter.vectors(texts), strict=True))

    def loss_of(lesson: Lesson) -> Tensor:
        return sifting_loss(sifter, lesson, torch.stack([vectors[one.text] for one in lesson.excerpts]))

    run_step(model, "picking", batches_of([lessons] * 2, size=6, untitled=0.25), loss_of, SIFTERS_SCHEDULE, output)


def train_writer(data: Data, output: Path) -> None:
    model = trained_until("en", "writer", output)
    everyday, wikipedia = labelled_rows(data.own, data.more, "en")
    lessons = list(map(lesson_of, [*filterfalse(is_chronology, everyday), *wikipedia[:WRITERS_WIKIPEDIA]]))
    batches: Sequence[Sequence[Lesson | Verdict]] = batches_of([lessons], size=4, untitled=0.08)

    def loss_of(one: Lesson | Verdict) -> Tensor:
        return judging_loss(model.networks(), one) if isinstance(one, Verdict) else writing_loss(model.networks(), one)

    run_step(model, "writer", with_verdicts(batches, list(read_verdicts(data.own))), loss_of, WRITERS_SCHEDULE, output)


def train_telling(data: Data, output: Path) -> None:
    """Verdicts are mixed in, since the same adapters give them."""
    model = trained_until("en", "telling", output).requires_grad_(False)
    tellings = list(read_tellings(data.own / "tellings.jsonl", lessons_by_id(data)))
    examples: list[Telling | Verdict] = [*tellings, *read_verdicts(data.own)]
    order = np.random.default_rng(0).permutation(len(tellings)).tolist()
    batches = with_verdicts([order[at : at + 4] for at in range(0, len(order), 4)], range(len(order), len(examples)))
    networks = model.networks()
    ready = prepared_share(networks, examples, batches, output / "states")
    run_step(model, "telling", batches, lambda i: retelling_loss(networks, ready[i]), WRITERS_SCHEDULE, output)


def train_proofreader(data: Data, output: Path) -> None:
    """A true sentence and its false twin are always in one batch."""
    model, random = trained_until("en", "proofreader", output).requires_grad_(False), np.random.default_rng(0)
    examples, networks = list(read_slips(data.own / "slips.jsonl", lessons_by_id(data))), model.networks()
    pairs = [int(i) for _ in range(PROOFREADERS_PASSES) for i in random.permutation(len(examples) // 2)]
    batches = [[2 * i + side for i in pairs[at : at + 8] for side in (0, 1)] for at in range(0, len(pairs), 8)]
    ready = prepared_share(networks, examples, batches, output / "states")
    run_step(model, "proofreader", batches, lambda i: proofreading_loss(networks, ready[i]), SIFTERS_SCHEDULE, output)


def lessons_by_id(data: Data) -> dict[str, Lesson]:
    return {row["id"]: lesson_of(row) for rows in labelled_rows(data.own, data.more, "en") for row in rows}


def main(argv: list[str] | None = None) -> None:
    names = [f"mts-{language}-base" for language in BACKBONES]
    parser = recipe_arguments("Remake a -base model in OUTPUT/NAME.", names, [*PARTS, "telling", "export"])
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
        "picking": partial(train_picking, data),
        "writer": partial(train_writer, data),
        "telling": partial(train_telling, data),
        "proofreader": partial(train_proofreader, data),
        "export": partial(export, language),
    }
    steps[given.step](given.output)


if __name__ == "__main__":
    main()
