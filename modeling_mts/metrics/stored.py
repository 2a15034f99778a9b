"""Reading back what `mts summarize --format json` printed, beside the timelines that it was made from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import InputError
from ..text.tidy import tidy
from ..timeline.events import CitingSentence, Timeline
from ..timeline.files import errors_named, name_of, opened, text_lines
from ..timeline.formats.json_text import parse_json
from ..timeline.summary_label import read_label


class Prediction(NamedTuple):
    """A summary to score. `event_texts` are the events as the baselines quote them."""

    timeline: Timeline
    text: str
    sentences: list[CitingSentence]
    event_texts: list[str]


def stored_predictions(path: str, timelines: Iterable[Timeline]) -> Iterator[Prediction]:
    """The file must have one line for each timeline, in the same order."""
    records, remaining, paired = _records(path), iter(timelines), 0
    for timeline in remaining:
        if (numbered := next(records, None)) is None:
            raise _miscount(path, paired, paired + 1 + sum(1 for _ in remaining))
        paired += 1
        with errors_named(f"{name_of(path)}: row {numbered[0]}"):
            prediction = _prediction(numbered[1], timeline, paired)
        yield prediction
    if extra := sum(1 for _ in records):
        raise _miscount(path, paired + extra, paired)


def _records(path: str) -> Iterator[tuple[int, object]]:
    with opened(path) as stream:
        yield from ((row, parse_json(line, row)) for row, line in enumerate(text_lines(stream), 1) if line.strip())


def _miscount(path: str, summaries: int, timelines: int) -> InputError:
    return InputError(f"{name_of(path)}: the number of summaries is {summaries:,}, and of timelines {timelines:,}")


def _prediction(record: object, timeline: Timeline, number: int) -> Prediction:
    fields = record if isinstance(record, dict) else {}
    text, label = fields.get("summary"), read_label({"sentences": fields.get("sentences")})
    if not isinstance(text, str) or not (label or (fields.get("sentences") == [] and not text)):
        raise InputError("expected `summary` and `sentences`, as `mts summarize --format json` prints them")
    for name, wanted in (("id", timeline.id), ("title", timeline.title)):  # many timelines have no id
        if fields.get(name) != wanted:
            raise InputError(f"its {name} is {fields.get(name)!r}, but that of timeline {number} is {wanted!r}")
    sentences, last = label["sentences"] if label else [], len(timeline.events) - 1
    for cited in (one["events"] for one in sentences):
        if not cited or min(cited) < 0 or max(cited) > last:
            raise InputError(f"a sentence cites {cited}, but must cite some of the events 0 to {last}")
    return Prediction(timeline, text, sentences, [tidy(event.text) for event in timeline.events])
