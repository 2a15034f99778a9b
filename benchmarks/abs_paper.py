"""The ABS paper's two comparisons: perplexity by encoder, and ROUGE by way of decoding.

    python -m benchmarks.abs_paper HEADLINES_FOLDER SCRATCH_FOLDER

The folder holds train.jsonl.xz, validation.jsonl and test.jsonl. Training resumes from the scratch folder.
"""

import argparse
import math
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import torch
from datasets import Dataset

from modeling_mts.abs.configuration import ENCODER_KINDS, PLAIN_ABS
from modeling_mts.abs.search import SearchOptions
from modeling_mts.hub.finding import SHIPPED
from modeling_mts.metrics.rouge import ROUGE_NAMES, rouge_scores
from modeling_mts.text.words import words_of
from modeling_mts.timeline.options import ReadOptions
from modeling_mts.timeline.pairs import read_pairs
from modeling_mts.training.run import start_from_preset, train
from modeling_mts.training.settings import Settings
from modeling_mts.training.shipped import TUNING_PAIRS
from modeling_mts.training.tuning import tune_for_rouge

LENGTH = 10


@torch.no_grad()
def perplexity(model, tokenizer, pairs):
    batch = tokenizer(list(pairs["text"]), list(pairs["summary"]), padding=True, return_tensors="pt")
    return math.exp(model.eval()(**batch).loss)


def report(name, headlines, pairs):
    scores = [rouge_scores(headline, pair["summary"]) for headline, pair in zip(headlines, pairs, strict=True)]
    rouge = " / ".join(f"{100 * fmean(one[kind].f1 for one in scores):.1f}" for kind in ROUGE_NAMES)
    print(f"| {name} | {rouge} | {fmean(len(words_of(one)) for one in headlines):.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    given = parser.parse_args()
    names = "train.jsonl.xz", "validation.jsonl", "test.jsonl"
    pairs, validation, test = (list(read_pairs(str(given.data / name), ReadOptions())) for name in names)
    records, validation = Dataset.from_list(pairs[:-TUNING_PAIRS]), Dataset.from_list(validation)
    settings = replace(Settings.of_preset(SHIPPED / "abs-cpu"), patience=0)
    for kind in ENCODER_KINDS:
        model, tokenizer = start_from_preset(
            SHIPPED / "abs-cpu", records, settings, encoder_kind=kind, use_pointer=False
        )
        train(model, tokenizer, records, validation, given.scratch / kind, settings, resume=True)
        print(f"| {kind} | {perplexity(model, tokenizer, validation):.1f} |", flush=True)

    sentences = [pair["text"] for pair in test]
    tune_for_rouge(model, tokenizer, pairs[-300:], SearchOptions("abstractive", words=LENGTH), rounds=3)
    report("first 10 words", [" ".join(sentence.split()[:LENGTH]) for sentence in sentences], test)
    plain = {"mode": "abstractive", "words": LENGTH, "weights": PLAIN_ABS}
    systems = {
        "ABS": {},
        "ABS+": {"weights": None},
        "ABS, greedy": {"num_beams": 1},
        "ABS, extractive": {"mode": "extractive"},
    }
    for name, changes in systems.items():
        report(name, model.headlines(tokenizer, sentences, **plain | changes), test)


if __name__ == "__main__":
    main()
