"""Running prose, cut into dated events."""

import re
from collections.abc import Callable, Iterator, Sequence

from ..text.sentences import sentence_spans
from ..text.words import HAN
from .dates.labels import opening_date
from .dates.mentions import find_date
from .entries import Entry, unwrap

JOINED_WORDS, JOINED_CHINESE_CHARACTERS = 50, 80
CUT_SHORT = re.compile(r"(?:^[A-Z][a-z]{1,6}|\b[A-Z][b-df-hj-np-tv-xz]{2,5}|\b(?:Assoc|Asst|Insp|Comm?r))\.$")


def is_dated(sentence: str) -> bool:
    return bool(find_date(sentence) or opening_date(sentence))


def event_spans(paragraph: str, is_dated: Callable[[str], object] = is_dated) -> list[tuple[int, int]]:
    """A dated sentence opens an event, and undated neighbours join it while it stays short."""
    events: list[tuple[int, int]] = []
    has_date = False
    for start, end in _sentences(paragraph):
        dated = bool(is_dated(paragraph[start:end]))
        if events and not (dated and has_date) and _is_short(paragraph[events[-1][0] : end]):
            events[-1], has_date = (events[-1][0], end), has_date or dated
        else:
            events.append((start, end))
            has_date = dated
    return events


def _sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    """What ends in a likely abbreviation, such as a title before a name, belongs to the sentence after it."""
    spans, opened = sentence_spans(paragraph), None
    for start, end in spans:
        opened = start if opened is None else opened
        if end == spans[-1][1] or not CUT_SHORT.search(paragraph[max(start, end - 12) : end]):
            yield opened, end
            opened = None


def _is_short(text: str) -> bool:
    han = len(re.findall(f"[{HAN}]", text))
    return len(text) <= JOINED_CHINESE_CHARACTERS if han * 3 > len(text) else len(text.split()) <= JOINED_WORDS


def prose_entries(lines: Sequence[str]) -> Iterator[Entry]:
    for row, paragraph in _paragraphs(lines):
        yield from paragraph_entries(row, paragraph)


def paragraph_entries(row: int, paragraph: str) -> Iterator[Entry]:
    """An event's row is the line on which it starts."""
    counted = 0
    for start, end in event_spans(paragraph):
        row, counted = row + paragraph.count("\n", counted, start), start
        yield Entry(row, unwrap(paragraph[start:end]))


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
    dated = [sum(is_dated(line[a:b]) for a, b in sentence_spans(line[:5000])) for line in filled]
    return sum(count > 1 for count in dated) * 3 >= len(filled)
