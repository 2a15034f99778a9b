"""From chosen candidates to finished sentences. The only words added are the event's date and the title."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..text.verbs import BEFORE_NOUN, is_finite
from ..text.words import FUNCTION_WORDS, YEAR, content_words
from .candidates import Candidate, SourceSentence
from .cuts import Span
from .subjects import TITLE_TOPIC, Subjects

OPENS_WITH_TIME = re.compile(
    r"(?:In|On|At|By|From|Since|During|Between|After|Before|As of|Around|Later|Earlier)\b"
    r"|(?:INFO|WARN\w*|ERROR|DEBUG|FATAL|CRITICAL)\b|[\d(\[]"
)
# Ordinary words that open logs and news, and that a vocabulary learned from Wikipedia may lack.
USUAL_OPENERS = frozenset(
    """error errors alert alerts deploy deployment latency database disk rollback restart traffic customers
    users engineers monitoring incident outage backup payments login requests officials protesters protests troops
    police prosecutors many both all some no one two three four five six seven eight nine ten""".split()
)
AMOUNTS = ("Several", "Dozens", "Hundreds", "Thousands", "Tens", "Millions")
SUBJECT_LEFT_OPEN = re.compile(r"(?:^|, |\d )(?:[Ii]t|[Tt]hey|[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Tt]he [a-z]+)\b")


class Sentence(NamedTuple):
    """`body` is `text` without the date put before it. `spans` are the characters of the event that it quotes."""

    text: str
    events: list[int]
    body: str
    spans: list[Span]


def write_sentences(
    chosen: Sequence[Candidate], subjects: Subjects, is_common: Callable[[str], bool], spare_words: float
) -> list[Sentence]:
    """`is_common` says if a capitalised first word is an ordinary word. The title is used only within `spare_words`."""
    sentences: list[Sentence] = []
    named, dates = False, list(_dates_to_say([form.source for form in chosen]))
    for i, form in enumerate(chosen):
        source, before = form.source, chosen[i - 1].source if i else None
        name_words = len(subjects.name) + 1 if source.is_chinese else len(subjects.name.split())
        text, lost_thread = form.text, before is not None and before.subject.topic != TITLE_TOPIC
        if source.subject.span and name_words <= spare_words and (not named or lost_thread):
            text = _with_name(form, subjects.parts[-1] if named else subjects.name)
            spare_words -= name_words - 1
        elif not i and not source.date and name_words <= spare_words and _needs_label(chosen, subjects.name):
            text = subjects.name + ("：" if source.is_chinese else ": ") + _finished(text, form)
            spare_words -= name_words
        named = named or subjects.name in text
        body = _finished(text, form)
        spans = [(source.offset + start, source.offset + end) for start, end in form.spans]
        sentences.append(Sentence(_dated(dates[i], body, source.is_chinese, is_common), [source.event], body, spans))
    return sentences


def _with_name(form: Candidate, name: str) -> str:
    start, end = form.source.subject.span or (0, 0)
    text = form.source.text
    return "".join(text[a:start] + name + text[end:b] if a <= start and end <= b else text[a:b] for a, b in form.spans)


def _needs_label(chosen: Sequence[Candidate], name: str) -> bool:
    """Would a reader meet "the club" or "it" without having been told what the summary is about?"""
    first, wanted = chosen[0], content_words(name)
    if not wanted or YEAR.search(name) or len(wanted & first.content) * 3 >= 2 * len(wanted):
        return False
    if (
        first.source.is_chinese
        and len(name) > 8
        and any(name[i : i + 9] in form.text for form in chosen for i in range(len(name) - 8))
    ):
        return False  # so long a name, said twice, is a repeat
    return first.source.is_chinese or SUBJECT_LEFT_OPEN.search(first.text[:60]) is not None


def _finished(text: str, form: Candidate) -> str:
    text = re.sub(r"^[-–—•*] ", "", text.strip()).rstrip(",;:，；：、") or text
    text = re.sub(r"(?<=[.!?]['\"’”])\.$", "", text)
    text = re.sub(r",([\"”])$", r".\1", text)
    first = text.split(" ", 1)[0]
    if first.isalpha() and first.islower() and (form.spans[0][0] > 0 or first in FUNCTION_WORDS):
        text = text[0].upper() + text[1:]
    if re.search(r"[.!?。！？…][\"”’')」』）]*$", text):
        return text
    return text + ("。" if form.source.is_chinese else ".")


def _dates_to_say(sources: Sequence[SourceSentence]) -> Iterator[str]:
    """Say as much of a date as tells it from the others: "In 1987" across years, and "At 09:12" within a day."""
    years = Counter(year for date in {one.date for one in sources} for year in YEAR.findall(date))
    for before, source in zip([None, *sources], sources, strict=False):
        day, clock = re.fullmatch(r"(.*?)(?: at |(?<=日)(?=\d)|$)(.*)", source.date).groups()  # type: ignore[union-attr]
        year = re.match(r"[OI]n (\d{4})-", day)
        if before and before.event == source.event:
            yield ""
        elif clock and before and before.date.startswith(day):
            yield clock if day.endswith("日") else f"At {clock}"
        elif year and not clock and years[year[1]] == 1 and len(years) > 1:
            yield f"In {year[1]}"
        else:
            yield source.date


def _dated(date: str, body: str, chinese: bool, is_common: Callable[[str], bool]) -> str:
    if not date:
        return body
    if chinese:
        return f"{date}，{body}"
    if OPENS_WITH_TIME.match(body) and not re.match("After|Before|During", body):
        return f"{date}: {body}"
    first, second = [*re.findall(r"(?!of )\b[^\s,]+", body[:80]), "", ""][:2]
    is_verb = is_finite(first.lower()) and second in BEFORE_NOUN - {"of"}  # "Moved to Leith", but not "Ahmed quit"
    is_noun = not second[:1].isupper() and (first.lower() in USUAL_OPENERS or is_common(first))
    is_ordinary = (
        (first.lower() in FUNCTION_WORDS and first not in ("I", "Will")) or is_verb or is_noun or first in AMOUNTS
    )
    return f"{date}, {body[0].lower() + body[1:] if is_ordinary and first.istitle() else body}"
