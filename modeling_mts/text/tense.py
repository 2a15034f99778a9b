"""Putting an English entry that was written in the present into the past."""

import re
from collections.abc import Callable

from .lemmas import past_of

QUOTATION = re.compile(r'"[^"]*"|“[^”]*”|(?<!\w)[‘\'].*?[’\'](?!\w)')
SMALL_WORD = re.compile(r"(?<![^\s(-])[a-z]+?(?=n['’]t\b|[,;:.)]?(?:\s|$))")
PAST_HELPERS = {"is": "was", "are": "were", "will": "would", "can": "could", "cannot": "could not", "may": "might"}


def in_the_past(text: str, prefers: Callable[[str, str], bool]) -> str:
    """Any word may be a noun, so each changes only if a judge `prefers` the new text to the old. Quotations stay."""
    at = 0
    while word := SMALL_WORD.search(text, at):
        at, past = word.end(), PAST_HELPERS.get(word[0]) or past_of(word[0])
        is_quoted = any(one.start() < at < one.end() for one in QUOTATION.finditer(text))
        if past and not is_quoted and prefers(changed := text[: word.start()] + past + text[at:], text):
            text, at = changed, word.start() + len(past)
    return text
