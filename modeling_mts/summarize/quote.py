"""An excerpt as a sentence of its own words. Only its date, and the title as a label, are added."""

import re
from collections.abc import Sequence

from ..text.lemmas import content_lemmas, parts_of_speech
from ..text.words import FUNCTION_WORDS
from .dating import day_reached, without_known
from .embedded.dating import dated
from .excerpts import Excerpt
from .sentence import Sentence


def quoted(excerpt: Excerpt, title: str, written: Sequence[str], excerpts: Sequence[Excerpt]) -> Sentence:
    """`written` is the summary so far, and `excerpts` is the whole timeline."""
    body = _finished(excerpt.text)

    def is_common(word: str) -> bool:
        as_name = re.compile(rf"[a-z,] {re.escape(word)}\b")
        is_name = word in title.split()[1:] or any(as_name.search(one.text) for one in excerpts)
        return not is_name and bool(parts_of_speech(word))

    text = dated(without_known(excerpt.date, day_reached(" ".join(written))), body, "en", is_common)
    topic = content_lemmas(title)
    if not written and 2 * len(topic & excerpt.lemmas) < len(topic):
        text = f"{title}: {text}"
    return Sentence(text, [excerpt.event], body, [(excerpt.offset, excerpt.offset + len(excerpt.text))])


def _finished(text: str) -> str:
    text = text.rstrip(",;:") or text
    first = text.split()[0]
    if first in FUNCTION_WORDS or (first.islower() and parts_of_speech(first)):
        text = text[0].upper() + text[1:]
    return text if re.search(r"[.!?…。！？][\"”’')]*$", text) else f"{text}."
