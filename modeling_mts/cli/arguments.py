"""Every command's flags."""

from argparse import ArgumentParser
from pathlib import Path

from .flag_types import COUNT, number
from .reading_flags import article_flags, reading_flags

MODEL_HELP = "a folder, an org/name on the Hub, or a shipped model"
MODES = ["safe", "compression", "extractive", "abstractive"]


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("mts", description="Summaries of timelines that are in order and true to their events.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for add in (summarize, events, timeline, serve, headline, train, tune, evaluate, dataset, export):
        add(commands.add_parser(add.__name__, help=add.__doc__, description=add.__doc__, allow_abbrev=False))
    return parser


def summarize(parser: ArgumentParser) -> None:
    """Summarize each timeline in a file."""
    _input_and_output(parser, ["text", "markdown", "json", "csv", "timeline", "html"])
    _decoding(parser)
    _steering(parser)
    _keep_going(parser)
    parser.add_argument(
        "--headlines", action="store_true", help="with --format timeline, shorten each entry to a headline"
    )
    reading_flags(parser)


def events(parser: ArgumentParser) -> None:
    """Show what was read from a file, in time order."""
    _input_and_output(parser, ["text", "json"])
    _keep_going(parser)
    reading_flags(parser)


def timeline(parser: ArgumentParser) -> None:
    """Build a timeline from a file or a folder of articles."""
    _input_and_output(parser, ["text", "json", "csv", "markdown", "timelinejs", "html"])
    parser.add_argument("--title", help="the timeline's heading")
    parser.add_argument("--fast", action="store_true", help="compare reports by their words alone, with no download")
    _device(parser)
    group = parser.add_argument_group("steering")
    group.add_argument("--since", metavar="DATE", help="leave out earlier dates; 2021 or 2021-03 covers its whole span")
    group.add_argument("--until", metavar="DATE", help="leave out later dates")
    group.add_argument("--entries", type=COUNT, metavar="N", help="up to this many dates (default: by the pile's size)")
    group.add_argument(
        "--entry-sentences", type=COUNT, default=1, metavar="K", help="up to this many sentences a date (default: 1)"
    )
    group.add_argument("--focus", metavar="TEXT", help="tell the reports that hold these words")
    article_flags(parser)


def serve(parser: ArgumentParser) -> None:
    """Start a local server, with a page for people and POST /summarize and /timeline for programs."""
    parser.add_argument("--port", type=number(int, 0, 65535), default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    _model(parser)


def headline(parser: ArgumentParser) -> None:
    """Write a headline for each line of text."""
    _input_and_output(parser, ["text", "html"])
    parser.add_argument("--model", default="abs-en", help=MODEL_HELP)
    parser.add_argument("--plain", action="store_true", help="ABS, without the tuned weights of ABS+")
    parser.add_argument("--encoding", help="of the file (default: UTF-8)")
    _device(parser)
    _search(parser)


def train(parser: ArgumentParser) -> None:
    """Fine-tune a model, or train one from a preset."""
    parser.add_argument("data", nargs="+", help="files with summaries, a dataset's folder, or hf:org/name")
    parser.add_argument("--output", type=Path, required=True, help="the folder for the model")
    parser.add_argument(
        "--model", help=f"{MODEL_HELP} or preset, such as mts-cpu (default: the shipped one for the language)"
    )
    parser.add_argument("--validation", help="a file to validate on (default: a share of the data)")
    parser.add_argument(
        "--validation-share", type=number(float, 0, 0.9), default=0.1, help="default: 0.1, up to 500 records"
    )
    parser.add_argument("--splits", nargs="+", default=["train"], help="of a dataset (default: train)")
    parser.add_argument("--dataset-config", help="of a dataset, such as zh")
    parser.add_argument("--stream", action="store_true", help="read the data as training goes; needs --max-steps")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="change the model's config")
    existing = parser.add_mutually_exclusive_group()
    existing.add_argument("--resume", action="store_true", help="go on from the last checkpoint in the output folder")
    existing.add_argument("--overwrite", action="store_true", help="replace the model in the output folder")
    group = parser.add_argument_group("settings (default: the preset's, or those for fine-tuning)")
    for name in ("epochs", "learning-rate"):
        group.add_argument(f"--{name}", type=number(float, 1e-9))
    for name in ("batch-size", "accumulation", "max-steps", "eval-steps"):
        group.add_argument(f"--{name}", type=COUNT)
    group.add_argument(
        "--patience", type=number(int, 0), help="evaluations without a gain before stopping; 0 never stops"
    )
    group.add_argument("--seed", type=number(int, 0, 2**32 - 1))
    group.add_argument("--vocabulary", choices=["subwords", "words"], help="with a preset")
    group.add_argument("--mask-digits", action="store_true", default=None, help="with a preset; destroys dates")
    group.add_argument("--bf16", action="store_true", default=None)
    _device(parser)
    reading_flags(parser)


def tune(parser: ArgumentParser) -> None:
    """Turn ABS into ABS+ by minimum error rate training; or with --max-bytes, fit which words a headline keeps."""
    parser.add_argument("file", help="sentences and headlines that the network was not trained on")
    parser.add_argument("--model", required=True, help=MODEL_HELP)
    _output_folder(parser)
    parser.add_argument("--rounds", type=COUNT, default=6)
    parser.add_argument("--seed", type=number(int, 0), default=0)
    _device(parser)
    _search(parser)


def evaluate(parser: ArgumentParser) -> None:
    """Score a model beside its baselines, on a file with reference summaries."""
    _input_and_output(parser, ["text", "json"])
    _decoding(parser)
    parser.add_argument(
        "--summaries", metavar="FILE", help="score what `mts summarize --format json` printed, and run no model"
    )
    parser.add_argument(
        "--judge", metavar="MODEL", help="an NLI classifier, in a folder or on the Hub, to measure entailment with"
    )
    parser.add_argument("--duc", action="store_true", help="score headlines as the ABS paper does")
    parser.add_argument("--chinese", choices=["character", "word"], default="character", help="ROUGE's unit in Chinese")
    reading_flags(parser)


def dataset(parser: ArgumentParser) -> None:
    """Build timelines with summaries from Wikipedia text."""
    parser.add_argument("source", nargs="?", help="a file or folder of Wikipedia text (default: wikimedia/wikipedia)")
    parser.add_argument("--language", choices=["en", "zh"], default="en")
    _output_folder(parser)
    _pushing(parser)


def export(parser: ArgumentParser) -> None:
    """Write a model as a complete Hub repository."""
    parser.add_argument("model", help=MODEL_HELP)
    _output_folder(parser)
    parser.add_argument("--measure", metavar="FILE", help="put the scores on this file in the card")
    parser.add_argument("--data", help="for the card: the training data, and who is credited for it")
    parser.add_argument("--license", help="for the card, such as cc-by-sa-4.0")
    parser.add_argument("--language", help="for the card, such as en")
    _device(parser)
    _pushing(parser)


def _input_and_output(parser: ArgumentParser, formats: list[str]) -> None:
    parser.add_argument("file", help="- for standard input")
    parser.add_argument("--format", choices=formats, default="text")
    parser.add_argument("--output", type=Path, help="a file to write instead of standard output")


def _output_folder(parser: ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, required=True, help="the folder to write")
    parser.add_argument("--overwrite", action="store_true", help="replace what it holds")


def _pushing(parser: ArgumentParser) -> None:
    parser.add_argument("--push", metavar="ORG/NAME", help="also upload it to this Hub repository")
    parser.add_argument("--private", action="store_true", help="if the repository is new")


def _model(parser: ArgumentParser) -> None:
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--model", help=f"{MODEL_HELP} (default: the best shipped one for the language)")
    model.add_argument("--fast", action="store_true", help="use the small embedded model, which needs no download")
    _device(parser)


def _device(parser: ArgumentParser) -> None:
    parser.add_argument("--device", help="such as cpu, cuda or mps (default: cuda if there is one, or else cpu)")


def _keep_going(parser: ArgumentParser) -> None:
    parser.add_argument("--keep-going", action="store_true", help="report each bad timeline, do the rest, exit with 2")


def _decoding(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("--quote", action="store_true", help="use the events' own sentences, and never paraphrase")
    parser.add_argument("--free", action="store_true", help="the paper's decoding, which says false things")
    parser.add_argument("--sentences", type=COUNT, help="write up to this many sentences")
    parser.add_argument("--words", type=COUNT, help="write up to this many words (Chinese: characters)")


def _steering(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("steering")
    group.add_argument(
        "--since", metavar="DATE", help="leave out earlier events; 2021 or 2021-03 covers its whole span"
    )
    group.add_argument("--until", metavar="DATE", help="leave out later events")
    group.add_argument("--focus", metavar="TEXT", help="prefer the events about this")
    for name, verb in (("keep", "tell"), ("drop", "leave out")):
        told = f"{verb} the events that hold these words; may be repeated"
        group.add_argument(f"--{name}", metavar="TEXT", action="append", default=[], help=told)


def _search(parser: ArgumentParser) -> None:
    parser.add_argument("--mode", choices=MODES, default="safe", help="which words it may write (default: safe)")
    parser.add_argument("--beams", type=number(int, 1, 200), default=4)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--words", type=number(int, 1, 200), help="a fixed length (default: 4 to 7 words)")
    length.add_argument("--max-bytes", type=number(int, 1, 1000), help="a cap, such as DUC's 75")
