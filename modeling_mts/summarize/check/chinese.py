"""Tests of a Chinese sentence, by its figures and characters. They have the names of their English counterparts."""

import re

from ...text.qualifiers import HEDGE, NEGATION, REVERSAL
from ...text.words import FUNCTION_WORDS, words_of
from .claims import Draft

FIGURE_OR_NAME = re.compile(r"\d+(?:\.\d+)?|[A-Za-z]+")
CLAUSE = re.compile(r"[^，。；！？,;]+")
MOST_NEW_CHARACTERS = 4
RETOLD = 0.6  # of a clause's characters


def invents_a_name_or_figure(draft: Draft) -> bool:
    return bool(set(FIGURE_OR_NAME.findall(draft.text)) - set(FIGURE_OR_NAME.findall(_given(draft))))


def adds_words(draft: Draft) -> bool:
    return len(_characters(draft.text) - _characters(_given(draft))) > MOST_NEW_CHARACTERS


def loses_a_negation(draft: Draft) -> bool:
    return _loses(NEGATION, draft) or any(found not in _given(draft) for found in NEGATION.findall(draft.text))


def loses_a_doubt(draft: Draft) -> bool:
    return _loses(HEDGE, draft)


def loses_a_correction(draft: Draft) -> bool:
    return any(REVERSAL.search(one.text) for one in draft.brief.told) and not REVERSAL.search(draft.text)


def _given(draft: Draft) -> str:
    return " ".join([draft.brief.title, *draft.brief.written, *(f"{one.date} {one.text}" for one in draft.sources)])


def _characters(text: str) -> set[str]:
    return set(words_of(text)) - FUNCTION_WORDS


def _loses(qualifier: re.Pattern[str], draft: Draft) -> bool:
    clauses = (clause for one in draft.brief.told for clause in CLAUSE.findall(one.text) if qualifier.search(clause))
    rests = (_characters(qualifier.sub("", clause)) for clause in clauses)
    is_retold = any(len(rest & _characters(draft.text)) > RETOLD * len(rest) for rest in rests)
    return is_retold and not qualifier.search(draft.text)


TESTS = (invents_a_name_or_figure, adds_words, loses_a_negation, loses_a_doubt, loses_a_correction)
