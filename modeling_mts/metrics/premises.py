"""What a judge of entailment reads. The wording is part of the measure: changing it changes the scores."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from mts_tokenization.date_phrases import ISO_DATE

from ..text.months import MONTHS
from ..text.words import HAN
from ..timeline.events import Event

WRITTEN_DATE = re.compile(rf"(?<!\d){ISO_DATE.pattern}(?!\d)")
SPACED_WORD = re.compile(rf"\s*(?:[{HAN}]|[^\s{HAN}]{{1,40}})")
ENDINGS = tuple('.!?"。！？”')
FEWEST_WORDS = 8  # a shorter part could support nothing


def premise_of(title: str | None, events: Sequence[Event], chinese: bool) -> str:
    statements = [(f"关于{title}。" if chinese else f"This is about {title}.")] if title else []
    for event in events:
        text = event.text if event.text.endswith(ENDINGS) else event.text + ("。" if chinese else ".")
        if event.date and event.date not in text:
            text = f"{event.date}：{text}" if chinese else f"On {event.date}: {text}"
        statements.append(text)
    return with_dates_spelled(" ".join(statements), chinese)


def premise_in_parts(
    title: str | None, events: Sequence[Event], chinese: bool, fits: Callable[[str], bool]
) -> list[str]:
    """Parts that overlap by half, each with the title and its dates. There are none if even short ones do not fit."""
    words = [(event, word) for event in events for word in SPACED_WORD.findall(event.text)]

    def part(start: int, size: int) -> str:
        runs = groupby(words[start : start + size], lambda pair: pair[0])
        cut = [replace(event, text="".join(word for _, word in run).strip()) for event, run in runs]
        return premise_of(title, cut, chinese)

    size = len(words)
    while (size := size * 3 // 4) >= FEWEST_WORDS:
        starts = [*range(0, len(words) - size, size // 2), len(words) - size]
        if all(fits(part(start, size)) for start in starts):
            return [part(start, size) for start in starts]
    return []


def with_dates_spelled(text: str, chinese: bool) -> str:
    """A judge does not know that 2021-03-04 is 4 March 2021, so it reads neither side with an ISO date."""

    def in_words(found: re.Match[str]) -> str:
        year, month, day, clock, zone = found.groups("")
        if not month:
            return year
        time = clock + (zone and " UTC" + zone.removesuffix("Z").removesuffix("+00:00"))
        if chinese:
            return f"{year}年{int(month)}月{day and f'{int(day)}日'}{time}"
        return f"{time and f'{time}, '}{day and f'{int(day)} '}{MONTHS[int(month) - 1]} {year}"

    return WRITTEN_DATE.sub(in_words, text)
