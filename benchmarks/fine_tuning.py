"""Does the default model learn a house style? python -m benchmarks.fine_tuning TIMELINES.jsonl SCRATCH_FOLDER

The style is one that it never saw: a status note of the two latest events only, each under its year, in its own words.
It is fine-tuned on 200 timelines for one epoch, and evaluated on the next 20.
"""

import json
import sys
from itertools import islice
from pathlib import Path

from modeling_mts import read_timelines
from modeling_mts.cli import main
from modeling_mts.text.sentences import split_sentences

SETTINGS = "--epochs 1 --validation-share 0.02".split()

source, folder = sys.argv[1], Path(sys.argv[2])
dated = (timeline for timeline in read_timelines(source) if all(event.date for event in timeline.events[-2:]))
lines = []
for timeline in islice(dated, 220):
    note = "\n".join(f"{event.date[:4]}: {split_sentences(event.text)[0]}" for event in timeline.events[-2:])
    lines.append(json.dumps(timeline.to_dict() | {"summary": note}) + "\n")
folder.mkdir()
(folder / "train.jsonl").write_text("".join(lines[:200]))
(folder / "held-out.jsonl").write_text("".join(lines[200:]))
main(["train", str(folder / "train.jsonl"), "--output", str(folder / "model"), *SETTINGS])
for model in ("mts-en-base", folder / "model"):
    main(["evaluate", str(folder / "held-out.jsonl"), "--model", str(model)])
