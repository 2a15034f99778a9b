"""`POST /summarize` and `POST /timeline`, for programs."""

from itertools import islice
from typing import TypedDict

from fastapi import APIRouter, Request

from ..errors import InputError
from ..news.article import Article
from ..news.reading import ArticleOptions, as_articles
from ..report.formats import summary_record
from ..timeline.events import Timeline
from ..timeline.objects import as_timelines
from ..timeline.options import ReadOptions
from .forms import Form, Refusal, SummaryAnswer, SummaryRequest, TimelineAnswer, TimelineRequest
from .guard import MOST_BYTES, MOST_REQUESTS
from .notices import collected
from .worker import Worker

REFUSALS = {
    403: "The Host or the Origin is foreign.",
    413: f"The body is larger than {MOST_BYTES >> 20} MiB.",
    422: "Bad input.",
    503: f"{MOST_REQUESTS} requests are already waiting, or the model cannot be downloaded.",
}


class RouteOptions(TypedDict):
    response_model_exclude_unset: bool
    responses: dict[int | str, dict[str, object]]
    openapi_extra: dict[str, object]


def api_routes(worker: Worker) -> APIRouter:
    routes = APIRouter()

    @routes.post("/summarize", operation_id="summarize", **_described(SummaryRequest))
    async def summarize(request: Request) -> SummaryAnswer:
        """Summarize one timeline, as `mts summarize --format json` does."""
        body = await request.body()
        with collected() as warnings:
            asked, timeline = await worker.run(request, lambda: _read(body))
            record = await worker.summarize(request, timeline, asked, summary_record)
        return SummaryAnswer.model_validate(record | ({"warnings": warnings} if warnings else {}))

    @routes.post("/timeline", operation_id="timeline", **_described(TimelineRequest))
    async def timeline(request: Request) -> TimelineAnswer:
        """Build a timeline from articles, as `mts timeline --format json` does."""
        body = await request.body()
        with collected() as warnings:
            asked, articles = await worker.run(request, lambda: _read_articles(body), worker.news_lane)
            built = await worker.build(request, articles, asked)
        return TimelineAnswer.model_validate(built.to_dict() | ({"warnings": warnings} if warnings else {}))

    return routes


def _described(form: type[Form]) -> RouteOptions:
    """The body is parsed in the worker's lane, and as JSON whatever its Content-Type, so FastAPI is told its form."""
    body = {"required": True, "content": {"application/json": {"schema": form.model_json_schema()}}}
    return {
        "response_model_exclude_unset": True,
        "responses": {status: {"model": Refusal, "description": cause} for status, cause in REFUSALS.items()},
        "openapi_extra": {"requestBody": body},
    }


def _read(body: bytes) -> tuple[SummaryRequest, Timeline]:
    asked = SummaryRequest.model_validate_json(body)
    options = ReadOptions(day_first=asked.day_first, first_year=asked.first_year)
    timelines = list(islice(as_timelines({"id": asked.id, "title": asked.title, "events": asked.events}, options), 2))
    if len(timelines) > 1:
        raise InputError("events: they hold several timelines, and a request takes one")
    return asked.model_copy(update={"events": []}), timelines[0]


def _read_articles(body: bytes) -> tuple[TimelineRequest, list[Article]]:
    asked = TimelineRequest.model_validate_json(body)
    options = ArticleOptions(date_column=asked.date_column, text_column=asked.text_column, day_first=asked.day_first)
    return asked.model_copy(update={"articles": []}), as_articles(asked.articles, options)
