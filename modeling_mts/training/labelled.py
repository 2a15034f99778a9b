"""Labelled timelines (data/labelled/README.md gives the form) as lessons, and verdicts on draft sentences."""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..summarize.brief import Brief
from ..summarize.excerpts import Excerpt, Group, excerpts_of
from ..summarize.lessons import Lesson, PickedLesson, Verdict, references_of
from ..summarize.summary import dates_in_words
from .shipped_data import read_split

Row = dict[str, Any]


def recipe_arguments(description: str, names: Sequence[str], steps: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("name", choices=names)
    parser.add_argument("step", choices=steps)
    parser.add_argument("own", type=Path, help="data/labelled")
    parser.add_argument("more", type=Path, help="with train-everyday.jsonl and train-wikipedia.jsonl in en/ and zh/")
    parser.add_argument("wikipedia", type=Path, help="with the splits train and extra in en/ and zh/")
    parser.add_argument("output", type=Path)
    return parser


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def labelled_rows(own: Path, more: Path, language: str) -> tuple[list[Row], list[Row]]:
    """The everyday timelines and those from Wikipedia. Both folders have one for each language."""
    everyday = [more / language / "train-everyday.jsonl", *sorted(own.glob(f"{language}/*.jsonl"))]
    return [row for path in everyday for row in read_rows(path)], read_rows(more / language / "train-wikipedia.jsonl")


def is_chronology(row: Row) -> bool:
    return row["id"].startswith("chronologies")


def picked_rows(own: Path, wikipedia: Path, language: str) -> list[Row]:
    """The pages for which we hold picks, each with them."""
    picks = {row["timeline"]: row for row in read_rows(own / "picks" / f"{language}.jsonl")}
    pages = (page for split in ("train", "extra") for page in read_split(wikipedia / language, split))
    ours = (one for one in pages if one["id"] in picks)
    return [{name: one[name] for name in ("title", "events")} | {"picks": picks[one["id"]]} for one in ours]


def lesson_of(row: Row, apart: bool = False) -> Lesson:
    events = dates_in_words([(one["date"], one["text"]) for one in row["events"]])
    title, excerpts = row["title"] or "", excerpts_of(events, apart)
    if picks := row.get("picks"):
        facts = [excerpts_at(places, excerpts) for places in picks["key"]]
        return PickedLesson(title, excerpts, stating=facts, also=excerpts_at(picks["also"], excerpts))
    return Lesson(title, excerpts, *references_of("", row))


def excerpts_at(places: Iterable[Sequence[int]], excerpts: Sequence[Excerpt]) -> Group:
    """A place is an event and an offset in its text, so that a label does not depend on how events are cut."""
    held = (next(one for one in reversed(excerpts) if (one.event, one.offset) <= tuple(place)) for place in places)
    return tuple(dict.fromkeys(held))


def read_verdicts(own: Path) -> Iterator[Verdict]:
    for row in read_rows(own / "verdicts" / "train.jsonl"):
        events = [Excerpt(i, i, 0, one["date"], one["text"]) for i, one in enumerate(row["events"])]
        brief = Brief(row["title"], [row["before"]] if row["before"] else [], events, [])
        yield Verdict(row["text"], brief, row["verdict"] == "true")
