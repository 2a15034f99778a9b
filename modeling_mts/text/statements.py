"""English prose cut into statements, each of one deed, by its punctuation and joining words. There is no parser."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .lemmas import lemma, parts_of_speech, readings, verb_form
from .sentences import sentence_spans
from .stated_dates import StatedDate, stated_dates
from .verbs import AUXILIARIES, BEFORE_NOUN
from .words import FUNCTION_WORDS

PIECE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:n['’]t)?|[,;:(—]| [-–] ")
CONTRACTED = re.compile(r"(?<=\w['’])(?:ve|re|ll|d|m)\b")
NUMBER_WORDS = {
    word: str(value)
    for value, word in [
        *enumerate("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()),
        *enumerate("fifteen sixteen seventeen eighteen nineteen twenty".split(), 15),
        *zip(range(30, 100, 10), "thirty forty fifty sixty seventy eighty ninety".split(), strict=True),
    ]
}
JOINERS = frozenset("and but after before when while because although though until so then which who where".split())
AFTER_COMMA = JOINERS | {"as"}
SUBJECT_PRONOUNS = frozenset("he she it they we i".split())
FORMS_OF_BE = frozenset("is are was were be been being".split())
ADVERBS = frozenset("also later then again first never not now still soon since already".split())


class Word(NamedTuple):
    """`term` is a lemma or a number in figures; it is empty for punctuation, function words and parts of dates."""

    text: str
    start: int
    term: str
    is_name: bool

    @property
    def terms(self) -> tuple[str, ...]:
        """With every reading of a verb, since a retelling may put it in another tense."""
        return tuple(dict.fromkeys((self.term, *readings(self.text)))) if self.term else ()

    @property
    def is_number(self) -> bool:
        return self.term[:1].isdigit()


@dataclass
class Statement:
    """`joiner` is the word or mark that opens it, and is empty for the first of a sentence."""

    sentence: int
    joiner: str
    words: list[Word]
    dates: list[StatedDate] = field(default_factory=list)

    @cached_property
    def terms(self) -> set[str]:
        return {word.term for word in self.words if word.term}

    @cached_property
    def verb(self) -> int | None:
        """The place of its first verb, in the past tense if it has one, or of the verb that an auxiliary leads to."""
        texts = [word.text for word in self.words]
        past = [i for i in range(len(texts)) if _is_past(texts, i)]
        present = (i for i in range(1, len(texts)) if _is_present(texts, i))
        first = next((i for i in past if i == past[-1] or not _describes(texts, i)), next(present, None))
        while first is not None and texts[first] in AUXILIARIES | FORMS_OF_BE:
            rest = (i for i in range(first + 1, len(texts)) if not is_adverb(texts[i]))
            following = next(rest, None)
            if following is None or not texts[following].islower() or "VERB" not in _kinds(texts[following]):
                break
            first = following
        return first

    @property
    def deed(self) -> str:
        """Its verb's term, if it has one."""
        return "" if self.verb is None else self.words[self.verb].term

    @cached_property
    def has_verb(self) -> bool:
        texts = [word.text for word in self.words]
        return any(_is_verb(texts, i) for i in range(len(texts)))

    @cached_property
    def is_aside(self) -> bool:
        """Does it open with a "who" or "which" that is its subject?"""
        return self.joiner in ("who", "which") and not any(word.term for word in self.words[: self.verb or 0])

    def is_passive(self, verb: int) -> bool:
        near = {word.text for word in self.words[max(0, verb - 2) : verb]}
        return bool(near & FORMS_OF_BE) and not self.words[verb].text.endswith("ing")


def statements_of(text: str) -> list[Statement]:
    dates, statements = stated_dates(text), []
    for number, (start, end) in enumerate(sentence_spans(text)):
        words = [_word(found, start, dates) for found in PIECE.finditer(text, start, end)]
        if not words:  # as in "?!", or an emoji
            continue
        cuts = _cuts(words)
        for first, last in zip(cuts, [*cuts[1:], len(words)], strict=True):
            part = words[first:last]
            joiner = next((one.text for one in part[:2] if one.text in AFTER_COMMA), part[0].text) if first else ""
            own = [date for date in dates if part[0].start <= date.start <= part[-1].start]
            statements.append(Statement(number, joiner, part, own))
    return statements


def is_adverb(word: str) -> bool:
    """Not "fly", "supply" or "family"."""
    return word in ADVERBS or (word.endswith("ly") and parts_of_speech(word).isdisjoint({"VERB", "NOUN"}))


def _word(found: re.Match[str], sentence_start: int, dates: list[StatedDate]) -> Word:
    text, lower = found[0].strip(), found[0].lower()
    if not text[0].isalnum() or any(date.start <= found.start() < date.end for date in dates):
        return Word(
            text if text[0].isalnum() or text in ",;" else ":" if text != "(" else ",", found.start(), "", False
        )
    if text[0].isdigit() or lower in NUMBER_WORDS:
        return Word(text, found.start(), NUMBER_WORDS.get(lower) or text.replace(",", ""), False)
    opens = not re.search(r"\w", found.string[sentence_start : found.start()])
    is_name = not text.islower() and (not opens or not parts_of_speech(text))
    is_empty = (lower in FUNCTION_WORDS or lower[-2:] in ("'t", "’t")) and not (text.isupper() and len(text) > 1)
    is_empty |= bool(CONTRACTED.match(found.string, found.start()))
    return Word(text, found.start(), "" if is_empty else lemma(text), is_name and not is_empty)


def _cuts(words: list[Word]) -> list[int]:
    """A statement ends at a joiner if it has its verb or its date, and what follows has one too."""
    texts = [word.text for word in words]
    places = [
        i
        for i in range(1, len(texts) - 1)
        if (texts[i] in JOINERS and texts[i - 1] not in {*JOINERS, ",", ";"})
        or texts[i] == ";"
        or (texts[i] == "," and (texts[i + 1] in AFTER_COMMA | SUBJECT_PRONOUNS | ADVERBS or _is_verb(texts, i + 1)))
    ]
    cuts = [0]
    for place, end in zip(places, [*places[1:], len(texts)], strict=False):
        spans = (cuts[-1], place), (place, end)
        before, after = (any(_is_verb(texts, i) for i in range(*span)) for span in spans)
        is_dated = all(any(word.text[0].isdigit() and not word.term for word in words[a:b]) for a, b in spans)
        if texts[place] == ";" or (before and (after or (is_dated and words[place + 1].text.isalpha()))):
            cuts.append(place)
    return cuts


def _can_be_verb(texts: list[str], i: int) -> bool:
    follows_noun_marker = i > 0 and (texts[i - 1].lower() in BEFORE_NOUN or texts[i - 1] == "s")
    return (texts[i].islower() or not i) and not follows_noun_marker and "VERB" in _kinds(texts[i])


def _kinds(text: str) -> set[str]:
    """The dictionary lacks verbs such as "capsized" and "synced"."""
    return parts_of_speech(text) or ({"VERB"} if text.islower() and text.endswith("ed") else set())


def _is_past(texts: list[str], i: int) -> bool:
    text = texts[i]
    return text in AUXILIARIES or (text.islower() and _can_be_verb(texts, i) and text == verb_form(text, "VBD"))


def _is_present(texts: list[str], i: int) -> bool:
    """After a word that may be its subject."""
    return texts[i - 1].isalnum() and not texts[i].endswith("ing") and _is_verb(texts, i)


def _describes(texts: list[str], i: int) -> bool:
    """As in "and retired printer Ince lent them"."""
    opens = not i or texts[i - 1] in JOINERS or not texts[i - 1].isalpha()
    return (
        opens
        and texts[i] not in AUXILIARIES
        and "NOUN" in parts_of_speech(texts[i + 1])
        and texts[i + 1] not in FUNCTION_WORDS
    )


def _is_verb(texts: list[str], i: int) -> bool:
    """In any tense. A word that may be a noun counts if it is inflected, or follows a plural."""
    if not _can_be_verb(texts, i):
        return texts[i] in AUXILIARIES
    text = texts[i].lower()
    is_only_verb = _kinds(text) == {"VERB"}
    if text.endswith("s") and (i + 1 == len(texts) or texts[i + 1] in ("of", ",")) and not is_only_verb:
        return False
    return is_only_verb or text != lemma(text) or _is_past(texts, i) or (i > 0 and texts[i - 1].endswith("s"))
