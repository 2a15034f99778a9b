"""The phrases that a headline may leave out. Each rule yields a j such that words i to j - 1 can go."""

from collections.abc import Iterator

from ...text.clauses import RELATIVES
from ...text.qualifiers import RANKING
from ...text.verbs import IRREGULAR_BASES, is_participle
from ...text.words import FUNCTION_WORDS
from .outline import DETAILS, JOINTS, LINKS, MARKS, NEVER_LAST, PLACES, Outline, holds_a_figure


def deletions_from(outline: Outline, i: int) -> list[int]:
    """Whatever a rule says, no negation or hedge goes, nor the word after a negation, nor part of a quotation."""
    if outline.enclosed[i - 1] or outline.negates[i - 1]:
        return []
    stops = [*_small_words(outline, i), *_asides(outline, i)]
    if i > outline.verb + 1:
        stops += _later_details(outline, i)
    elif outline.subject <= i < outline.verb:
        stops += _titles(outline, i) if i == outline.subject else _subject_details(outline, i)
    return [j for j in stops if not any(outline.qualifies[i:j]) and not outline.enclosed[j - 1]]


def _small_words(outline: Outline, i: int) -> Iterator[int]:
    """ "[The] council [has] approved", "Man [was] arrested in"."""
    word, following = outline.lower[i : i + 2]
    is_article = word in ("a", "an", "the") and (i == 1 or outline.words[i].islower())
    if is_article and following not in ("few", "little", "number"):
        yield i + 1
    if word in ("has", "have") and (outline.is_verb[i + 1] or following in IRREGULAR_BASES) and following != "had":
        yield i + 1
    is_idle = word in ("its", "their", "his") and outline.is_verb[i - 1] and following not in NEVER_LAST | {"own"}
    if is_idle or (word in ("is", "are") and is_participle(following) and following != "being"):
        yield i + 1
    if word == "that" and outline.lower[i - 1] in ("said", "says", "saying", "announced", "claimed", "warned"):
        yield i + 1
    participle = i + 1 + (following == "been")
    if word in ("was", "were", "has", "have") and outline.is_verb[participle]:
        yield from [participle] * (outline.lower[participle + 1] in DETAILS | MARKS)


def _asides(outline: Outline, i: int) -> Iterator[int]:
    """The sentence's opener, a bracket, "on Monday", and a named place before the verb or a wider place."""
    before, word = outline.lower[i - 1 : i + 1]
    if i == 1 and outline.subject > 1:
        yield outline.subject
    if word.startswith("("):
        stop = next((j + 1 for j in range(i, outline.end) if not outline.enclosed[j]), 0)
        yield from [stop] if stop and not holds_a_figure(" ".join(outline.words[i:stop])) else []
    if i in outline.times and before not in LINKS and (i == 1 or not outline.words[outline.times[i]].istitle()):
        yield outline.times[i] + (i == 1 and outline.words[outline.times[i]] == ",")
    if word in PLACES and i > outline.subject and not outline.is_verb[i - 1] and before not in NEVER_LAST:
        joints = (j for j in range(i + 1, outline.end) if outline.lower[j] in JOINTS or outline.is_verb[j])
        stop = next((j for j in joints if outline.lower[j] != "of"), 0)
        resumes = stop == outline.verb or outline.lower[stop] in ("in", "after", "following")
        if stop > i + 1 and outline.words[stop - 1].istitle() and resumes:
            yield stop


def _later_details(outline: Outline, i: int) -> Iterator[int]:
    """ "Signed a deal [with his counterpart] during talks": one detail gives way to the next, or to what it led to."""
    before, word = outline.lower[i - 1 : i + 1]
    is_bound = outline.is_verb[i - 1] or is_participle(before) or before in NEVER_LAST or any(outline.negates[:i])
    if word not in PLACES | {"with"} or is_bound or RANKING.search(" ".join(outline.lower[outline.verb : i])):
        return
    for j in range(i + 2, outline.end - 1):
        if outline.is_verb[j] or outline.lower[j] in LINKS - DETAILS - {"of"}:
            return
        if outline.lower[j] in ("after", "following", "during", "amid") or (
            outline.lower[j] == "," and is_participle(outline.lower[j + 1])
        ):
            yield j
            return


def _titles(outline: Outline, i: int) -> Iterator[int]:
    """ "[The veteran chess player] Ada Lind"."""
    stop = next((j for j in range(i, outline.verb) if outline.lower[j] in JOINTS), outline.verb)
    for j in range(i + 2, stop - 1):
        noun = outline.words[j - 1]
        is_name = all(word[0].isupper() for word in outline.words[j:stop])
        if is_name and noun.islower() and noun not in FUNCTION_WORDS and not noun.endswith(("'s", "’s")):
            yield j


def _subject_details(outline: Outline, i: int) -> Iterator[int]:
    """ "Ten passengers [on a jet that crashed] are suing": what is left says less, and is still true."""
    kept, (word, following) = outline.lower[outline.subject : i], outline.lower[i : i + 2]
    if word == "," and outline.words[outline.verb - 1] == "," and not {",", "and"} & set(kept):
        yield outline.verb
    is_participial = (outline.is_verb[i] or is_participle(word)) and following in LINKS
    modifies = (
        word in DETAILS
        or word in RELATIVES
        or is_participial
        or (word == "," and following in ("including", "who", "which"))
    )
    if not modifies or outline.is_verb[i - 1] or kept[-1] in NEVER_LAST or is_participle(kept[-1]):
        return
    is_general = RANKING.search(" ".join(kept)) or (len(kept) == 1 and kept[0].endswith("s"))  # "Cars [with this part]"
    if not is_general and not any(outline.negates[: outline.verb + 3]):
        yield outline.verb
