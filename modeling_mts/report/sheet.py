"""All that the page shows of one timeline, as plain data: it holds no model, so a browser can keep it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ..hub.finding import model_name
from ..summarize.review import doubts, left_out
from ..summarize.sentence import Sentence
from ..summarize.summary import Summary
from ..timeline.events import Event, Timeline
from .attention import HeatMap, summary_maps

MOST_LEFT_OUT = 3


@dataclass(frozen=True)
class Line:
    """A sentence, and where its words come from. `doubts` is None unless it was checked for the page."""

    sentence: Sentence
    origin: Literal["quoted", "written", "free", "edited"]
    doubts: list[str] | None = None


@dataclass(frozen=True)
class Sheet:
    """`kept`, `excluded` and `left_out` are numbers of events. A timeline that is only read so far has no `model`."""

    id: str | int | None
    title: str | None
    events: list[Event]
    model: str | None = None
    lines: list[Line] = field(default_factory=list)
    is_free: bool = False
    focus: str = ""
    kept: list[int] = field(default_factory=list)
    excluded: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)
    maps: list[HeatMap] = field(default_factory=list)

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.id, self.title, self.events)

    @property
    def sentences(self) -> list[Sentence]:
        return [line.sentence for line in self.lines]


def sheet_of(summary: Summary, free: bool = False) -> Sheet:
    """An embedded model that does not quote has decoded freely. Of a -base model, only `free` can say so."""
    timeline, steered = summary.timeline, summary.steered
    free = free or (summary.model.config.model_type == "mts" and not any(one.spans for one in summary.sentences))
    untold = set(steered.numbers).difference(*(one.events for one in summary.sentences))
    sheet = Sheet(
        timeline.id,
        timeline.title,
        [replace(event, text=text) for event, text in zip(timeline.events, summary.texts, strict=True)],
        model_name(summary.model),
        [Line(one, "free" if free else "quoted" if one.spans else "written") for one in summary.sentences],
        is_free=free,
        focus=steered.wishes.focus,
        kept=[steered.numbers[event] for event in steered.wishes.kept],
        excluded=sorted(set(range(len(timeline.events))) - set(steered.numbers)),
        left_out=left_out(summary, min(MOST_LEFT_OUT, (len(untold) + 1) // 2)) if untold else [],
        maps=summary_maps(summary),
    )
    return _checked(sheet)


def edited(sheet: Sheet, edits: Mapping[int, str]) -> Sheet:
    """Put a person's words in place of some sentences, and check them against the same events."""
    lines = list(sheet.lines)
    for number, text in edits.items():
        lines[number] = Line(_reworded(lines[number].sentence, " ".join(text.split())), "edited")
    return _checked(replace(sheet, lines=lines))


def _reworded(sentence: Sentence, text: str) -> Sentence:
    """The opening date stays out of the body only if the edit left it as it was."""
    body = text.removeprefix(sentence.text[: -len(sentence.body)]).strip() or text
    if body != text and body.split()[0].islower():
        body = body[0].upper() + body[1:]
    return sentence._replace(text=text, body=body, spans=[])


def _checked(sheet: Sheet) -> Sheet:
    """A quotation needs no check, and what the model wrote from a plan has passed it."""
    texts = [sentence.text for sentence in sheet.sentences]
    lines = [
        replace(line, doubts=doubts(texts[i], line.sentence.events, sheet.timeline, texts[:i]))
        if line.origin in ("free", "edited")
        else line
        for i, line in enumerate(sheet.lines)
    ]
    return replace(sheet, lines=lines)
