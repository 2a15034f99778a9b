"""Doing a request's work in its turn. Requests are never batched together, so none can change another's answer."""

from collections.abc import Callable
from typing import TypeVar

import anyio
from starlette.requests import ClientDisconnect, Request

from ..news.article import Article, NewsTimeline
from ..news.build import TimelineOptions, build_timeline
from ..news.judging import Judge, shipped_judge
from ..summarize.stream import summarize_stream
from ..summarize.summary import Summary
from ..text.words import language_of
from ..timeline.events import Timeline
from .forms import Building, Options
from .models import Models

T = TypeVar("T")


class Worker:
    """The main model and articles each have a lane, so that reading and the embedded models never wait for them."""

    def __init__(self, models: Models) -> None:
        self.models = models
        self.quick_lane, self.main_lane, self.news_lane = anyio.Lock(), anyio.Lock(), anyio.Lock()

    async def run(self, request: Request, work: Callable[[], T], lane: anyio.Lock | None = None) -> T:
        async with lane or self.quick_lane:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)

    async def summarize(
        self, request: Request, timeline: Timeline, options: Options, report: Callable[[Summary], T]
    ) -> T:
        """`report` runs in the model's lane, since it may use the model too."""
        language = language_of(" ".join(event.text for event in timeline.events))
        quick = self.models.quick(language, options.fast, options.free)
        decoding = options.model_dump(include=Options.model_fields.keys() - {"fast"})

        def work() -> T:
            return report(next(summarize_stream([timeline], lambda _: quick or self.models.best(language), **decoding)))

        return await self.run(request, work, self.quick_lane if quick else self.main_lane)

    async def build(self, request: Request, articles: list[Article], asked: Building) -> NewsTimeline:
        options = TimelineOptions(**asked.model_dump(include=Building.model_fields.keys() - {"fast"}))

        def judge_for() -> Judge | None:
            return None if asked.fast or not self.models.main else shipped_judge(self.models.shipped.device)

        return await self.run(request, lambda: build_timeline(articles, options, judge_for), self.news_lane)
