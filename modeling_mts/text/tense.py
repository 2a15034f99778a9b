"""Putting an English entry that was written in the present into the past."""

import re
from collections.abc import Callable
from itertools import pairwise

from .lemmas import is_singular_noun, lemma, past_of
from .sentences import is_quoted
from .statements import FORMS_OF_BE, is_adverb
from .verbs import AUXILIARIES

SMALL_WORD = re.compile(r"(?<![^\s(-])[a-z]+?(?=n['’]t\b|[,;:.)]?(?:\s|$))")
PAST_HELPERS = {"is": "was", "are": "were", "will": "would", "can": "could", "cannot": "could not", "may": "might"}
BEFORE_INFINITIVE = frozenset("to will would can cannot could may might must should do does did".split())
BEFORE_NO_TENSE = BEFORE_INFINITIVE | AUXILIARIES | FORMS_OF_BE | {"having"}


def in_the_past(text: str, prefers: Callable[[str, str], bool]) -> str:
    """Any word may be a noun, so each changes only if a judge `prefers` the new text to the old. Quotations stay."""
    at, is_plural, verb_end = 0, False, -2
    while word := SMALL_WORD.search(text, at):
        at, past = word.end(), PAST_HELPERS.get(word[0]) or past_of(word[0])
        may_change = not is_quoted(text, at) and _may_have_a_tense(word[0], text[: word.start()], is_plural)
        may_change &= word.start() != verb_end + 1 and not _is_subject_of_note(word[0], text[: word.start()], text[at:])
        if past and may_change and prefers(changed := text[: word.start()] + past + text[at:], text):
            text, at, is_plural = changed, word.start() + len(past), _is_bare(word[0])
            verb_end = at
    return text


def _may_have_a_tense(word: str, before: str, is_plural: bool) -> bool:
    """Not in "to pay" or "was run"; nor in "to mend it and pay", unless the last verb showed a plural subject."""
    said = [re.sub("n['’]t$", "", one) for one in before.lower().split()]
    *earlier, last = "", *(one for one in said if one != "yet" and not is_adverb(one))
    if not _is_bare(word):
        return True
    is_joined = last in ("and", "or") or last.endswith(",")
    has_infinitive = any(
        one in BEFORE_INFINITIVE and past_of(verb.rstrip(",")) for one, verb in pairwise([*earlier, last])
    )
    return last not in BEFORE_NO_TENSE and (is_plural or not (is_joined and has_infinitive))


def _is_subject_of_note(word: str, before: str, after: str) -> bool:
    """As in "Fraud count dismissed": as a verb, it would need a plural before it."""
    is_singular = is_singular_noun("".join(before.lower().split()[-1:]))
    return _is_bare(word) and is_singular and bool(re.match(r" [a-z]+ed(?:[,;.]|$)", after))


def _is_bare(verb: str) -> bool:
    return verb not in PAST_HELPERS and (not verb.endswith("s") or verb == lemma(verb))
