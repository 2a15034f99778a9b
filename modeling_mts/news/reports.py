"""Articles as dated sentences, without what is no part of their story."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ..text.qualifiers import REVERSAL, limits_the_one_before
from ..text.sentences import join_sentences, split_sentences
from ..text.tidy import tidy
from ..text.words import words_of
from .article import Article
from .furniture import is_caption, is_prose, without_opening
from .when import Mention, mentions_in

LEAD = 6  # an article's first sentences tell the news of its day
REPEATED = 3  # days, on which a sentence must have been printed to be furniture
LEANS = re.compile(
    r"(?:He|She|It|They|His|Her|Its|Their|Th(?:at|is|ese|ose)|Such|Both|But|And|Also|However|Meanwhile|Still|Yet|So)\b"
    r"(?! (?:morning|afternoon|evening|week|month|year))|[他她它该該这這此但]"
)


class Report(NamedTuple):
    """A sentence, at its `place` in an article, with all the dates that it speaks of."""

    article: int
    place: int
    text: str
    published: str | None
    mentions: list[Mention]

    @property
    def own(self) -> Mention | None:
        """The mention that dates what the sentence tells. A date still to come is only part of an announcement."""
        past = (one for one in self.mentions if not self.published or one.date <= self.published)
        return next((one for one in past if not one.is_in_passing), None)

    @property
    def date(self) -> str | None:
        """Of what it tells. Past an article's lead, a sentence that does not say when may be any background."""
        return self.own.date or None if self.own else self.published if self.place < LEAD else None


def reports_of(articles: Iterable[Article]) -> list[Report]:
    """Each article's lead, and its later sentences that speak of a date."""
    reports = [report for number, one in enumerate(articles) for report in _reports(number, one)]
    return _with_years(_without_repeats(reports))


def _reports(number: int, article: Article) -> Iterator[Report]:
    published, year = date.fromisoformat(article.date) if article.date else None, None
    for place, text in enumerate(filter(is_prose, _sentences(article.text))):
        mentions = mentions_in(text, published, year)
        year = next((int((one.rival or one.date)[:4]) for one in reversed(mentions) if one.date), year)
        if (mentions and not is_caption(text, mentions[-1])) or (not mentions and published and place < LEAD):
            yield Report(number, place, text, article.date, mentions)


def _sentences(text: str) -> list[str]:
    """One that takes back the one before ("She denies it.") stays with it."""
    sentences: list[str] = []
    for one in (one for line in text.splitlines() for one in split_sentences(tidy(line.strip()))):
        if sentences and LEANS.match(one) and (REVERSAL.search(one) or limits_the_one_before(one)):
            sentences[-1] = join_sentences([sentences[-1], one])
        else:
            sentences.append(without_opening(one))
    return sentences


def _with_years(reports: Sequence[Report]) -> list[Report]:
    """After "in 2005", "on 13 June" is in that year, unless more of the pile has the last 13 June."""
    sure = Counter(one.date for report in reports for one in report.mentions if not one.rival)
    sure.update(one.published for one in reports if not one.place and one.published)

    def settled(one: Mention) -> Mention:
        return one._replace(date=one.rival) if one.rival and sure[one.rival] >= sure[one.date] else one

    return [report._replace(mentions=list(map(settled, report.mentions))) for report in reports]


def _without_repeats(reports: Sequence[Report]) -> list[Report]:
    """A sentence that is printed day after day is furniture, unless it states a date: then it is background."""
    keys = [" ".join(words_of(one.text)) for one in reports]
    days = Counter(key for key, _ in {(key, one.published) for key, one in zip(keys, reports, strict=True)})
    return [
        one
        for key, one in zip(keys, reports, strict=True)
        if days[key] < REPEATED or any(len(date.date) > 4 and not date.is_relative for date in one.mentions)
    ]
