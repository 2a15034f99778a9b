"""The live page, and the routes under /page that only it calls."""

from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader

from ..errors import InputError
from ..news.article import Article, NewsTimeline
from ..news.reading import ArticleOptions, articles_from_bytes
from ..report.labels import LANGUAGES, in_language
from ..report.news import as_html
from ..report.page import live_article, page_of
from ..report.sheet import Sheet, edited, sheet_of
from ..report.templates import TEMPLATES
from ..timeline.objects import as_timelines
from ..timeline.options import ReadOptions
from ..timeline.reader import read_bytes
from .forms import Building
from .guard import MOST_BYTES, TOO_LARGE
from .labels import LABELS
from .live_forms import ArticleUpload, BuiltSheets, SheetRequest, Sheets, Upload, ViewRequest
from .notices import collected
from .worker import Worker

MOST_TIMELINES = 500
LOADER = ChoiceLoader([PackageLoader("modeling_mts", folder) for folder in ("server", "report")])
HEADERS = {"Content-Security-Policy": "frame-ancestors 'none'", "Cache-Control": "no-store"}


def live_routes(worker: Worker) -> APIRouter:
    routes, page = APIRouter(include_in_schema=False), _page(can_choose=worker.models.main is not None)

    @routes.get("/")
    async def show() -> HTMLResponse:
        return HTMLResponse(page, headers=HEADERS)

    @routes.get("/page/progress")
    async def progress() -> dict[str, bool | int | None]:
        return worker.models.progress()._asdict()

    @routes.post("/page/read")
    async def read(request: Request) -> Sheets:
        upload = Upload.model_validate(dict(request.query_params))
        with collected() as warnings:
            sheets, faults = await worker.run(request, partial(_read, await request.body(), upload))
        return Sheets(sheets=sheets, warnings=warnings + faults)

    @routes.post("/page/build")
    async def build(request: Request) -> BuiltSheets:
        upload, lane = ArticleUpload.model_validate(dict(request.query_params)), worker.news_lane
        asked = Building.model_validate(upload.model_dump(include={"title", "entries", "fast"}))
        with collected() as warnings:
            articles = await worker.run(request, partial(_read_articles, await request.body(), upload), lane)
            built = await worker.build(request, articles, asked)
            sheet, page = await worker.run(request, partial(_drawn, built))
        return BuiltSheets(sheets=[sheet], page=page, warnings=warnings)

    @routes.post("/page/summarize")
    async def summarize(request: Request) -> Sheets:
        asked = await worker.run(request, partial(SheetRequest.model_validate_json, await request.body()))
        with collected() as warnings:
            sheet = await worker.summarize(request, asked.sheet.timeline, asked, partial(sheet_of, free=asked.free))
        return Sheets(sheets=[sheet], warnings=warnings)

    @routes.post("/page/view")
    async def view(request: Request) -> HTMLResponse:
        return HTMLResponse(await worker.run(request, partial(_view, await request.body())), headers=HEADERS)

    return routes


def _page(can_choose: bool) -> str:
    labels = {language: in_language(LABELS, language) for language in LANGUAGES}
    settings = {"labels": labels, "mostBytes": MOST_BYTES, "tooLarge": TOO_LARGE}
    template = TEMPLATES.overlay(loader=LOADER).get_template("live.html.jinja")
    return template.render(language="en", title="MTS", say=labels["en"], settings=settings, can_choose=can_choose)


def _read(data: bytes, upload: Upload) -> tuple[list[Sheet], list[str]]:
    """The good timelines, and what is wrong with the others. A small upload may unpack to any number of either."""
    sheets: list[Sheet] = []
    faults: list[str] = []

    def check_size(characters: int = 0) -> None:
        if len(sheets) + len(faults) > MOST_TIMELINES or characters > MOST_BYTES:
            limit = f"{MOST_TIMELINES} timelines and {MOST_BYTES >> 20} MiB of text"
            raise InputError(f"{upload.name}: the page takes at most {limit}: use mts summarize")

    def note(fault: InputError) -> None:
        faults.append(str(fault))
        check_size()

    characters = 0
    for timeline in read_bytes(data, upload.name, ReadOptions(**upload.model_dump(exclude={"name"})), note):
        sheets.append(Sheet(timeline.id, timeline.title, timeline.events))
        characters += len(f"{timeline.id}{timeline.title}") + sum(len(event.text) for event in timeline.events)
        check_size(characters)
    if not sheets:
        raise InputError(faults[0])
    return sheets, faults


def _read_articles(data: bytes, upload: Upload) -> list[Article]:
    options = ArticleOptions(upload.encoding, upload.date_column, upload.text_column, upload.day_first)
    articles = articles_from_bytes(data, upload.name, options)
    if sum(len(one.text) for one in articles) > MOST_BYTES:
        raise InputError(f"{upload.name}: the page takes at most {MOST_BYTES >> 20} MiB of text: use mts timeline")
    return articles


def _drawn(built: NewsTimeline) -> tuple[Sheet, str]:
    timeline = next(as_timelines(built.to_dict(), ReadOptions()))
    return Sheet(timeline.id, timeline.title, timeline.events), as_html(built)


def _view(body: bytes) -> str:
    asked = ViewRequest.model_validate_json(body)
    sheet = edited(asked.sheet, asked.edits)
    return page_of([sheet]) if asked.as_file else live_article(sheet)
