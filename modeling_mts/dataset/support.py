"""Cutting an introduction down to what the events support, so that training on it does not teach invention."""

import re
from collections.abc import Sequence

from ..text.qualifiers import NEGATION
from ..text.sentences import is_balanced
from ..text.words import FUNCTION_WORDS, HAN, content_words, words_of

SUMMARY_SENTENCES = 5
SUPPORTED_WORDS, SUPPORTED_PAIRS = 0.6, 0.5
MIDDLE_NAMES = re.compile(r"^([A-Z]\w+)((?: \"?[A-Z][\w.]*\"?)+)( [A-Z]\w+)")
ORIGIN = re.compile(r"\b(is|was) an? ((?:former |retired )?)([A-Z][\w-]+(?: [A-Z][\w-]+)?) (?=([a-z]))")


def supported_summary(lead: Sequence[str], source: str, language: str) -> list[str]:
    keep = _ChineseSupport(source).keep if language == "zh" else _EnglishSupport(source).keep
    return [sentence for sentence in map(keep, lead) if sentence and is_balanced(sentence)][:SUMMARY_SENTENCES]


class _EnglishSupport:
    def __init__(self, source: str) -> None:
        self.words = set(words_of(source)) | FUNCTION_WORDS

    def keep(self, sentence: str) -> str:
        sentence = ORIGIN.sub(self._without_origin, MIDDLE_NAMES.sub(self._without_middle_names, sentence))
        facts = words_of(" ".join(re.findall(r"\b[A-Z\d]\w*", sentence)))
        content = content_words(sentence)
        known = sum(word in self.words or word.removesuffix("s") in self.words for word in content)
        whole = sentence[0].isupper() or sentence[0] == '"'  # extraction sometimes loses the subject
        return (
            sentence if whole and self.words.issuperset(facts) and known >= SUPPORTED_WORDS * len(content) > 0 else ""
        )

    def _without_middle_names(self, found: re.Match[str]) -> str:
        return found[0] if self.words.issuperset(words_of(found[2])) or found[1] == "The" else found[1] + found[3]

    def _without_origin(self, found: re.Match[str]) -> str:
        if self.words.issuperset(words_of(found[3])):
            return found[0]
        return f"{found[1]} {'an' if (found[2] or found[4])[0] in 'aeio' else 'a'} {found[2]}"


class _ChineseSupport:
    def __init__(self, source: str) -> None:
        self.pairs, self.facts = _pairs(source), set(re.findall(r"\d+|[A-Za-z]+", source))

    def keep(self, sentence: str) -> str:
        clauses = re.findall("[^，；。]+", sentence)
        kept = [clause for clause in clauses if self._supports(clause)]
        lost_negation = any(NEGATION.search(clause) for clause in clauses if clause not in kept)
        text = "，".join(kept)
        return text + "。" if len(text) > 7 and not lost_negation else ""

    def _supports(self, clause: str) -> bool:
        pairs = _pairs(clause)
        return self.facts.issuperset(re.findall(r"\d+|[A-Za-z]+", clause)) and len(
            pairs & self.pairs
        ) >= SUPPORTED_PAIRS * len(pairs)


def _pairs(text: str) -> set[str]:
    return set(re.findall(f"(?=([{HAN}]{{2}}))", text))
