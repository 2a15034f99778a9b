"""From chosen candidates to finished sentences. The only words added are the event's date and the title."""

import re
from collections.abc import Callable, Sequence

from ...text.words import FUNCTION_WORDS, YEAR, content_words, words_of
from ..sentence import Sentence
from .candidates import Candidate
from .dating import dated, dates_to_say
from .subjects import TITLE_TOPIC, Subjects

SUBJECT_LEFT_OPEN = re.compile(r"(?:^|, |\d )(?:[Ii]t|[Tt]hey|[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Tt]he [a-z]+)\b")


def write_sentences(
    chosen: Sequence[Candidate],
    subjects: Subjects,
    language: str | None,
    is_common: Callable[[str], bool],
    spare_words: float,
) -> list[Sentence]:
    """The title is used only within `spare_words`."""
    sentences: list[Sentence] = []
    named, dates = False, list(dates_to_say([(form.source.event, form.source.date) for form in chosen]))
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
        sentences.append(
            Sentence(
                dated(dates[i], body, "zh" if source.is_chinese else language, is_common), [source.event], body, spans
            )
        )
    return sentences


def _with_name(form: Candidate, name: str) -> str:
    start, end = form.source.subject.span or (0, 0)
    text = form.source.text
    return "".join(text[a:start] + name + text[end:b] if a <= start and end <= b else text[a:b] for a, b in form.spans)


def _needs_label(chosen: Sequence[Candidate], name: str) -> bool:
    """Would a reader never be told what the summary is about, or meet "the club" or "it" before that?"""
    first, wanted = chosen[0], words_of(name)
    if not content_words(name) or YEAR.search(name):
        return False
    said = [f" {' '.join(word.text for word in form.words)} " for form in chosen]
    size = min(len(wanted), 9 if first.source.is_chinese else 5)  # any more, said twice, would be a repeat
    runs = [f" {' '.join(wanted[i : i + size])} " for i in range(len(wanted) - size + 1)]
    holds = [any(run in text for run in runs) for text in said]
    if holds[0] or (size < len(wanted) and any(holds)):
        return False
    will_be_named = any(holds) or any(form.source.subject.span for form in chosen)
    return not will_be_named or first.source.is_chinese or SUBJECT_LEFT_OPEN.search(first.text[:60]) is not None


def _finished(text: str, form: Candidate) -> str:
    text = re.sub(r"^[-–—•*]{1,2} ", "", text.strip()).rstrip(",;:，；：、") or text
    text = re.sub(r"(?<=[.!?]['\"’”])\.$", "", text)
    text = re.sub(r",([\"”])$", r".\1", text)
    first = text.split(" ", 1)[0]
    if first.isalpha() and first.islower() and (form.spans[0][0] > 0 or first in FUNCTION_WORDS):
        text = text[0].upper() + text[1:]
    if re.search(r"[.!?。！？…][\"”’')」』）]*$", text):
        return text
    return text + ("。" if form.source.is_chinese else ".")
