"""Print the table of docs/performance.md: python -m benchmarks.speed TIMELINES.jsonl HEADLINES.jsonl

It needs the `benchmarks` extra, downloads the two peers, and should have the machine to itself.
"""

import argparse
import json
import os
from pathlib import Path

import torch
import transformers

from . import decoding, growth, training

PARTS = ["default", "stock", "long", "start", "one", "many", "headlines", "growth", "training"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("timelines", type=Path)
    parser.add_argument("headlines", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    torch.set_num_threads(given.threads)
    os.environ["OMP_NUM_THREADS"] = str(given.threads)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    records, pairs = (
        list(map(json.loads, path.read_bytes().splitlines())) for path in (given.timelines, given.headlines)
    )
    parts = {
        "default": lambda: decoding.as_shipped(records[:8]),
        "stock": lambda: decoding.against_stock(records[:2]),
        "long": lambda: growth.of_the_default(records),
        "start": growth.cold_start,
        "one": lambda: decoding.one_summary(records),
        "many": lambda: decoding.many_summaries(records[:128]),
        "headlines": lambda: decoding.headlines([pair["text"] for pair in pairs]),
        "growth": lambda: growth.run(records),
        "training": lambda: training.run(records[:320]),  # last, because it changes the allocator
    }
    print("| | MTS | Against | Ratio |\n|---|---|---|---|")
    for name in filter(given.only.__contains__, PARTS):
        parts[name]()


if __name__ == "__main__":
    main()
