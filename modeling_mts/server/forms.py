"""What the routes for programs take and give. No field names a file or a model, and an unknown field is refused."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

Count = Annotated[int, Field(ge=1, le=10**9)]
Year = Annotated[int, Field(ge=1, le=9900)]
Words = Annotated[str, Field(max_length=1000)]
Choices = Annotated[list[Words | int], Field(max_length=10_000)] | Words | int | None
MOST_CAUSES = 5


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Options(Form):
    sentences: Count | None = Field(None, description="Write up to this many sentences.")
    words: Count | None = Field(None, description="Write up to this many words (Chinese: characters).")
    since: Words | int | None = Field(None, description="Leave out earlier events. 2021-03 covers the whole month.")
    until: Words | int | None = Field(None, description="Leave out later events.")
    focus: Words | None = Field(None, description="Prefer the events about this.")
    keep: Choices = Field(None, description="Tell the events that hold these words, or have these numbers.")
    drop: Choices = Field(None, description="Leave out the events that hold these words, or have these numbers.")
    quote: bool = Field(False, description="Use the events' own sentences, and never paraphrase.")
    fast: bool = Field(False, description="Use the small embedded model.")
    free: bool = Field(False, description="The paper's decoding, which says false things.")


class SummaryRequest(Options):
    events: list[object] | str = Field(
        description="One timeline: records with `date` and `text`, [date, text] pairs, or lines of text.",
        examples=[[{"date": "1921", "text": "The ferry began to run."}]],
    )
    title: Words | None = Field(None, description="What the timeline is about.")
    id: Words | int | None = Field(None, description="Given back in the answer.")
    day_first: bool | None = Field(None, description="Whether 03/04/2021 is in April.")
    first_year: Year | None = Field(None, description="For dates with no year, or a two-digit one.")


class CitingSentence(BaseModel):
    text: str
    events: list[int] = Field(description="The events that it tells, numbered from 0 in time order.")


class SummaryAnswer(BaseModel):
    id: str | int | None
    title: str | None
    model: str
    summary: str
    sentences: list[CitingSentence]
    warnings: list[str] = Field([], description="Present only if there are any.")


class Building(Form):
    since: Words | int | None = Field(None, description="Leave out earlier dates. 2021-03 covers the whole month.")
    until: Words | int | None = Field(None, description="Leave out later dates.")
    entries: Count | None = Field(None, description="Give up to this many dates.")
    entry_sentences: Count = Field(1, description="Give up to this many sentences for each.")
    focus: Words | None = Field(None, description="Tell the reports that hold these words.")
    title: Words | None = Field(None, description="Given back in the answer.")
    fast: bool = Field(False, description="Compare reports by their words alone.")


class TimelineRequest(Building):
    # Never a string, which `as_articles` would open as a path.
    articles: list[object] = Field(
        description="Records with `text` and a `date` of publication, [date, text] pairs, or texts.",
        examples=[[{"date": "2024-03-05", "text": "The ferry ran aground on Monday."}]],
    )
    date_column: Words | None = Field(None, description="The field with the date of publication.")
    text_column: Words | None = Field(None, description="The field with the article's text.")
    day_first: bool | None = Field(None, description="Whether 03/04/2021 is in April.")


class CitingEntry(BaseModel):
    date: str
    text: str
    sources: list[int] = Field(description="The articles that report it, numbered from 0.")


class TimelineAnswer(BaseModel):
    title: str | None
    events: list[CitingEntry]
    warnings: list[str] = Field([], description="Present only if there are any.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")


def causes_of(error: ValidationError) -> str:
    """One line, with the first cause for each field: a field of several types fails once as each."""
    causes: dict[object, str] = {}
    for one in error.errors(include_input=False):
        cause = "there is no such field" if one["type"] == "extra_forbidden" else one["msg"]
        causes.setdefault(one["loc"][0] if one["loc"] else "the body", cause)
    told = [f"{field}: {cause}" for field, cause in list(causes.items())[:MOST_CAUSES]]
    return "; ".join(told + ["and more"] * (len(causes) > MOST_CAUSES))
