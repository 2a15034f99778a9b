"""Dated bullets in Markdown, in which no text of the user's becomes markup."""

import re
from collections.abc import Sequence

from ..summarize.sentence import Sentence
from ..timeline.events import Event

# An underscore inside a word, a lone dollar and a bare ampersand mean nothing, and read better unescaped.
INLINE_MARKUP = re.compile(r"[\\`*\[\]<>~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|\$(?=.*\$)|#(?=#*$)")
BLOCK_MARKUP = re.compile(r"^(?=[#+-])|^\d+(?=[.)](?: |$))")


def bullets(heading: str | None, sentences: Sequence[Sentence], events: Sequence[Event]) -> str:
    lines = [f"## {escaped(heading)}", ""] if heading else []
    for sentence in sentences:
        dates = span_of([events[number] for number in sentence.told])
        lines.append(f"- **{dates}**: {escaped(sentence.body)}" if dates else f"- {escaped(sentence.text)}")
    return "".join(f"{line}\n" for line in lines)


def span_of(events: Sequence[Event]) -> str:
    """From the first date to the last, with a shared day said once. Empty if there are no dates."""
    dates = [event.date for event in events if event.date] or [""]
    first, last = dates[0], dates[-1]
    if first != last:
        first += " – " + last.removeprefix(first.partition("T")[0] + "T")
    return first.replace("T", " ")


def escaped(text: str) -> str:
    inline = INLINE_MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return BLOCK_MARKUP.sub(r"\g<0>\\", inline)
