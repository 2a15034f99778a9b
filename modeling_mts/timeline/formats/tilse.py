"""The timelines of tilse and Timeline17: a date, its sentences, and a rule."""

from collections.abc import Sequence

from ..dates.labels import whole_date
from ..entries import Draft, Entry
from ..reading import Reading

RULE = "-" * 32


def is_tilse(lines: Sequence[str]) -> bool:
    first = next(filter(None, map(str.strip, lines)), "")
    return whole_date(first) is not None and any(line.strip() == RULE for line in lines)


def read_tilse(lines: Sequence[str], reading: Reading) -> list[Draft]:
    days: list[tuple[int, str, list[tuple[int, str]]]] = []
    for row, line in enumerate(map(str.strip, lines), 1):
        if whole_date(line):
            days.append((row, line, []))
        elif line and line != RULE:
            days[-1][2].append((row, line))
    if empty := [row for row, _, told in days if not told]:
        reading.pass_over("dates with no text under them", empty)
    return [Draft([Entry(told[0][0], " ".join(line for _, line in told), date) for _, date, told in days if told])]
