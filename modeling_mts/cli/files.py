"""The input and output files of a command."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from pathlib import Path

from ..errors import InputError
from ..staging import staged_file
from ..timeline.events import Timeline
from ..timeline.options import ReadOptions
from ..timeline.reader import OnBadRow, read_timelines


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(**{field.name: getattr(arguments, field.name, None) for field in fields(ReadOptions)})


class BadRows:
    """What --keep-going passes over. Each is reported when it is met, and the command fails once the rest is done."""

    def __init__(self, arguments: Namespace) -> None:
        self.count = 0
        self.handler: OnBadRow = self._report if arguments.keep_going else None

    def _report(self, error: InputError) -> None:
        self.count += 1
        print(f"mts: {error}", file=sys.stderr)

    def fail_if_any(self) -> None:
        if self.count:
            raise InputError(f"bad timelines left out: {self.count:,}")


def timelines_of(arguments: Namespace, on_bad_row: OnBadRow = None) -> Iterator[Timeline]:
    return read_timelines(arguments.file, on_bad_row=on_bad_row, **asdict(read_options(arguments)))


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
    encoding = "utf-8-sig" if arguments.format == "csv" else "utf-8"
    with staged_file(output) as stage, stage.open("w", encoding=encoding) as file:
        file.writelines(pieces)
