"""Sentences in their events' own words: tellings and slips. data/labelled/README.md gives the form."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..summarize.brief import Brief
from ..summarize.excerpts import Excerpt, Said
from ..summarize.lessons import Lesson, Verdict
from .labelled import excerpts_at, read_rows

POINTER = re.compile(r"\{(\w+):(\d+)-(\d+)\}")


class Telling(NamedTuple):
    """`lenders` give a name or a role to what is `said` of the `lesson`'s timeline."""

    lesson: Lesson
    said: list[Said]
    lenders: list[Excerpt]


def read_tellings(path: Path, lessons: Mapping[str, Lesson]) -> Iterator[Telling]:
    """`lessons` are by their timelines' ids."""
    for row in read_rows(path):
        lesson, sentences = lessons[row["timeline"]], row["sentences"]
        said = [(excerpts_at(one["tells"], lesson.excerpts), _filled(one["text"], lesson)) for one in sentences]
        yield Telling(
            lesson, said, [lender for one in sentences for lender in excerpts_at(one["names"], lesson.excerpts)]
        )


def read_slips(path: Path, lessons: Mapping[str, Lesson]) -> Iterator[Verdict]:
    """By turns a true and a false sentence on one excerpt, after what the timeline's own label last said before it."""
    for row in read_rows(path):
        lesson = lessons[row["timeline"]]
        [excerpt], cited = (
            excerpts_at([row["tells"]], lesson.excerpts),
            zip(lesson.sentences, lesson.citations, strict=True),
        )
        before = [one.text for one, (told, _) in cited if told and told[-1].number < excerpt.number]
        brief = Brief(lesson.title, before[-1:], [excerpt], [])
        yield from (Verdict(_filled(row[side], lesson), brief, side == "true") for side in ("true", "false"))


def _filled(text: str, lesson: Lesson) -> str:
    def words(pointer: re.Match[str]) -> str:
        start, end = int(pointer[2]), int(pointer[3])
        if pointer[1] == "title":
            return lesson.title[start:end]
        [excerpt] = excerpts_at([(int(pointer[1]), start)], lesson.excerpts)
        return excerpt.text[start - excerpt.offset : end - excerpt.offset]

    return POINTER.sub(words, text)
