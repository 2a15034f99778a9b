"""What the live page sends. It keeps all the state, so the server trusts none of it."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ..report.labels import LABELS
from ..report.sheet import Sheet
from ..timeline.events import MAX_EVENT_CHARACTERS, MAX_EVENTS, MAX_TIMELINE_CHARACTERS, start_of
from ..timeline.options import Layout
from .forms import Count, Form, Options, Words, Year

Edit = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"\S", max_length=MAX_EVENT_CHARACTERS)]


class Upload(BaseModel):
    """The query of an upload: fields of `ReadOptions`, and a `name` that tells its format and is never opened."""

    model_config = ConfigDict(extra="forbid")

    name: Words = "text"
    title: Words | None = None
    layout: Layout | None = None
    encoding: Words | None = None
    sheet: Words | None = None
    date_column: Words | None = None
    text_column: Words | None = None
    group_by: Words | None = None
    day_first: bool | None = None
    first_year: Year | None = None


class ArticleUpload(Upload):
    """Of the fields of `Upload`, those that `ArticleOptions` lacks have no effect, but for the title."""

    entries: Count | None = None
    fast: bool = False


def _sound(sheet: Sheet) -> Sheet:
    sizes = [len(event.text.strip()) for event in sheet.events]
    if not (0 < len(sizes) <= MAX_EVENTS and min(sizes) and sum(sizes) <= MAX_TIMELINE_CHARACTERS):
        raise ValueError("its events are empty, or past the limits")
    for event in sheet.events:
        if event.date:
            start_of(event.date)  # which raises if it is no date
    cited = [sentence.events for sentence in sheet.sentences]
    if not all(cited) or not set(sheet.left_out).union(*cited) <= set(range(len(sizes))):
        raise ValueError("it cites an event that it does not have")
    labels = {one.name for one in sheet.maps}.union(*(line.doubts or [] for line in sheet.lines))
    if not labels <= LABELS.keys() or any(len(one.rows) != len(one.weights) for one in sheet.maps):
        raise ValueError("its doubts or its maps are not the server's")
    return sheet


class SheetRequest(Options):
    sheet: Annotated[Sheet, AfterValidator(_sound)]


class ViewRequest(Form):
    """`edits` holds a person's words for some sentences, by their numbers."""

    sheet: Annotated[Sheet, AfterValidator(_sound)]
    edits: dict[int, Edit] = Field({})
    as_file: bool = False

    @model_validator(mode="after")
    def _edits_have_sentences(self) -> Self:
        if not self.edits.keys() <= set(range(len(self.sheet.lines))):
            raise ValueError("an edit has no sentence")
        return self


class Sheets(BaseModel):
    sheets: list[Sheet]
    warnings: list[str]


class BuiltSheets(Sheets):
    """`page` is the file in which each entry opens its sources."""

    page: str
