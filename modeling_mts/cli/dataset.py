"""`mts dataset`."""

from argparse import Namespace

from ..dataset.build import build_dataset, push_dataset
from ..dataset.rule import SPLIT_BOUNDS
from ..training.output_folder import check_output
from .pushing import hub_errors


def run(arguments: Namespace) -> None:
    output, others = arguments.output, set(SPLIT_BOUNDS) - {arguments.language}
    adds_a_language = {path.name for path in output.glob("*")} == {"README.md", "loader.py", *others}
    check_output(output, arguments.overwrite or adds_a_language, "--overwrite")
    for split, size in build_dataset(arguments.source, arguments.language, output).items():
        print(f"{split}\t{size}")
    if arguments.push:
        with hub_errors(arguments.push):
            print(push_dataset(output, arguments.push, arguments.private))
