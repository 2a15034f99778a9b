"""The MTS paper's ablations at one small budget: python -m benchmarks.ablations DATA_FOLDER SCRATCH_FOLDER

Every variant gets the same vocabulary, batches and steps. Run it again to resume.
"""

import argparse
import json
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from datasets import Dataset

from modeling_mts import pipeline
from modeling_mts.hub.finding import SHIPPED
from modeling_mts.metrics.comparison import RESAMPLES, Case, case_counts, estimates
from modeling_mts.mts.configuration import POINTER_GENERATOR
from modeling_mts.training.run import start_from_preset, train
from modeling_mts.training.settings import Settings
from modeling_mts.training.shipped_data import read_split, with_summary

MOST_EVENTS, SHORTEST_SUMMARY = 12, 20
# Word features would tell every variant the order of events, which is what the memory is meant to do.
COMMON = {"use_selector": False, "use_word_features": False}
VARIANTS = {
    "MTS": ({}, 0),
    "Pointer-generator": (POINTER_GENERATOR, 0),
    "Without event attention": ({"use_event_attention": False}, 0),
    "Without the local value": ({"use_local_value": False}, 0),
    "Without the global value": ({"use_global_value": False}, 0),
    "MTS, another seed": ({}, 1),
}
MEASURES = ["rouge1", "rouge2", "rougeL", "misdated", "in_order"]


def short_timelines(folder, *splits):
    records = chain.from_iterable(read_split(folder, split) for split in splits)
    return with_summary((record for record in records if len(record["events"]) <= MOST_EVENTS), SHORTEST_SUMMARY)


def summaries_of(switches, seed, steps, records, test, folder):
    """`seed` draws the first weights; the batches are the same for all."""
    written, preset = folder / "summaries.json", SHIPPED / "mts-cpu"
    if not written.exists():
        settings = replace(Settings.of_preset(preset), max_steps=steps, eval_steps=100)
        model, tokenizer = start_from_preset(preset, records, replace(settings, seed=seed), **COMMON | switches)
        train(model, tokenizer, records, None, folder, settings, resume=True)
        outputs = pipeline(model=str(folder))(test, free=True)
        written.write_text(json.dumps([one["summary_text"] for one in outputs]))
    return json.loads(written.read_text())


def differences(counts, baseline):
    """For each measure, the 95% interval of `counts` less `baseline`, resampling the same timelines for both."""
    table = np.array([[[one[name] for name in MEASURES] for one in system] for system in (counts, baseline)], float)
    draws = np.random.default_rng(0).integers(len(counts), size=(RESAMPLES, len(counts)))
    sums = table[:, draws].sum(2)
    shares = sums[..., 0] / np.maximum(sums[..., 1], 1)
    return np.percentile(shares[0] - shares[1], [2.5, 97.5], axis=0).T


def report(counts):
    """A star marks a difference from the first row whose own interval leaves out zero."""
    print("| |", " | ".join(MEASURES), "|\n|---" + "|---" * len(MEASURES) + "|")
    for name, cases in counts.items():
        scores, gaps = estimates(cases), differences(cases, counts["MTS"])
        cells = [
            "{:.1f} ({:.1f} to {:.1f})".format(*(100 * x for x in scores[measure])) + " *" * bool(low > 0 or high < 0)
            for measure, (low, high) in zip(MEASURES, gaps, strict=True)
        ]
        print(f"| {name} |", " | ".join(cells), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--steps", type=int, default=300)
    given = parser.parse_args()
    records, test = (
        Dataset.from_list(short_timelines(given.data, "train", "extra")),
        short_timelines(given.data, "test"),
    )
    print(f"{len(records):,} timelines to train on, {len(test):,} to test on, {given.steps} steps\n")
    given.scratch.mkdir(exist_ok=True)
    (given.scratch / "test.jsonl").write_text("".join(json.dumps(one) + "\n" for one in test))
    cases = [Case([event["text"] for event in one["events"]], one["title"], one["summary"]) for one in test]
    counts = {}
    for name, (switches, seed) in VARIANTS.items():
        folder = given.scratch / name.lower().replace(",", "").replace(" ", "-")
        summaries = summaries_of(switches, seed, given.steps, records, test, folder)
        counts[name] = list(map(case_counts, summaries, cases))
    report(counts)


if __name__ == "__main__":
    main()
