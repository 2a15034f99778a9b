"""`mts timeline`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields
from typing import TYPE_CHECKING

from ..news.article import Article
from ..news.build import TimelineOptions, build_timeline
from ..news.reading import ArticleOptions, read_articles
from ..report import news
from ..timeline.entries import clean
from ..timeline.files import errors_named, name_of
from .files import write_output

if TYPE_CHECKING:
    from ..news.judging import Judge


def run(arguments: Namespace) -> None:
    given = vars(arguments).copy()
    given["title"] = clean(arguments.title or "") or None
    reading = ArticleOptions(**{field.name: given[field.name] for field in fields(ArticleOptions)})
    options = TimelineOptions(**{field.name: given[field.name] for field in fields(TimelineOptions)})
    write_output(_render(read_articles(arguments.file, reading), options, arguments), arguments)


def _render(articles: list[Article], options: TimelineOptions, arguments: Namespace) -> Iterator[str]:
    """A generator, so that a bad --output is refused before the work is done."""
    with errors_named(name_of(arguments.file)):
        timeline = build_timeline(articles, options, lambda: None if arguments.fast else _judge(arguments))
    yield getattr(news, f"as_{arguments.format}")(timeline)


def _judge(arguments: Namespace) -> "Judge | None":
    from ..news.judging import shipped_judge
    from .models import device_of, hide_loading_bars

    hide_loading_bars()
    return shipped_judge(device_of(arguments))
