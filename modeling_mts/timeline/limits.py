"""How much input is read. Each check comes before the work that it guards."""

from collections.abc import Mapping, Sequence

from ..errors import InputError
from .events import MAX_EVENTS, MAX_TIMELINE_CHARACTERS

MAX_BYTES = 64 << 20  # of a file that is read whole, and of one line of a file that is streamed
MAX_UNPACKED_BYTES = 256 << 20
MAX_ROWS = 1_000_000
MAX_TIMELINES = 500_000  # in a file that is read whole
MAX_COLUMNS = 20_000
MAX_CELLS = 10_000_000
MAX_TAGS = 500_000
MAX_DEPTH = 100
TOO_LARGE = f"more than {MAX_BYTES >> 20} MiB, which is the limit; JSON Lines with a timeline a line has none"
TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep, which is the limit"


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"it holds more than {limit:,} {what}, which is the limit: split it")


def check_events(count: int) -> None:
    if count > MAX_EVENTS:
        raise InputError(f"the timeline has more than {MAX_EVENTS:,} events, which is the limit: split it")


def check_one_timeline(lines: Sequence[str]) -> None:
    """Refuse text that is far too long for one timeline, whatever its markup."""
    if sum(map(len, lines)) > 2 * MAX_TIMELINE_CHARACTERS or sum(map(bool, lines)) > 10 * MAX_EVENTS:
        raise InputError(f"the limit is {MAX_EVENTS:,} events or {MAX_TIMELINE_CHARACTERS:,} characters: split it")


def check_depth(value: object) -> None:
    """Refuse lists and mappings that nest too deep, or that hold themselves."""
    level = [value] if isinstance(value, Mapping | list | tuple) else []
    for _ in range(MAX_DEPTH):
        check_count(max(map(len, level), default=0), MAX_ROWS, "rows")
        inner = (one for outer in level for one in (outer.values() if isinstance(outer, Mapping) else outer))
        level = list({id(one): one for one in inner if isinstance(one, dict | list | tuple)}.values())
        if not level:
            return
    raise InputError(TOO_DEEP)
