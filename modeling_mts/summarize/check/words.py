"""Tests of single words: nothing invented, and each figure still with what it counts."""

import re
from collections import Counter
from difflib import get_close_matches
from itertools import pairwise, takewhile

from ...text.lemmas import lemma, parts_of_speech, past_of, verb_form
from ...text.sentences import QUOTATION, is_balanced, split_sentences
from ...text.statements import NUMBER_WORDS, Statement, Word
from ...text.words import NAME, words_of
from .claims import LIGHT, Draft, Origin, terms_in, terms_of, words_in

HELPERS = frozenset("is are was were be been being has have had having".split())
MOST_NEW_WORDS = 1
SCALES = frozenset("hundred thousand million billion trillion half dozen twice".split())
ROUGHLY = re.compile(
    r"(?i)\b(?:about|around|roughly|approximately|approx|some|nearly|almost|estimated|est|over|under|up to|at least"
    r"|at most|(?:more|less|fewer) than|as (?:many|much) as)\W{1,3}$|(?<![-=])[~<>≈≥≤] ?$"
)
DETERMINERS = frozenset("the a an his her its their s".split())
VERSION = re.compile(r"\d+(?:\.\d+)+")
WRONG_ARTICLE = re.compile(
    r"\b(?:[Aa]n (?![aeiouh])|[Aa] (?=[aeio])(?!one|eu))[a-z]{3,}"
)  # once a word between has gone
NAME_OF_NAME = re.compile(r"\b[A-Z][a-z]+ of [A-Z][a-z]+")
NEIGHBOURS = 4


def new_terms(draft: Draft) -> set[str]:
    """The words that neither the events, the title nor the summary so far hold."""
    given = draft.known | LIGHT | terms_of(draft.sources)
    return {term for term in draft.terms - given if not any(share_stem(term, other) for other in given)}


def invents_a_name_or_figure(draft: Draft) -> bool:
    given = terms_in(draft.brief.title) | terms_of(draft.sources)
    said = words_in(draft.text)
    figures = any(word.term not in given for i, word in enumerate(said) if _is_figure(said, i) or word.term in SCALES)
    names = any(word.term not in given | draft.known for word in said if word.is_name)
    return figures or names


def adds_words(draft: Draft) -> bool:
    """A new word may not be a verb."""
    given = LIGHT | terms_of(draft.sources)
    verbs = {said.deed for said, _ in draft.claims if said.verb} - given - {""}
    is_new_deed = any(not any(share_stem(verb, other) for other in given) for verb in verbs)
    return is_new_deed or len(new_terms(draft)) > MOST_NEW_WORDS or _borrows_a_detail(draft)


def _borrows_a_detail(draft: Draft) -> bool:
    """An ordinary word from the summary so far may name something again ("the dam"), and do nothing else."""
    given = terms_in(draft.brief.title) | LIGHT | terms_of(draft.sources)
    said = words_in(draft.text)
    for i, word in enumerate(said):
        if word.term in draft.known - given and not word.is_name:
            opener = next((one.text.lower() for one in reversed(said[:i]) if not one.term), "the")
            if opener not in DETERMINERS and not any(share_stem(word.term, other) for other in given):
                return True
    return False


def moves_a_figure(draft: Draft) -> bool:
    """A figure keeps its sign, unit and "about", and a word that stood near it. No other event says what it counts."""
    said, texts = words_in(draft.text), [draft.brief.title, *(one.text for one in draft.sources)]
    lent = terms_of(draft.brief.background) - terms_of(draft.brief.told) - draft.known
    for i, word in enumerate(said):
        counted = lent.intersection(_counted(said, i)[:1])
        holders = (text for text in texts if counted <= terms_in(text))
        places = [(text, j) for text in holders for j, other in enumerate(words_in(text)) if other.term == word.term]
        if _is_figure(said, i) and not any(_same_figure(draft.text, i, *place) for place in places):
            return True
    return False


def mixes_names(draft: Draft) -> bool:
    """Two words that make one name in the sentence make one in what it was written from."""
    texts = [draft.brief.title, *draft.brief.written, *(one.text for one in draft.sources)]
    runs = [terms_in(run) for text in texts for run in re.findall(r"[A-Z][^,;:()]*?(?= [a-z]{4}|[,;:()]|$)", text)]
    said, whole = words_in(draft.text), " ".join([draft.whole_text, *texts])
    return any(one not in whole for one in NAME_OF_NAME.findall(draft.text)) or any(
        a.is_name and b.is_name and draft.text[a.start + len(a.text) : b.start] == " "
        and not any({a.term, b.term} <= run for run in runs)
        for a, b in pairwise(said)
    )  # fmt: skip


def is_garbled(draft: Draft) -> bool:
    text, given = draft.text, " ".join([draft.brief.title, *(one.text for one in draft.sources)])
    told = _runs(" ".join(one.text for one in draft.brief.told))
    terms, held = ([word.term for word in words_in(one) if word.term] for one in (text, given))
    stutters = any(count > max(1, told[run]) for run, count in _runs(text).items())
    stutters |= any(terms.count(term) > held.count(term) + 1 for term in terms if term not in LIGHT)
    deeds = [(said.deed, origin) for said, origin in draft.claims if said.verb is not None]
    stutters |= any(one == other and one[0] and held.count(one[0]) < 2 for one, other in pairwise(deeds))
    stutters |= any(twice[0] not in given for twice in re.finditer(r"\b(?!on |in |had |that )(\w+)(?: to)? \1\b", text))
    stutters |= any(_is_its_own_object(said, origin) for said, origin in draft.claims)
    is_whole = re.search(r"[.!?][\"”’']?$", text) and is_balanced(text) and len(split_sentences(text)) == 1
    has_verb = any(claim.statement.verb is not None for claim in draft.claims)
    return stutters or _misspells(draft, given) or not is_whole or not has_verb or _misinflects(text, given)


def misquotes(draft: Draft) -> bool:
    """Quotation marks hold only words that stand so in what it was written from."""
    quotations = [" ".join(words_of(one)) for one in QUOTATION.findall(draft.text)]
    texts = (draft.brief.title, *(one.text for one in draft.sources), draft.whole_text)
    return not all(any(quoted in " ".join(words_of(text)) for text in texts) for quoted in quotations)


def mixes_tenses(draft: Draft) -> bool:
    """Of two verbs in the present that "and" joins, only the first has gone into the past."""
    said = words_of(draft.text)
    for given in (words_of(one.text) for one in draft.brief.told):
        for first in (i for i, word in enumerate(given) if past_of(word) in {*said} - {*given}):
            rest = [*takewhile("to".__ne__, given[first + 1 :]), ""]
            for joiner, word, after in zip(rest, rest[1:], rest[2:], strict=False):
                is_alike = past_of(word) and word.endswith("s") == given[first].endswith("s")
                has_object = after in DETERMINERS or after in ("more", "about") or after.isdigit()
                if joiner == "and" and is_alike and has_object and f" and {word} {after} " in " ".join([*said, ""]):
                    return True
    return False


def _is_its_own_object(said: Statement, origin: Origin) -> bool:
    """As when the name that is put for "it" in "it became Norvik" is Norvik."""
    sides = said.words[: said.verb or 0], said.words[said.verb or 0 :]
    before, after = (set(NAME.findall(" ".join(word.text for word in side))) for side in sides)
    return any(terms_in(name) and origin.excerpt.text.count(name) == 1 for name in before & after)


def _misspells(draft: Draft, given: str) -> bool:
    """A word in no dictionary, which is nearly one of its event's, was badly copied."""
    new = draft.terms - terms_in(given) - draft.known - LIGHT
    unknown = (word.text for word in words_in(draft.text) if word.term in new and not parts_of_speech(word.text))
    return any(word.islower() and get_close_matches(word, words_of(given)) for word in unknown)


def _runs(text: str) -> Counter[tuple[str, ...]]:
    said = words_of(text)
    return Counter(tuple(said[i : i + 4]) for i in range(len(said) - 3))


def _misinflects(text: str, given: str) -> bool:
    """As in "was ate", "it withdrawn the claim", "texts showed to" for "texts shown to", and "an review"."""
    if any(found[0] not in given for found in WRONG_ARTICLE.finditer(text)):
        return True
    said = re.findall(r"[\w']+|\S", text)
    for i, word in enumerate(said[1:-1], 1):
        if word.islower() and word != lemma(word) and "VERB" in parts_of_speech(word):
            past, participle = verb_form(word, "VBD"), verb_form(word, "VBN")
            if (
                participle not in (word, lemma(word))
                and word == past
                and f"{said[i - 1]} {participle} {said[i + 1]}".lower() in given.lower()
            ):
                return True
            if participle in (past, "gotten") or participle.endswith("ed") or f"{said[i - 1]} {word}" in given:
                continue
            if word == past and said[i - 1] in ("was", "were", "been", "had"):
                return True
            is_bare = word not in given.lower() or said[i + 1] in DETERMINERS
            if word == participle and is_bare and not HELPERS.intersection(said[:i]):
                return True
    return False


def share_stem(one: str, other: str) -> bool:
    """As "resignation" and "resign" do, but not "legal" and "illegal"."""
    size = min(len(one), len(other), 6)
    return size > 3 and one.isalpha() and one[:size] == other[:size]


def _same_figure(text: str, i: int, source: str, j: int) -> bool:
    said, given = words_in(text), words_in(source)
    if _marks(text, said, i) != _marks(source, given, j):
        return False
    if i and j and said[i - 1].is_name and said[i - 1].text == given[j - 1].text:  # "Flight 302" counts nothing
        return True
    if VERSION.fullmatch(said[i].text) and (not j or said[i - 1].term == "version"):  # nor does a release's number
        return True
    rivals = [k for k, word in enumerate(given) if _is_figure(given, k) and word.term != given[j].term]
    counted = set(_counted(said, i)[:1])
    if any(counted.intersection(_counted(given, k)) for k in rivals):
        return bool(counted.intersection(_counted(given, j)))
    near = _near(given, j) - {given[j].term}
    if counted & terms_in(source):
        return bool(counted & near)
    return not (near and rivals) or bool(near & _near(said, i))


def _is_figure(words: list[Word], i: int) -> bool:
    """Not the "one" of "a new one" or "one of them"."""
    is_counted = any(word.term for word in words[i + 1 : i + 2]) or (i > 0 and words[i - 1].text in ("about", "only"))
    return words[i].is_number and (words[i].text.lower() != "one" or is_counted)


def _counted(words: list[Word], i: int) -> list[str]:
    """The terms that follow a figure directly."""
    return [word.term for word in takewhile(lambda word: word.term and not word.is_number, words[i + 1 :])]


def _near(words: list[Word], i: int) -> set[str]:
    before, after = ([word.term for word in side if word.term] for side in (words[:i], words[i + 1 :]))
    return {*before[-NEIGHBOURS:], *after[:NEIGHBOURS]}


def _marks(text: str, words: list[Word], i: int) -> tuple[object, ...]:
    before, after = text[max(0, words[i].start - 20) : words[i].start], text[words[i].start + len(words[i].text) :]
    sign = re.search(r"(?:(?<!\w)[-−(]|[$£€¥])*$", before)
    unit = re.match(r"(?: ?%| per ?cent)|\W?(hundred|thousand|[mb]illion|trillion|bn|(?<! )m|k)\b", after)
    is_share = re.match(r" (?:\w+ )?(?:in|out of) (?!\d{4})(?:every )?(\w+)", after)
    whole = is_share and (is_share[1].isdigit() or is_share[1] in NUMBER_WORDS)  # "one jar in twelve"
    return sign and sign[0], unit and (unit[1] or "%")[0], bool(ROUGHLY.search(before)), bool(whole)
