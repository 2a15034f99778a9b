"""The `mts` command. A command's module is imported only when it runs, so that `--help` starts quickly."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError
from .arguments import build_parser

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
MOST_WARNINGS = 20


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    said: set[str] = set()

    def show_warning(message: Warning | str, *_: object, **__: object) -> None:
        if len(said) <= MOST_WARNINGS and str(message) not in said:
            said.add(str(message))
            print(f"mts: warning: {message if len(said) <= MOST_WARNINGS else 'and more'}", file=sys.stderr)

    try:
        with warnings.catch_warnings():
            warnings.showwarning = show_warning
            import_module(f".{arguments.command}", __name__).run(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again, flushing at exit
        return PIPE_CLOSED
    except (InputError, OSError) as error:
        print(f"mts: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
