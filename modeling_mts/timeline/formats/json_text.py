"""JSON, within limits."""

import json
from collections.abc import Sequence

from ...errors import InputError
from ..dates.labels import whole_date
from ..limits import MAX_CELLS, MAX_ROWS, TOO_DEEP, check_count, check_depth


def parse_json(text: str, row: int) -> object:
    """`row` is the line on which the text starts. A decimal stays as typed, since 2003.10 is October."""
    try:
        check_count(text.count("[") + text.count("{"), 2 * MAX_ROWS, "lists and objects")
        check_count(text.count(","), MAX_CELLS, "cells")
        value = json.loads(text, parse_float=str, object_pairs_hook=as_mapping)
        check_depth(value)
    except (InputError, RecursionError) as error:
        raise InputError(f"row {row}: {error if isinstance(error, InputError) else TOO_DEEP}") from error
    except ValueError as error:
        row += getattr(error, "lineno", 1) - 1
        raise InputError(f"row {row}: not valid JSON ({getattr(error, 'msg', 'a number is too long')})") from error
    return value


def as_mapping(pairs: Sequence[tuple[str, object]]) -> dict[str, object]:
    """A repeated key would hide the earlier value. A repeated date keeps both; any other is refused."""
    mapping = dict(pairs)
    if len(mapping) == len(pairs):
        return mapping
    values: dict[str, list[object]] = {}
    for name, value in pairs:
        if value != mapping[name] and not whole_date(name):
            raise InputError(f"the key {name[:40]!r} stands twice in one record, with different values")
        values.setdefault(name, []).extend(value if isinstance(value, list) else [value])
    return {name: some if len(some) > 1 and whole_date(name) else mapping[name] for name, some in values.items()}
