"""A timeline from articles: date their sentences, rank the dates, and write an entry for each of the best."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm

from ..errors import InputError
from ..summarize.period import within
from ..text.words import language_of
from ..timeline.events import Event
from .article import Article, NewsTimeline
from .entries import Editor
from .pile import Pile
from .reports import reports_of

if TYPE_CHECKING:
    from .judging import Judge

USUAL_ENTRIES = (10, 30)  # the least and the most, as the pile grows
MOST_ENTRIES, MOST_SENTENCES = 1000, 20
ON_FOCUS = 0.5  # of the best report's share of the focus


@dataclass(frozen=True)
class TimelineOptions:
    """At most so many `entries`, each of at most `entry_sentences`."""

    since: str | int | None = None
    until: str | int | None = None
    entries: int | None = None
    entry_sentences: int = 1
    focus: str | None = None
    title: str | None = None

    def __post_init__(self) -> None:
        for name, most in (("entries", MOST_ENTRIES), ("entry_sentences", MOST_SENTENCES)):
            if (count := getattr(self, name)) is not None and not (isinstance(count, int) and 1 <= count <= most):
                raise InputError(f"{name} must be a whole number from 1 to {most:,}")


def build_timeline(
    articles: Sequence[Article], options: TimelineOptions, judge_for: Callable[[], "Judge | None"] = lambda: None
) -> NewsTimeline:
    """`judge_for` is called only for English articles, and only once they are known to give a timeline."""
    language = language_of(" ".join(one.text[:200] for one in articles[:: len(articles) // 100 + 1]))
    if language is None:
        warnings.warn("the articles seem to be in neither English nor Chinese, so most dates are missed", stacklevel=2)
    reports = reports_of(tqdm(articles, unit=" articles", delay=2, disable=None))
    if not any(one.date for one in reports):
        raise InputError("no sentence could be dated: the articles need a date of publication, or to state dates")
    pile = Pile(reports)
    about = _about(pile, options.focus)
    dates = dates_asked(pile, about, options)
    wanted = options.entries or int(np.clip(1.5 * math.sqrt(len(articles)), *USUAL_ENTRIES))
    editor = Editor(pile, about, judge_for() if language == "en" else None)
    written = (editor.entry(day, options.entry_sentences, not options.entries) for day in editor.ranked(dates, wanted))
    entries = tqdm(islice(filter(None, written), wanted), total=wanted, unit=" entries", delay=2, disable=None)
    timeline = NewsTimeline(options.title, sorted(entries, key=lambda one: one.date), list(articles))
    if not timeline.entries:
        raise InputError("the articles of that period only repeat earlier news")
    return timeline


def dates_asked(pile: Pile, about: np.ndarray, options: TimelineOptions) -> list[str]:
    """A month or a year is a date only if no day of it has news, and the period is not given more exactly."""
    least = ON_FOCUS * about.max()
    dates = sorted(day for day, numbers in pile.on_date.items() if about[numbers].max() >= least)
    spans = {day[:size] for day in dates for size in (4, 7) if size < len(day)}
    dates = [day for day in dates if day not in spans]
    dates = [dates[i] for i in within([Event(day, "", 0) for day in dates], options.since, options.until)]
    exactness = max(len(str(bound or "")) for bound in (options.since, options.until))
    return [day for day in dates if len(day) >= min(exactness, 10)] or dates


def _about(pile: Pile, focus: str | None) -> np.ndarray:
    if not (focus and focus.strip()):
        return np.zeros(len(pile.reports))
    usable = [number for numbers in pile.on_date.values() for number in numbers]
    shares = pile.shares_of(focus) * np.isin(np.arange(len(pile.reports)), usable)
    if not shares.any():
        raise InputError(f"focus: no dated sentence has any of the words of {focus!r}")
    return shares / shares.max()
