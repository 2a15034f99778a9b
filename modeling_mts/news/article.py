"""Articles, and the timeline that is built from them."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Article:
    """`date` is the day of publication in ISO form. Each line of `text` is a paragraph.

    `place` says where it was read: "row 3", or a file's name.
    """

    date: str | None
    text: str
    place: str = ""
    title: str | None = None
    url: str | None = None


class Source(NamedTuple):
    """A sentence of the article with this number, counted from 0."""

    article: int
    text: str


@dataclass(frozen=True)
class Entry:
    """What happened on a `date`. The first `sources` are the ones that `text` quotes, and the rest report the same."""

    date: str
    text: str
    sources: list[Source]

    @property
    def articles(self) -> list[int]:
        return sorted({one.article for one in self.sources})


@dataclass(frozen=True)
class NewsTimeline:
    title: str | None
    entries: list[Entry]
    articles: list[Article]

    def to_dict(self) -> dict[str, object]:
        events = [{"date": one.date, "text": one.text, "sources": one.articles} for one in self.entries]
        return {"title": self.title, "events": events}
