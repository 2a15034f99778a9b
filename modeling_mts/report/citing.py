"""How the articles behind a timeline are named to a person."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..news.article import NewsTimeline
from ..timeline.entries import clean
from .labels import language_tag, page_labels

WEB_ADDRESS = re.compile(r"(?i)https?://[^\s/?#]\S*")


class Citation(NamedTuple):
    """`number` counts the articles from 1. `name` is a title, or else a place. `link` is only ever http(s)."""

    number: int
    name: str
    date: str | None
    link: str | None

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.name, self.date, self.link)))


def language_tag_of(timeline: NewsTimeline) -> str:
    return language_tag(" ".join(entry.text for entry in timeline.entries))


def citations_of(timeline: NewsTimeline) -> Mapping[int, Citation]:
    """For each cited article, by its index and in that order."""
    row, citations = page_labels(language_tag_of(timeline))["row"], {}
    for index in sorted({index for entry in timeline.entries for index in entry.articles}):
        article = timeline.articles[index]
        place = re.sub(r"^row (\d+)$", row.format(r"\1"), article.place)
        link = article.url if WEB_ADDRESS.fullmatch(article.url or "") else None
        citations[index] = Citation(index + 1, clean(article.title or place), article.date, link)
    return citations
