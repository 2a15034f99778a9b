"""English that speaks for its author, or to its reader. A summary is neither of them."""

import re

from .lemmas import readings, verb_form
from .sentences import QUOTATION
from .words import words_of

OWN, OTHERS = "i me my we us our you your".split(), "it its they them their".split()
KIN = "Dad|M[ou]m|Grand[mp]a"  # the author's own
FIRST_PERSON = re.compile(rf"\b(?:[Ww]e|[Oo]ur|us|[Mm]y|me|{KIN})\b")
OWN_VOICE = re.compile(  # but not "My Fair Lady", "Charles I" or "phase I"
    r"\b(?:we|us|our|me|my|your?)\b(?![-.]\w)|(?<!\w )\b(?:We|Our|My|Your?)\b(?! [A-Z]\w+ [A-Z])"
    rf"|(?:^|[.:;,!?–—-] |\b(?!phase |stage |type |class |grade |part )[a-z]+ )(?:I|{KIN})\b(?![-.]\w)"
)
ADDRESS = re.compile(r"(?i)\b(?:your?|please)\b|(?:^|[.:] )do not\b")
OPENING = re.compile(
    r"(?i)(?:^|[.:;] )(?P<command>(?:do not|don['’]t|please) (?-i:[a-z]+)|(?P<verb>\w+) (?:an?|the|all|your)\b)"
)


def is_own_voice(text: str) -> bool:
    return bool(OWN_VOICE.search(QUOTATION.sub("", text)))


def pronouns_for_the_author(text: str) -> list[str]:
    """What a retelling may be tempted to call the author of `text`, in place of a name or a role."""
    words = [*OWN, *(word for word in OTHERS if word not in words_of(text))] if is_own_voice(text) else []
    return [form for word in words for form in (word, word.title())]


def commands(text: str, whole_text: str) -> list[int]:
    """Where each starts. "Fix the lock" is a deed in a changelog, and a command if the timeline addresses a reader."""
    return [
        found.start("command")
        for found in OPENING.finditer(text)
        if not found["verb"] or (_commands(found["verb"].lower(), text) and _addresses_a_reader(whole_text))
    ]


def _addresses_a_reader(text: str) -> bool:
    return len(ADDRESS.findall(QUOTATION.sub("", text))) > 1


def _commands(word: str, text: str) -> bool:
    """ "Cut" and "set" may be in the past, so they need a "you"."""
    return word in readings(word) and (word != verb_form(word, "VBD") or bool(ADDRESS.search(text)))
