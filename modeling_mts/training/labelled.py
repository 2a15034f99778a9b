"""Labelled timelines (data/labelled/README.md gives the form) as lessons, and verdicts on draft sentences."""

import json
from collections.abc import Iterator
from pathlib import Path

from mts_tokenization.date_phrases import date_phrase

from ..summarize.brief import Brief
from ..summarize.excerpts import Excerpt, excerpts_of
from ..summarize.lessons import Lesson, Verdict, references_of
from ..text.tidy import tidy


def read_lessons(path: Path) -> Iterator[Lesson]:
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        events = [(one["date"], tidy(one["text"])) for one in row["events"]]
        excerpts = excerpts_of((date_phrase(date, text, False) if date else "", text) for date, text in events)
        yield Lesson(row["title"] or "", excerpts, *references_of("", row))


def read_verdicts(path: Path) -> Iterator[Verdict]:
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        events = [Excerpt(i, i, 0, one["date"], one["text"]) for i, one in enumerate(row["events"])]
        brief = Brief(row["title"], [row["before"]] if row["before"] else [], events, [])
        yield Verdict(row["text"], brief, row["verdict"] == "true")
