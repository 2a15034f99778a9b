"""Our models beside bart-large-cnn: python -m benchmarks.wikipedia TEST.jsonl SCRATCH [--timelines 40]

Each summarizes the same timelines with its own default settings. BART takes half a minute for each, so its summaries
are kept in SCRATCH, and the same command resumes.
"""

import argparse
import json
from itertools import islice
from pathlib import Path

import torch

from modeling_mts.cli import main as mts

from .decoding import BART, flat, peer


@torch.inference_mode()
def write_barts(records, file):
    """It cites nothing, so each of its summaries is put down to all the events."""
    done = len(file.read_bytes().splitlines()) if file.exists() else 0
    model, tokenizer = peer(BART)
    for record in records[done:]:
        ids = model.generate(**tokenizer(flat(record), truncation=True, max_length=1024, return_tensors="pt"))
        text = tokenizer.decode(ids[0], skip_special_tokens=True).strip()
        sentences = [{"text": text, "events": list(range(len(record["events"])))}]
        with file.open("a") as out:
            row = {"id": record["id"], "title": record["title"], "summary": text, "sentences": sentences}
            print(json.dumps(row), file=out)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--timelines", type=int, default=40)
    given = parser.parse_args()
    lines = list(islice(given.test.read_bytes().splitlines(), given.timelines))
    given.scratch.mkdir(exist_ok=True)
    timelines, barts = given.scratch / "timelines.jsonl", given.scratch / "bart.jsonl"
    timelines.write_bytes(b"\n".join(lines))
    write_barts(list(map(json.loads, lines)), barts)
    for options in (["--summaries", str(barts)], ["--fast"], ["--fast", "--free"], []):
        print(f"\nmts evaluate {' '.join(options)}", flush=True)
        mts(["evaluate", str(timelines), *options])


if __name__ == "__main__":
    main()
