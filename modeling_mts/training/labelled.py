"""Labelled timelines (data/labelled/README.md gives the form) as lessons."""

import json
from collections.abc import Iterator
from pathlib import Path

from mts_tokenization.date_phrases import date_phrase

from ..summarize.excerpts import excerpts_of
from ..summarize.lessons import Lesson, references_of
from ..text.tidy import tidy


def read_lessons(path: Path) -> Iterator[Lesson]:
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        events = [(one["date"], tidy(one["text"])) for one in row["events"]]
        excerpts = excerpts_of((date_phrase(date, text, False) if date else "", text) for date, text in events)
        yield Lesson(row["title"] or "", excerpts, *references_of("", row))
