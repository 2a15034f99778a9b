"""`mts evaluate`."""

from argparse import Namespace
from pathlib import Path

from ..errors import InputError
from ..metrics.entailment import EntailmentJudge
from ..metrics.evaluation import Comparison, compare_as_duc, compare_headlines, compare_stored, compare_summaries
from ..report.formats import json_line
from ..summarize.stream import Loaded
from ..timeline.pairs import read_pairs
from .files import read_options, timelines_of, write_output
from .models import device_of, hide_loading_bars, load, models_for
from .summarize import decoding_options

MODEL_FLAGS = ("model", "fast", "quote", "free", "sentences", "words", "duc")


def run(arguments: Namespace) -> None:
    hide_loading_bars()
    comparison = _of_a_model(arguments) if arguments.summaries is None else _of_a_file(arguments)
    systems = {
        system: {name: one._asdict() for name, one in scores.items()} for system, scores in comparison.systems.items()
    }
    as_json = json_line({"systems": systems, "signature": comparison.signature})
    write_output([as_json if arguments.format == "json" else comparison.table() + "\n"], arguments)


def _of_a_model(arguments: Namespace) -> Comparison:
    named = load(arguments.model, arguments) if arguments.model else None
    if named and named[0].config.model_type == "abs":
        return _of_headlines(arguments, named)
    if arguments.duc:
        raise InputError("--duc scores headlines, so it needs one such as --model abs-en")
    decoding, model_for = decoding_options(arguments), models_for(arguments, named)
    return compare_summaries(timelines_of(arguments), model_for, arguments.chinese, _judge(arguments), **decoding)


def _of_headlines(arguments: Namespace, named: Loaded) -> Comparison:
    for flag in ("sentences", "judge"):
        if getattr(arguments, flag) is not None:
            raise InputError(f"--{flag} does not apply to headlines")
    if arguments.duc and arguments.words:
        raise InputError("--duc sets the length, so it takes no --words")
    pairs, mode = read_pairs(arguments.file, read_options(arguments)), "abstractive" if arguments.free else "safe"
    if arguments.duc:
        return compare_as_duc(pairs, *named, mode)
    return compare_headlines(pairs, *named, mode, arguments.words)


def _of_a_file(arguments: Namespace) -> Comparison:
    if given := [f"--{flag}" for flag in MODEL_FLAGS if getattr(arguments, flag)]:
        raise InputError(f"--summaries runs no model, so it takes no {' or '.join(given)}")
    if arguments.summaries == "-":
        if arguments.file == "-":
            raise InputError("the timelines and --summaries cannot both come from standard input")
    elif arguments.output and arguments.output.resolve() == Path(arguments.summaries).resolve():
        raise InputError(f"{arguments.output} holds the summaries: name another --output")
    return compare_stored(timelines_of(arguments), arguments.summaries, arguments.chinese, _judge(arguments))


def _judge(arguments: Namespace) -> EntailmentJudge | None:
    return None if arguments.judge is None else EntailmentJudge(arguments.judge, device_of(arguments))
