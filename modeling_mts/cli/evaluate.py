"""`mts evaluate`."""

from argparse import Namespace

from ..errors import InputError
from ..metrics.evaluation import compare_as_duc, compare_headlines, compare_summaries
from ..report.formats import json_line
from ..timeline.pairs import read_pairs
from .files import read_options, timelines_of, write_output
from .models import load, models_for
from .summarize import decoding_options


def run(arguments: Namespace) -> None:
    named = load(arguments.model, arguments) if arguments.model else None
    if named and named[0].config.model_type == "abs":
        if arguments.sentences:
            raise InputError("--sentences does not apply to headlines")
        pairs, mode = read_pairs(arguments.file, read_options(arguments)), "abstractive" if arguments.free else "safe"
        if arguments.duc and arguments.words:
            raise InputError("--duc sets the length, so it takes no --words")
        compare = compare_as_duc if arguments.duc else compare_headlines
        comparison = compare(pairs, *named, mode=mode, words=arguments.words)
    elif arguments.duc:
        raise InputError("--duc scores headlines, so it needs one such as --model abs-en")
    else:
        comparison = compare_summaries(
            timelines_of(arguments), models_for(arguments, named), arguments.chinese, **decoding_options(arguments)
        )
    systems = {
        system: {name: one._asdict() for name, one in scores.items()} for system, scores in comparison.systems.items()
    }
    as_json = json_line({"systems": systems, "signature": comparison.signature})
    write_output([as_json if arguments.format == "json" else comparison.table() + "\n"], arguments)
