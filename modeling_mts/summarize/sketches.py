"""Excerpts as a planner's cues describe them."""

from collections.abc import Sequence

from ..mts.cues import Sketch, reading_of
from ..mts.planner import Reading
from ..text.stated_dates import stated_dates
from ..text.stems import content_stems
from ..text.words import bulk_of
from .excerpts import Excerpt


def reading_for(title: str, excerpts: Sequence[Excerpt]) -> Reading:
    sketches = [Sketch(one.event, one.stems, bulk_of(one.text), bool(one.date), time_of(one)) for one in excerpts]
    return reading_of(content_stems(title), sketches)


def time_of(excerpt: Excerpt) -> float:
    """Roughly, in days, from a date in words; 0 if it has none."""
    dates = stated_dates(excerpt.date or excerpt.text)
    day = next((365 * one.year + 30.4 * (one.month or 1) + (one.day or 1) for one in dates if one.year), 0)
    return day + next((one.clock[0] / 24 + one.clock[1] / 1440 for one in dates if one.clock and day), 0)
