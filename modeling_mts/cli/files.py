"""The input and output files of a command."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from pathlib import Path
from shutil import copyfileobj

from ..errors import InputError
from ..timeline.events import Timeline
from ..timeline.options import ReadOptions
from ..timeline.reader import read_timelines


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(**{field.name: getattr(arguments, field.name, None) for field in fields(ReadOptions)})


def timelines_of(arguments: Namespace) -> Iterator[Timeline]:
    return read_timelines(arguments.file, **asdict(read_options(arguments)))


def write_output(pieces: Iterable[str], arguments: Namespace) -> None:
    """An output file is touched only once all has gone well. CSV gets the mark by which Excel knows UTF-8."""
    output: Path | None = arguments.output
    if output is None or str(output) == "-":
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
        return
    if output.resolve() == Path(arguments.file).resolve():
        raise InputError(f"{output} is the input: name another --output")
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"cannot write {output}: it is a folder, or its folder does not exist")
    with tempfile.TemporaryFile("w+", encoding="utf-8") as scratch:
        scratch.writelines(pieces)
        scratch.seek(0)
        with output.open("w", encoding="utf-8-sig" if arguments.format == "csv" else "utf-8") as file:
            copyfileobj(scratch, file)
