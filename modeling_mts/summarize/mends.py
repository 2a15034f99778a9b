"""Small slips of a draft that have one right answer, and so are mended before the check."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..text.words import NAME
from .brief import Brief
from .check.claims import parsed
from .check.pronouns import guesses_a_gender
from .dating import with_new_year
from .naming import without_guessed_names

A_FOR_AN = re.compile(r"(^A|\ba) (?=(?!One|Eu)[AEIO][a-z]{2}|[£$€]?(?:8|1[18](?!\d)))")


def mended(text: str, brief: Brief, whole_text: str) -> str:
    for one in brief.told:
        text = with_new_year(text, " ".join(brief.written), one.date or one.text)
    text = without_guessed_gender(without_guessed_names(text, whole_text), whole_text, brief.written)
    return A_FOR_AN.sub(r"\1n ", without_repeated_subject(text))


def without_guessed_gender(text: str, given: str, written: Sequence[str]) -> str:
    """Where nothing `given` says "she", as in a CV, that word gives way to the name that a reader would take it for."""
    guess = re.search(r"\b(?:[Hh]e|[Ss]he)\b", text)
    if not guess or not guesses_a_gender(guess[0], given):
        return text
    before = " ".join([*written, text[: guess.start()]])
    for statement in reversed(parsed(before)):
        subject = [word for word in statement.words[: statement.verb or 0] if word.term]
        name = NAME.match(before, subject[0].start) if subject and subject[0].is_name else None
        if name and (surname := name[0].split()[-1]).istitle():
            return text[: guess.start()] + surname + text[guess.end() :]
    return text


def without_repeated_subject(text: str) -> str:
    """ "Kestrel sent a bill, and Kestrel cancelled it" needs the name only once."""
    for first, second in pairwise(parsed(text)):
        if first.verb and second.verb and second.joiner == "and":
            old = text[first.words[0].start : first.words[first.verb].start].rpartition(", ")[2]
            new = re.search(r"and (.*)", text[second.words[0].start : (end := second.words[second.verb].start)])
            if new and new[1].lower() == old.lower() and NAME.search(new[1]):
                return text[: end - len(old)] + text[end:]
    return text
