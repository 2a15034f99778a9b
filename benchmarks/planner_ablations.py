"""What each part of the planner's memory adds: python -m benchmarks.planner_ablations OWN MORE

Every variant reads the same vectors, from the sifter's encoder without its adapters, which have seen these labels. A
part is taken out by holding its weights at zero. The score is the share of key facts among the first four picks.
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import fmean, stdev

import torch
from tqdm import tqdm

from modeling_mts.hub.loading import load_model
from modeling_mts.mts.planner import Planner
from modeling_mts.summarize.sketches import reading_for
from modeling_mts.training.labelled import labelled_rows, lesson_of
from modeling_mts.training.stages import Schedule, train_stage

TRAINED_ON, HELD_OUT, PASSES, BATCH, PICKS = 1200, 400, 2, 6, 4
SEEDS = (0, 1, 2)
VARIANTS = {
    "The planner": (),
    "Without the global value": ("global_values",),
    "Without reading the memory": ("query",),
    "Each event on its own": ("query", "novelty", "context", "from_later", "rank_keys"),
}


def examples_of(own, more):
    rows = [row for part in labelled_rows(own, more, "en") for row in part]
    encoder = load_model("mts-en-base")[0].encoder
    for adapter in encoder.adapters.values():
        adapter.reset_parameters()
    lessons = [lesson_of(row) for row in random.Random(0).sample(rows, TRAINED_ON + HELD_OUT)]
    with torch.no_grad():
        return [
            (lesson, reading_for(lesson.title, lesson.excerpts), encoder([one.text for one in lesson.excerpts]))
            for lesson in tqdm(lessons, mininterval=30)
        ]


def trained(examples, left_out, seed):
    torch.manual_seed(seed)
    planner, dice = Planner(examples[0][2].shape[1], 128, 8, 0.15), random.Random(seed)
    for name in left_out:
        for weight in getattr(planner, name).requires_grad_(False).parameters():
            weight.zero_()
    order = [one for _ in range(PASSES) for one in dice.sample(examples, len(examples))]

    def loss_of(example):
        lesson, reading, vectors = example
        return planner(planner.remember(reading, vectors), lesson.facts, lesson.groups)

    with tempfile.TemporaryDirectory() as scratch:
        batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        train_stage(planner, batches, loss_of, Schedule(2e-3, weight_decay=0.05), Path(scratch, "planner.pt"))
    return planner


@torch.no_grad()
def facts_picked(planner, examples):
    found = []
    for lesson, reading, vectors in examples:
        memory, picked = planner.remember(reading, vectors), []
        while len(picked) < min(PICKS, len(vectors)):
            picked.append(int(planner.attend(memory, picked)[0][-1].argmax()))
        found += [not set(picked).isdisjoint(fact) for fact in lesson.facts]
    return 100 * fmean(found)


def main(own, more):
    examples = examples_of(own, more)
    for name, left_out in VARIANTS.items():
        scores = [facts_picked(trained(examples[HELD_OUT:], left_out, seed), examples[:HELD_OUT]) for seed in SEEDS]
        print(f"| {name} | {fmean(scores):.1f} ± {stdev(scores):.1f} |", flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
