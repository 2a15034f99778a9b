"""`mts export`."""

import json
from argparse import Namespace
from pathlib import Path

from ..hub.card import as_card_text
from ..hub.provenance import record_provenance
from ..metrics.evaluation import compare_headlines, compare_summaries
from ..timeline.options import ReadOptions
from ..timeline.pairs import read_pairs
from ..timeline.reader import read_timelines
from ..training.output_folder import check_output
from .models import load
from .pushing import hub_errors


def run(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.overwrite, "--overwrite")
    model, tokenizer = load(arguments.model, arguments)
    scores = results = None
    if arguments.measure:
        if model.config.model_type == "abs":
            comparison = compare_headlines(read_pairs(arguments.measure, ReadOptions()), model, tokenizer)
        else:
            comparison = compare_summaries(read_timelines(arguments.measure), lambda language: (model, tokenizer))
        file = Path(arguments.measure).name
        scores = f"By `mts evaluate` on {as_card_text(file)}, in percent with 95% intervals.\n\n{comparison.table()}"
        results = json.dumps({file: comparison.rouge()})
    facts = {name: getattr(arguments, name) for name in ("data", "license", "language")}
    record_provenance(model, **facts, scores=scores, results=results)
    model.export(arguments.output, tokenizer)
    if arguments.push:
        with hub_errors(arguments.push):
            print(model.push_to_hub(arguments.push, tokenizer=tokenizer, private=arguments.private))
