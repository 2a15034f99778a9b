"""`mts tune`."""

import sys
from argparse import Namespace
from pathlib import Path

from ..abs.search import SearchOptions
from ..errors import InputError
from ..hub.provenance import record_provenance
from ..timeline.pairs import read_pairs
from ..training.output_folder import check_output
from ..training.tuning import fit_keep_weights, tune_for_rouge
from .files import read_options
from .headline import search_options
from .models import load


def run(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.overwrite, "--overwrite")
    pairs = list(read_pairs(arguments.file, read_options(arguments)))
    if not any(pair["text"] for pair in pairs):
        raise InputError(f"{arguments.file}: there are no sentences")
    model, tokenizer = load(arguments.model, arguments, "abs")
    options, config = SearchOptions(**search_options(arguments)), model.config
    if options.fills_safely:
        config.keep_weights = fit_keep_weights(pairs)
        tuned, result = "Keep weights fitted", [len(config.keep_weights), "keep weights"]
    else:
        history = tune_for_rouge(model, tokenizer, pairs, options, arguments.rounds, arguments.seed)
        print("Mean of ROUGE-1 and -2 by round:", *(f"{100 * gain:.1f}" for gain in history), file=sys.stderr)
        tuned, result = "Feature weights tuned", config.feature_weights
    data = (config.provenance or {}).get("data", "")
    record_provenance(model, data=f"{data} {tuned} on {Path(arguments.file).name}.".strip())
    model.export(arguments.output, tokenizer)
    print(*result)
