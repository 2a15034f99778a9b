"""Is fine-tuning worth doing? python -m benchmarks.fine_tuning TIMELINES.jsonl SCRATCH_FOLDER

Gives 300 timelines a style of summary that the shipped model never saw, the first sentence of each of the two latest
events. Fine-tunes on 200 with the default settings, and evaluates the default mode on the other 100.
"""

import json
import sys
from itertools import islice
from pathlib import Path

from modeling_mts import read_timelines
from modeling_mts.cli import main
from modeling_mts.text.sentences import split_sentences

from .timing import seconds

source, folder = sys.argv[1], Path(sys.argv[2])
lines = []
for timeline in islice(read_timelines(source), 300):
    latest = " ".join(split_sentences(event.text)[0] for event in timeline.events[-2:])
    lines.append(json.dumps(timeline.to_dict() | {"summary": latest}) + "\n")
folder.mkdir()
(folder / "train.jsonl").write_text("".join(lines[:200]))
(folder / "held-out.jsonl").write_text("".join(lines[200:]))
print(f"Trained in {seconds(main, ['train', str(folder / 'train.jsonl'), '--output', str(folder / 'model')]):.0f} s")
for model in ("mts-en", folder / "model"):
    main(["evaluate", str(folder / "held-out.jsonl"), "--model", str(model)])
