"""Tests of each statement as a whole: it is one of its event's own, with words left out but none brought in."""

from itertools import pairwise, takewhile

from ...text.lemmas import parts_of_speech
from ...text.statements import Word
from .claims import LIGHT, Claim, Draft, parsed
from .words import share_stem

PRONOUNS = frozenset("he she it they him her them us his its their our".split())


def rearranges(draft: Draft) -> bool:
    """From its verb on, a statement has only the words of the one it retells, fuller names, and names for pronouns."""
    return any(not _follows(claim) for claim in draft.claims)


def loses_a_complement(draft: Draft) -> bool:
    """ "Began timing out" is not "began", nor is "asked to leave" "asked"."""
    for said, origin in draft.claims:
        verb, words = said.words[said.verb or 0].term, origin.statement.words
        for i, word in enumerate(words[:-1]):
            if said.verb is not None and verb and word.term == verb:
                is_infinitive = words[i + 1].text == "to" and i + 2 < len(words)
                following = words[i + 1 + is_infinitive]
                is_verb = following.text.islower() and "VERB" in parts_of_speech(following.text)
                is_complement = following.text == following.term if is_infinitive else following.text.endswith("ing")
                if is_verb and is_complement and following.term and following.term not in draft.terms:
                    return True
    return False


def _follows(claim: Claim) -> bool:
    said, (excerpt, place) = claim.statement, claim.origin
    statements, verb = parsed(excerpt.text), claim.statement.verb or 0
    sentence = [
        (i, word)
        for i, one in enumerate(statements)
        if one.sentence == statements[place].sentence
        for word in one.words
    ]
    given = [(i, term) for i, word in sentence for term in word.terms]
    rest = [(i, word) for i, word in enumerate(said.words) if i >= verb and word.term and word.term not in LIGHT]
    held = {term for _, term in given}
    before_pronouns = {one.term or one.text for (_, one), (_, after) in pairwise(sentence) if after.text in PRONOUNS}
    for i, word in rest:
        is_held = word.term in held or any(share_stem(word.term, other) for other in held)
        opener = next((one for one in said.words[i::-1] if not one.is_name and one.text != "the"), word)
        is_for_pronoun = (opener.term or opener.text) in before_pronouns
        if not is_held and not (word.is_name and (is_for_pronoun or held & _whole_name(said.words, i))):
            return False
    return _reads_off([word.term for _, word in rest if word.term in held], given, place)


def _whole_name(words: list[Word], i: int) -> set[str]:
    sides = (takewhile(lambda word: word.is_name, side) for side in (words[i::-1], words[i:]))
    return {word.term for side in sides for word in side}


def _reads_off(terms: list[str], given: list[tuple[int, str]], place: int) -> bool:
    """Within statement `place` they may stand in any order. A later one is entered only at its start."""
    reached, at = place, 0
    for term in terms:
        if (place, term) in given:
            continue
        later = [j for j, (i, other) in enumerate(given) if other == term and i > place and j >= at]
        if not later:
            return False
        at = later[0]
        if given[at][0] > reached and sum(i == given[at][0] and other not in LIGHT for i, other in given[:at]) > 1:
            return False
        reached = given[at][0]
    return True
