"""Tests of what stands right beside a verb: a cut may not bring other words of the event into its place."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ...text.lemmas import parts_of_speech, verb_form
from ...text.statements import FORMS_OF_BE, JOINERS, Word, is_adverb
from .claims import Draft, parsed, terms_in
from .deeds import PREPOSITIONS, doers_in
from .words import share_stem

MARKS = frozenset(",;:")
ENDS_A_NOUN = MARKS | PREPOSITIONS | JOINERS | {"of"}
BRACKETS = re.compile(r" \([^()]*\)")
OBJECT_PRONOUNS = frozenset("me us him them".split())


def replaces_a_subject(draft: Draft) -> bool:
    """In "v6: the radar works" and "Time expired. Fees accrue", it is not v6 that works, or the fees that expired."""
    for said, given, at, event in _shared_verbs(draft):
        old, new = doers_in(_until(MARKS, reversed(given[:at]))), doers_in(_until(MARKS | JOINERS, reversed(said)))
        is_kept = any(word.term == term or share_stem(word.term, term) for word in old for term in draft.terms)
        is_plain = old and all(word.term and not word.is_name and not is_adverb(word.text) for word in old)
        is_object = {word.term for word in new} & {word.term for word in _until(MARKS, given[at:])}
        if is_plain and not is_kept and not is_object and terms_in(event) & {word.term for word in new}:
            return True
    return False


def mistakes_a_label(draft: Draft) -> bool:
    """In "Pump: replaced seals", it is not the pump that was replaced."""
    for said, given, at, _ in _shared_verbs(draft):
        objects = {word.term for word in doers_in(_until(PREPOSITIONS | MARKS, given[at + 1 :]))}
        is_passive = said and said[-1].text in FORMS_OF_BE
        if is_passive and at and given[at - 1].text == ":" and objects and not objects & draft.terms:
            return True
    return False


def loses_an_object(draft: Draft) -> bool:
    """ "Turned us down for an offer" is not "turned down an offer". Someone has to stand for "us"."""
    for said, origin in draft.claims:
        source = origin.statement
        if said.deed and said.deed == source.deed and not said.is_passive(said.verb or 0):
            new, old = (_until(PREPOSITIONS | MARKS, one.words[(one.verb or 0) + 1 :]) for one in (said, source))
            stands_in = (
                one.is_name or one.text in OBJECT_PRONOUNS or one.term not in {"", *source.terms} for one in new
            )
            if old and old[0].text in OBJECT_PRONOUNS and not any(stands_in):
                return True
    return False


def hides_a_newcomer(draft: Draft) -> bool:
    """ "It" is something known, so it cannot stand for a new name, or for "the first volume" of what is known."""
    for said, origin in draft.claims:
        source, at = origin.statement, said.verb or 0
        pronoun = _first_it(said.words[: at + 2])
        verb = next((i for i, word in enumerate(source.words) if said.deed in word.terms), None)
        if not (pronoun and verb) or _first_it(source.words):
            continue
        if (pronoun not in said.words[:at] or said.is_passive(at)) and not source.is_passive(verb):
            telling = doers_in(_until(ENDS_A_NOUN, source.words[verb + 1 :]))[:-1]
        else:
            telling = [word for word in doers_in(_until(MARKS, reversed(source.words[:verb])))[:1] if word.is_name]
        if {word.term for word in telling} - draft.known - terms_in(draft.text[: pronoun.start]) - {""}:
            return True
    return False


def _first_it(words: list[Word]) -> Word | None:
    return next((word for word in words if word.text.lower() == "it"), None)


def _shared_verbs(draft: Draft) -> Iterator[tuple[list[Word], list[Word], int, str]]:
    """Of each past verb that its event has once: the words before it, its statement and place there, and the event."""
    for said, (excerpt, _) in draft.claims:
        given = [one.words for one in parsed(BRACKETS.sub("", excerpt.text))]
        for i, verb in enumerate(said.words):
            if verb.term and "VERB" in parts_of_speech(verb.text) and verb.text == verb_form(verb.text, "VBD"):
                found = [(words, at) for words in given for at, word in enumerate(words) if verb.term in word.terms]
                if len(found) == 1:
                    yield said.words[:i], *found[0], excerpt.text


def _until(bounds: frozenset[str], words: Iterable[Word]) -> list[Word]:
    return list(takewhile(lambda word: word.text not in bounds, words))
