"""From chosen candidates to finished sentences. The only words added are the event's date and the title."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..text.verbs import BEFORE_NOUN, is_finite
from ..text.words import FUNCTION_WORDS, YEAR, content_words
from .candidates import Candidate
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
    police prosecutors several many both all some no one two three four five six seven eight nine ten
    dozens hundreds thousands""".split()
)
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
    named = False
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
        date = _date_to_say(
            source.date, before.date if before else "", before is not None and before.event == source.event
        )
        spans = [(source.offset + start, source.offset + end) for start, end in form.spans]
        sentences.append(Sentence(_dated(date, body, source.is_chinese, is_common), [source.event], body, spans))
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
    return first.source.is_chinese or SUBJECT_LEFT_OPEN.search(first.text[:60]) is not None


def _finished(text: str, form: Candidate) -> str:
    text = re.sub(r"^[-–—•*] ", "", text.strip()).rstrip(",;:，；：、") or text
    first = text.split(" ", 1)[0]
    if first.isalpha() and first.islower() and (form.spans[0][0] > 0 or first in FUNCTION_WORDS):
        text = text[0].upper() + text[1:]
    if re.search(r"[.!?。！？…][\"”’')」』）]*$", text):
        return text
    return text + ("。" if form.source.is_chinese else ".")


def _date_to_say(date: str, last: str, same_event: bool) -> str:
    """Say a day once: a later time on it is "At 09:12"."""
    day, clock = re.fullmatch(r"(.*?)(?: at |(?<=日)(?=\d)|$)(.*)", date).groups()  # type: ignore[union-attr]
    if same_event:
        return ""
    if clock and last.startswith(day):
        return clock if day.endswith("日") else f"At {clock}"
    return date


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
    is_ordinary = (first.lower() in FUNCTION_WORDS and first not in ("I", "Will")) or is_verb or is_noun
    return f"{date}, {body[0].lower() + body[1:] if is_ordinary and first.istitle() else body}"
