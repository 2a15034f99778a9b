"""Give dated timelines summaries in a made-up house style: python examples/house_style.py TIMELINES.jsonl

The style is a status note: the two latest events, each after its year. It writes `held-out.jsonl`, with the first 20
timelines, and `house.jsonl`, with the rest.
"""

import json
import sys
from pathlib import Path

lines = []
for timeline in map(json.loads, Path(sys.argv[1]).read_bytes().splitlines()):
    note = "\n".join(f"{event['date'][:4]}: {event['text']}" for event in timeline["events"][-2:])
    lines.append(json.dumps({"title": timeline["title"], "events": timeline["events"], "summary": note}) + "\n")

for name, part in {"house.jsonl": lines[20:], "held-out.jsonl": lines[:20]}.items():
    Path(name).write_text("".join(part), encoding="utf-8")
    print(f"{name}: {len(part)} timelines")
