"""Write each design's summaries, for scoring and reading: python -m benchmarks.designs TIMELINES.jsonl FOLDER"""

import json
import sys
from pathlib import Path
from unittest.mock import patch

from modeling_mts import pipeline

source, folder, summarize = Path(sys.argv[1]), Path(sys.argv[2]), pipeline(model="mts-en")
folder.mkdir(exist_ok=True)


def write(name, **options):
    lines = (json.dumps({"summary": one["summary_text"]}) + "\n" for one in summarize(source, **options))
    (folder / f"{name}.jsonl").write_text("".join(lines))


write("grounded")
with patch("modeling_mts.summarize.embedded.candidates.LONGEST_SHORTENED", 0):
    write("whole-sentences")
with patch.object(summarize.model, "selector", None):
    write("draft-guided")
write("free", free=True)
