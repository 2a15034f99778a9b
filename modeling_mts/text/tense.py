"""Putting an English entry that was written in the present into the past."""

import re
from itertools import pairwise

from .lemmas import lemma, parts_of_speech, verb_form
from .statements import Statement, statements_of
from .verbs import BEFORE_NOUN, PRESENT, is_participle

PAST_HELPERS = {"is": "was", "are": "were", "has": "had", "have": "had", "do": "did", "does": "did"}
QUOTATION = re.compile(r'"[^"]*"|“[^”]*”|(?<!\w)[‘\'].*?[’\'](?!\w)')
LEFT_ALONE = re.compile(
    r"(?i)n['’]t\b|['’](?:m|re|ve|ll)\b|\b(?:it|s?he|that)['’]s\b|\b(?:am|will|can|cannot|may|must)\b"
    r"|\bdo(?:es)?\b(?! not)"
)
DETERMINERS = frozenset("a an the his her its their".split())
NO_VERB_AFTER = BEFORE_NOUN | frozenset("to would could might should not s".split())


def in_the_past(text: str) -> str:
    """The text stays as it is unless each statement's verb is known for sure. A quotation never changes."""
    quoted = [found.span() for found in QUOTATION.finditer(text)]
    changes = [_changes_in(one) for one in statements_of(text)]
    if None in changes or LEFT_ALONE.search(QUOTATION.sub("", text)):
        return text
    for start, old, new in sorted((change for own in changes for change in own or ()), reverse=True):
        if not any(begin < start < end for begin, end in quoted):
            text = text[:start] + new + text[start + len(old) :]
    return text


def _changes_in(statement: Statement) -> list[tuple[int, str, str]] | None:
    texts, verb = [word.text for word in statement.words], statement.verb
    if verb is None or (statement.joiner == "," and is_participle(texts[1])):
        return []
    changes: list[tuple[int, str, str]] = []
    is_past = False
    for i, (before, text) in enumerate(pairwise(["the", *texts])):
        is_past |= text in ("was", "were", "had", "would", "could") or (i == verb and text == verb_form(text, "VBD"))
        if text.islower() and before.lower() not in NO_VERB_AFTER:
            is_main = i == verb and not (is_past or changes) and _is_surely_a_verb(before.lower(), *texts[i : i + 2])
            is_main |= i < verb and not changes and _takes_an_object(before.lower(), text, texts[i + 1])
            if is_main or text in PAST_HELPERS or (text in PRESENT and (changes or not is_past)):
                changes.append((statement.words[i].start, text, PAST_HELPERS.get(text) or verb_form(text, "VBD")))
    return changes if changes or is_past else None


def _takes_an_object(before: str, word: str, after: str) -> bool:
    """A verb in the present, as in "aides tell the police", though a later one of its statement is in the past."""
    agrees = word == (lemma(word) if lemma(before) + "s" == before else verb_form(word, "VBZ"))
    return after in DETERMINERS and "VERB" in parts_of_speech(word) and agrees


def _is_surely_a_verb(before: str, word: str, after: str = "") -> bool:
    is_plural = before in ("i", "we", "they") or (lemma(before) + "s" == before and "NOUN" in parts_of_speech(before))
    return (is_plural and word == lemma(word)) or after in DETERMINERS or parts_of_speech(word) == {"VERB"}
