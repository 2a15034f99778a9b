"""One reading of one input: its options, and what the user is to be told of it."""

import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from .options import ReadOptions

MOST_REMARKS, MOST_RUNS = 10, 4


class Reading:
    """`line` is the line of a streamed file that holds this timeline, whose rows are then places in its list."""

    def __init__(self, options: ReadOptions, line: int | None = None) -> None:
        self.options = options
        self._row = f"row {line}, event" if line else "row"
        self._passed: dict[str, set[int]] = {}
        self._remarks: dict[str, set[int]] = {}

    def assume(self, day_first: bool | None = None, first_year: int | None = None) -> None:
        """Take a format's own convention, where the user has given none."""
        given = self.options
        day_first = day_first if given.day_first is None else given.day_first
        self.options = replace(given, day_first=day_first, first_year=given.first_year or first_year)

    @contextmanager
    def without_summary_column(self) -> Iterator[None]:
        """Inside a timeline object, that option names a field of the object and not of its events."""
        given, self.options = self.options, replace(self.options, summary_column=None)
        yield
        self.options = given

    def pass_over(self, what: str, rows: Iterable[int] = ()) -> None:
        """Count input that becomes neither an event nor the title."""
        self._passed.setdefault(what, set()).update(rows)

    def remark(self, text: str, row: int) -> None:
        self._remarks.setdefault(text, set()).add(row)

    def notice(self) -> str:
        parts = [what + (f" ({self._named(rows)})" if rows else "") for what, rows in self._passed.items()]
        return f"passed over {'; '.join(parts)}" if parts else ""

    def report(self) -> None:
        """Warn of all that was passed over in one notice, then of each doubt."""
        remarks = [f"{self._named(rows)}: {text}" for text, rows in list(self._remarks.items())[:MOST_REMARKS]]
        if rest := set().union(*list(self._remarks.values())[MOST_REMARKS:]):
            remarks.append(f"{self._named(rest)}: more doubts of these kinds")
        for message in filter(None, [self.notice(), *remarks]):
            warnings.warn(message, stacklevel=2)

    def _named(self, rows: Collection[int]) -> str:
        """Spell "row 3" or "rows 1-4, 9"."""
        groups = groupby(enumerate(sorted(rows)), lambda pair: pair[1] - pair[0])
        runs = [[row for _, row in run] for _, run in groups]
        named = ", ".join(f"{run[0]}" + f"-{run[-1]}" * (len(run) > 1) for run in runs[:MOST_RUNS])
        more = sum(map(len, runs[MOST_RUNS:]))
        return f"{self._row}{'s' * (len(rows) > 1)} {named}" + f" and {more:,} more" * bool(more)
