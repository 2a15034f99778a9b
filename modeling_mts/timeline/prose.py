"""Running prose, cut into dated events."""

import re
from collections.abc import Callable, Iterator, Sequence

from ..text.sentences import sentence_spans
from ..text.words import HAN
from .date_patterns import find_date
from .entries import Entry

JOINED_WORDS, JOINED_CHINESE_CHARACTERS = 50, 80


def event_spans(paragraph: str, is_dated: Callable[[str], object] = find_date) -> list[tuple[int, int]]:
    """A dated sentence opens an event, and undated neighbours join it while it stays short."""
    events: list[tuple[int, int]] = []
    has_date = False
    for start, end in sentence_spans(paragraph):
        dated = bool(is_dated(paragraph[start:end]))
        if events and not (dated and has_date) and _is_short(paragraph[events[-1][0] : end]):
            events[-1], has_date = (events[-1][0], end), has_date or dated
        else:
            events.append((start, end))
            has_date = dated
    return events


def _is_short(text: str) -> bool:
    han = len(re.findall(f"[{HAN}]", text))
    return len(text) <= JOINED_CHINESE_CHARACTERS if han * 3 > len(text) else len(text.split()) <= JOINED_WORDS


def prose_entries(lines: Sequence[str]) -> Iterator[Entry]:
    """An event's row is the line on which it starts."""
    for row, paragraph in _paragraphs(lines):
        counted = 0
        for start, end in event_spans(paragraph):
            row, counted = row + paragraph.count("\n", counted, start), start
            yield Entry(row, re.sub(f"(?<=[{HAN}，。])\n(?=[{HAN}\\d])", "", paragraph[start:end]))


def _paragraphs(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    start = 0
    for end, line in enumerate([*lines, ""]):
        if not line.strip():
            yield start + 1, "\n".join(lines[start:end])
            start = end + 1


def looks_like_prose(lines: Sequence[str]) -> bool:
    """Are these wrapped lines or paragraphs, and not one event a line?"""
    filled = [line.strip() for line in lines[:200] if line.strip()]
    ended = [re.search(r"[.!?。！？][\"”)]?$", line) is not None for line in filled]
    if any(ended) and sum(len(line) > 35 and not end for line, end in zip(filled, ended, strict=True)) * 3 >= len(
        filled
    ):
        runs_on = (not end and after[0].islower() for end, after in zip(ended, filled[1:], strict=False))
        if any(runs_on) or any(re.search(r"。.|[a-z]\. [A-Z]", line) for line in filled):
            return True
    dated = [sum(bool(find_date(line[a:b])) for a, b in sentence_spans(line[:5000])) for line in filled]
    return sum(count > 1 for count in dated) * 3 >= len(filled)
