"""The MTS paper's ablations, each trained until it stops gaining: python -m benchmarks.ablations data/labelled SCRATCH

The task is small, and has the paper's shape: a few events, and a summary that follows their order. Every variant gets
the same vocabulary and examples. Run it again to resume.
"""

import argparse
import json
import random
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, stdev

import torch
from datasets import Dataset

from modeling_mts import pipeline
from modeling_mts.hub.finding import SHIPPED
from modeling_mts.metrics.comparison import Case, case_counts
from modeling_mts.metrics.faithfulness import pooled
from modeling_mts.mts.configuration import POINTER_GENERATOR
from modeling_mts.training.labelled import read_rows
from modeling_mts.training.run import start_from_preset, train
from modeling_mts.training.settings import Settings
from mts_tokenization.date_phrases import date_phrase

EVENTS, SENTENCES = 6, 2
HELD_OUT = 200  # for validation, and as many to test
SEEDS = (0, 1, 2)
# Word features would tell every variant the order of events, which is what the memory is meant to do.
COMMON = {"use_selector": False, "use_word_features": False}
SIZES = {"vocab_size": 3000, "embedding_size": 48, "hidden_size": 48, "key_size": 16, "attention_size": 16}
VARIANTS = {
    "MTS": {},
    "Without event attention": {"use_event_attention": False},
    "Without the local value": {"use_local_value": False},
    "Without the global value": {"use_global_value": False},
    "Without the memory": {"use_local_value": False, "use_global_value": False},
    "Pointer-generator": POINTER_GENERATOR,
}
SCHEDULE = {"batch_size": 64, "learning_rate": 0.02, "warmup_steps": 20, "epochs": 1, "eval_steps": 41, "patience": 0}
MEASURES = ["rouge1", "rouge2", "rougeL", "invented_number"]


def cut_down(row, dice):
    """The first sentences of the summary, with their events and some routine ones."""
    sentences = row["sentences"][:SENTENCES]
    told, cited = ({event for one in part for event in one["events"]} for part in (sentences, row["sentences"]))
    routine = [i for i in range(len(row["events"])) if i not in cited]
    kept = sorted([*told, *dice.sample(routine, max(0, min(len(routine), EVENTS - len(told))))])
    summary = " ".join(one["text"] for one in sentences)
    return {"title": row["title"], "events": [row["events"][i] for i in kept], "summary": summary}


def splits_of(labelled, epochs):
    """Each epoch draws other routine events."""
    dice = random.Random(0)
    rows = [row for path in sorted(labelled.glob("en/*.jsonl")) for row in read_rows(path)]
    dice.shuffle(rows)
    parts = rows[2 * HELD_OUT :] * epochs, rows[:HELD_OUT], rows[HELD_OUT : 2 * HELD_OUT]
    training, validation, test = ([cut_down(row, dice) for row in part] for part in parts)
    return training, validation, test


def folder_of(name, seed, given):
    return given.scratch / f"{name.lower().replace(' ', '-')}-{seed}"


def run(name, seed, given):
    folder, preset = folder_of(name, seed, given), SHIPPED / "mts-cpu"
    if (folder / "result.json").exists():
        return
    torch.set_num_threads(1)
    training, validation, test = splits_of(given.labelled, given.epochs)
    settings = replace(Settings.of_preset(preset), **SCHEDULE, seed=seed)
    once = Dataset.from_list(training[: len(training) // given.epochs])
    model, tokenizer = start_from_preset(preset, once, settings, **COMMON | SIZES | VARIANTS[name])
    model.generation_config.update(min_new_tokens=30)
    loss = train(model, tokenizer, *map(Dataset.from_list, (training, validation)), folder, settings, resume=True)
    state = max(folder.glob("checkpoints/*/trainer_state.json"), key=lambda path: int(path.parent.name.split("-")[1]))
    curve = [one["eval_loss"] for one in json.loads(state.read_text())["log_history"] if "eval_loss" in one]
    summaries = [one["summary_text"] for one in pipeline(model=str(folder))(test, free=True, batch_size=HELD_OUT)]
    (folder / "result.json").write_text(json.dumps({"loss": loss, "curve": curve, "summaries": summaries}))


def report(given):
    test = splits_of(given.labelled, given.epochs)[2]
    (given.scratch / "test.jsonl").write_text("".join(json.dumps(one) + "\n" for one in test))
    dated = (
        [f"{date_phrase(one['date'] or '', one['text'], False)}\t{one['text']}" for one in row["events"]]
        for row in test
    )
    cases = [Case(events, row["title"] or "", row["summary"]) for events, row in zip(dated, test, strict=True)]
    print("| | Validation loss |", " | ".join(MEASURES), "| Gain in the last fifth |\n|---" + "|---" * 6 + "|")
    for name in VARIANTS:
        results = [json.loads((folder_of(name, seed, given) / "result.json").read_text()) for seed in SEEDS]
        scores = [pooled(list(map(case_counts, one["summaries"], cases))) for one in results]
        columns = [([one["loss"] for one in results], 3), *(([100 * one[m] for one in scores], 1) for m in MEASURES)]
        late = max(min(one["curve"][: -len(one["curve"]) // 5]) - one["loss"] for one in results)
        cells = [f"{fmean(values):.{places}f} ± {stdev(values):.{places}f}" for values, places in columns]
        print(f"| {name} |", " | ".join(cells), f"| {late:.3f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--epochs", type=int, default=13)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    given.scratch.mkdir(exist_ok=True)
    with get_context("spawn").Pool(given.jobs, maxtasksperchild=1) as pool:
        pool.starmap(run, [(name, seed, given) for seed in SEEDS for name in VARIANTS], chunksize=1)
    report(given)


if __name__ == "__main__":
    main()
