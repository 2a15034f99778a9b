"""The tasks of a Mermaid Gantt chart, each dated by its start."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from ..entries import Entry
from ..markup import plain

TAGS = ("done", "active", "crit", "milestone", "vert")
CODES = {"YYYY": "%Y", "YY": "%y", "MM": "%m", "DD": "%d", "HH": "%H", "mm": "%M", "ss": "%S"}
UNITS = {"w": "weeks", "d": "days", "h": "hours", "m": "minutes", "s": "seconds"}


class Schedule:
    """Walks one chart, keeping when each task ends, since another may start after it."""

    def __init__(self) -> None:
        self.format = "%Y-%m-%d"
        self.skips_days = False  # `excludes` stretches the tasks, and their ends are then not worked out
        self.ends: dict[str, datetime | None] = {}
        self.last_end: datetime | None = None

    def set(self, name: str, value: str) -> None:
        if name == "dateFormat":
            self.format = re.sub("|".join(CODES), lambda code: CODES[code[0]], value.strip())
        self.skips_days |= name == "excludes"

    def task(self, row: int, line: str) -> Entry:
        """Read "Design :done, a1, 2014-01-06, 3d", in which all but the length may be left out."""
        name, _, rest = line.partition(":")
        fields = [field.strip() for field in rest.split(",") if field.strip() not in TAGS]
        key, written, until = ["", "", "", *fields][-3:]
        start = self._start(written)
        self.ends[key] = self.last_end = self._moment(until) or self._after(start, until)
        if not start:
            return Entry(row, plain(name), written or "after the task before")
        return Entry(
            row, plain(name), start.isoformat()[: 19 if "%S" in self.format else 16 if "%H" in self.format else 10]
        )

    def _start(self, written: str) -> datetime | None:
        if not written.startswith("after "):
            return self._moment(written) if written else self.last_end
        ends = [self.ends.get(key) for key in written.split()[1:]]
        return max(filter(None, ends)) if all(ends) else None

    def _moment(self, written: str) -> datetime | None:
        """A format without a year or a day is left to the reader of dates, which keeps its precision."""
        with suppress(ValueError, re.error):
            if "%d" in self.format and "%y" in self.format.lower():
                return datetime.strptime(written, self.format)
        return None

    def _after(self, start: datetime | None, length: str) -> datetime | None:
        found = re.fullmatch(r"(\d+(?:\.\d+)?)([wdhms])", length)
        with suppress(OverflowError):
            if start and found and not self.skips_days:
                return start + timedelta(**{UNITS[found[2]]: float(found[1])})
        return None
