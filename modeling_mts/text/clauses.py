"""The top-level shape of an English sentence: what opens it, where its subject starts, and its main verb."""

import re
from typing import NamedTuple

from .verbs import AUXILIARIES, BEFORE_NOUN, PRESENT, is_finite, is_participle

# A quotation or a bracket is one token, so that no cut can fall inside it.
TOKEN = re.compile(
    r'"[^"]*"|“[^”]*”|‘[^’]*’(?!\w)|(?<!\w)\'[^\']*\'(?!\w)|\([^()]*\)|\[[^\][]*\]|\w+(?:[-–.\'’&/]\w+|[,:]\d+)*|\S'
)
PREPOSITIONS = frozenset(
    """in on at by from for with during between around throughout under upon within as since until after before
    following to""".split()
)
SUBORDINATORS = frozenset(
    "when while although though because once whilst despite if unless after before since as".split()
)
RELATIVES = frozenset("who whom whose which that where when".split())
PRONOUNS = frozenset("he she it they".split())
SUBJECT_STARTERS = frozenset(
    """the a an his her its their this these both all there one two three four five six several many some about over
    more police""".split()
)
TIME_WORDS = frozenset(
    "later early soon shortly then also that next last today yesterday earlier prior beginning starting".split()
)
LEADING_DATE = re.compile(
    r"(?:In|On|By|From|Since|Between|Around|During) [\w ,–]{0,30}?\d{4}"
    r"(?:(?: to | until | and |[–-])\d{2,4})? (?=[A-Za-z])"
    r"|(?:(?:Earlier|Late|Early) )?(?:(?i:on|last) [A-Za-z][a-z]+day|(?i:yesterday|today|this (?:morning|week)))"
    r"(?: (?:morning|afternoon|evening|night))? (?=\w)"
)


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Clause(NamedTuple):
    """`subject` and `verb` index `tokens`. Unless `sure`, the verb may be a participle: "The hall built in 1850"."""

    tokens: list[Token]
    subject: int
    verb: int
    sure: bool


def main_clause(sentence: str) -> Clause | None:
    """Return None where the shape is not plain; such a sentence is quoted whole."""
    tokens = [Token(found[0], *found.span()) for found in TOKEN.finditer(sentence)]
    words = [token.text for token in tokens]
    for subject in _subject_places(sentence, tokens):
        verb = _verb_after(words, subject)
        if verb is not None:
            named = words[verb - 1].lower() in PRONOUNS or (
                words[verb - 1][0].isupper() and words[subject].lower() != "the"
            )
            after = words[verb + 1] if verb + 1 < len(words) else ""
            return Clause(tokens, subject, verb, words[verb] in AUXILIARIES or named or after not in PREPOSITIONS)
    return None


def _subject_places(sentence: str, tokens: list[Token]) -> list[int]:
    dated = LEADING_DATE.match(sentence)
    if len(tokens) < 2 or not (dated or _opens_phrase(tokens[0].text.lower(), tokens[1].text)):
        later = len(tokens) > 3 and "later" in (token.text for token in tokens[1:4])  # "Two years later, ..."
        if not later or "," not in (token.text for token in tokens[2:5]):
            return [0]
    places = [i + 1 for i, token in enumerate(tokens[:-1]) if token.text == ","][:4]
    # Past the first comma, "Leith, Scotland" is more likely one place than the start of the subject.
    places = places[:1] + [i for i in places[1:] if not (tokens[i - 2].text.istitle() and tokens[i].text.istitle())]
    if dated:
        places += [i for i, token in enumerate(tokens) if token.start == dated.end()]
    return [i for i in sorted(places) if _can_be_subject(tokens[i].text)]


def _opens_phrase(word: str, following: str) -> bool:
    adverb = following == "," and (word.endswith("ly") or word in ("however", "meanwhile", "afterwards", "thereafter"))
    participle = (is_participle(word) or is_finite(word) or word == "born") and not is_finite(following)
    return adverb or participle or word in PREPOSITIONS | SUBORDINATORS | TIME_WORDS or word == "according"


def _can_be_subject(word: str) -> bool:
    return (
        word in PRONOUNS
        or word in SUBJECT_STARTERS
        or word[0].isupper()
        or word[0] in '"“'
        or bool(re.fullmatch(r"\d{1,3}(?:,\d+)*", word))
    )


def _verb_after(words: list[str], subject: int) -> int | None:
    """Find the verb, stepping over one aside between commas. Any other comma or clause on the way is a doubt."""
    i = subject + 1
    while i < min(len(words), subject + 40):
        word = words[i]
        if (word == "," and subject == 0) or (
            word == "," and words[i + 1 : i + 2] in (["who"], ["which"], ["a"], ["an"])
        ):
            closing = next((j for j in range(i + 2, len(words) - 1) if words[j] == ","), None)
            return closing + 1 if closing and is_finite(words[closing + 1]) else None
        if word in (",", ";", ":") or word in RELATIVES or word in PRONOUNS:
            return None
        if is_finite(word) and words[i - 1].lower() not in BEFORE_NOUN and not words[i - 1].endswith(("'s", "’s")):
            return None if word in PRESENT and words[i + 1 : i + 2] == ["of"] else i  # "the charred remains of"
        i += 1
    return None
