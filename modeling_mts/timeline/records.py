"""JSON values and Python objects to timelines."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import InputError
from .entries import Draft, Entry, clean, whole_date
from .lines import read_lines
from .options import ReadOptions
from .tables import cell_text, read_table

EVENT_LISTS = ("events", "document")  # the second is the paper's corpus, whose summary is `summ`


def is_timeline(value: Any) -> bool:
    """Is this a whole timeline, as opposed to one event?"""
    if isinstance(value, Mapping):
        return any(isinstance(items, list | tuple) for name, items in value.items() if str(name).lower() in EVENT_LISTS)
    return isinstance(value, list | tuple) and not _is_pair(value)


def _is_pair(value: Any) -> bool:
    """[date, text], or news-tls's [date, [sentences]]."""
    if not isinstance(value, list | tuple) or len(value) != 2 or isinstance(value[0], list | tuple | Mapping):
        return False
    return value[0] is None or isinstance(value[1], list) or bool(whole_date(cell_text(value[0])[:100]))


def read_value(value: Any, options: ReadOptions) -> list[Draft]:
    """Read a timeline object, a list of events, or a list of either."""
    if isinstance(value, Mapping):
        return _read_object(value, options)
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list of events or an object with `events`, not {cell_text(value)[:40]!r}")
    if value and all(map(is_timeline, value)):
        return [draft for one in value for draft in read_value(one, options)]
    return read_items(list(enumerate(value, 1)), options)


def _read_object(value: Mapping[Any, Any], options: ReadOptions) -> list[Draft]:
    fields = {str(name).lower(): item for name, item in value.items()}
    lists = [name for name, item in fields.items() if isinstance(item, list | tuple)]
    if fields and all(whole_date(name[:100]) for name in fields):
        return read_items(list(enumerate(value.items(), 1)), options)
    named = next((name for name in EVENT_LISTS if name in fields), None)
    if named is None and (len(lists) != 1 or not any(isinstance(item, Mapping) for item in fields[lists[0]])):
        return read_items([(1, value)], options)
    events = fields[named or lists[0]] or []
    if isinstance(events, str):
        drafts = [read_lines(events.splitlines(), options.layout if options.layout != "json" else None)]
    else:
        drafts = read_value(events, replace(options, summary_column=None))
    summary = fields.get((options.summary_column or "summary").lower(), fields.get("summ"))
    key = fields.get("id")
    for draft in drafts:
        draft.id = draft.id or (key if isinstance(key, int) else cell_text(key) or None)
        draft.title = clean(cell_text(fields.get("title"))) or draft.title
        draft.summary = clean(cell_text(summary)) or draft.summary
    return drafts


def read_items(items: Sequence[tuple[int, Any]], options: ReadOptions) -> list[Draft]:
    """Read numbered events: strings, pairs or records."""
    if items and all(isinstance(item, Mapping) for _, item in items):
        keys = list(dict.fromkeys(name for _, item in items for name in item))
        rows = [(row, [cell_text(item.get(name)) for name in keys]) for row, item in items]
        return read_table([str(name) for name in keys], rows, options)
    entries = []
    for row, item in items:
        if isinstance(item, Mapping) and not is_timeline(item):
            entries += read_items([(row, item)], options)[0].entries
        elif not (item is None or isinstance(item, str) or _is_pair(item)):
            raise InputError(f"row {row}: an event is a text, a [date, text] pair or a record, not {str(item)[:40]!r}")
        elif clean(text := cell_text(item[1] if _is_pair(item) else item)):
            # news-tls writes whole days as midnight.
            entries.append(Entry(row, text, cell_text(item[0]).removesuffix("T00:00:00") if _is_pair(item) else ""))
        else:
            warnings.warn(f"row {row} has no text, and is left out", stacklevel=2)
    return [Draft(entries)]
