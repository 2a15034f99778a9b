"""Gathering articles within the limits, and turning their dates as written into days."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...errors import InputError
from ...timeline.dates.labels import cell_date
from ...timeline.dates.parser import USUAL_FIRST_YEAR, DateParser, as_iso
from ...timeline.dates.stamps import Stamp
from ...timeline.dating import unreadable
from ...timeline.limits import MAX_ROWS, check_count
from ...timeline.options import ReadOptions
from ..article import Article
from .options import MAX_ARTICLES, MAX_CHARACTERS, ArticleOptions

NO_DATE = re.compile(r"(?i)\W*|#?n/?a|n\.d\.|null|none|unknown|undated|\\N|未知|不详|无")
MOST_NAMED = 3


def collect(found: Iterable[Article], options: ArticleOptions) -> list[Article]:
    articles, size = [], 0
    for one in found:
        articles.append(replace(one, date=None) if NO_DATE.fullmatch(one.date or "") else one)
        check_count(len(articles), MAX_ARTICLES, "articles")
        check_count(size := size + len(one.text), MAX_CHARACTERS, "characters")
    if not any(one.text for one in articles):
        raise InputError("no article has any text" if articles else "there are no articles")
    # A Unix time from before September 2001 has nine digits.
    stamps = [cell_date(re.sub(r"^(?=\d{9}$)", "0", one.date)) if one.date else None for one in articles]
    parser = DateParser(ReadOptions(day_first=options.day_first, first_year=USUAL_FIRST_YEAR))
    parser.learn(list(filter(None, stamps)))
    days = [_day(one, stamp, parser) for one, stamp in zip(articles, stamps, strict=True)]
    vague = [one.place for one, day in zip(articles, days, strict=True) if one.date and not day]
    warn_of("an article whose date lacks its day or its year is taken as undated", vague)
    warn_of("an article with no text keeps its number", [one.place for one in articles if not one.text])
    return [replace(one, date=day) for one, day in zip(articles, days, strict=True)]


def _day(article: Article, stamp: Stamp | None, parser: DateParser) -> str | None:
    if article.date and not stamp:
        raise InputError(f"{article.place}: {unreadable(article.date)}")
    if not (stamp and stamp.year is not None and stamp.day is not None):
        return None
    try:
        return as_iso(replace(parser.settle(stamp), clock=None))
    except InputError as error:
        raise InputError(f"{article.place}: {error}") from error
    except ValueError as error:
        order = f" with the {parser.first_part} first" * stamp.is_unordered
        raise InputError(f"{article.place}: {stamp.written!r} is not a real date{order}") from error


def held(lines: Iterable[str]) -> list[str]:
    """Hold a file that cannot be streamed."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        check_count(len(kept), MAX_ROWS, "lines")
        check_count(size := size + len(line), MAX_CHARACTERS, "characters")
    return kept


def warn_of(what: str, places: Sequence[str]) -> None:
    if places:
        more = f" and {len(places) - MOST_NAMED:,} more" * (len(places) > MOST_NAMED)
        warnings.warn(f"{what} ({', '.join(places[:MOST_NAMED])}{more})", stacklevel=2)
