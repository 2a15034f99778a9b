"""Tests of events in their author's voice: "we" stay who we are, and a command is not a deed."""

import re

from ...text.lemmas import content_lemmas, lemma
from ...text.statements import Word
from ...text.voice import KIN, commands
from .claims import Draft, parsed, words_in
from .deeds import STAND_INS, doers_in
from .pronouns import PERSONAL

SPEAKERS = frozenset({"i", "we"})
OWN_THING = re.compile(r"\b(?:[Oo]ur|[Mm]y) (\w+)")
ASKS = re.compile(r"(?i)\b(?:told|warn\w*|advi[sc]\w+|asked|urged|order\w*|instruct\w+|should|must|(?:was|were) to)\b")


def guesses_the_author(draft: Draft) -> bool:
    """Those whom the events speak of are not the "we" who writes them, or the author's "Dad", even as a pronoun."""
    for place, (said, origin) in enumerate(draft.claims):
        source = origin.statement
        doers = [word.text.lower() for word in doers_in(source.words[: source.verb or 0])]
        is_ours = SPEAKERS.intersection(doers[-1:]) and said.deed == source.deed and not said.is_passive(said.verb or 0)
        if is_ours and _is_another(_subject(draft, place), draft):
            return True
        kin = re.fullmatch(KIN, doers[-1].title()) if len(doers) == 1 else None
        if kin and kin[0] not in draft.brief.title and any(word.text.lower() in PERSONAL for word in said.words):
            return True
    things = (thing for one in draft.brief.told for thing in OWN_THING.findall(one.text))
    owners = (owner for thing in things for owner in re.findall(rf"\b([a-z]+)['’]s? {thing}\b", draft.text))
    return any(_is_another(words_in(owner), draft) for owner in owners)


def obeys_a_command(draft: Draft) -> bool:
    """ "Do not fly" is told as what was asked, and not as what was done, or as "a warning to do not fly"."""
    asked = (one.text[start:] for one in draft.brief.told for start in commands(one.text, draft.whole_text))
    verbs = {
        next((word.term for word in words_in(text) if word.term not in ("", "not", "please")), "") for text in asked
    }
    deeds = {said.deed for said, _ in draft.claims} | {word.term for word in words_in(draft.text)[:1]}
    is_asked = ASKS.search(draft.text) and "did not" not in draft.text
    return bool((deeds & verbs - {""} and not is_asked) or re.search(r"\bto (?:do not|don['’]t)\b", draft.text))


def _subject(draft: Draft, place: int) -> list[Word]:
    """Of the claim in that `place`. A pronoun other than "I" or "we" stands for the last subject that is none."""
    earlier = [*(one for text in draft.brief.written for one in parsed(text)), *parsed(draft.text)[: place + 1]]
    subjects = (doers_in(one.words[: one.verb or 0]) for one in reversed(earlier) if not one.is_aside)
    return next((words for words in subjects if words and (words[-1].term or words[-1].text.lower() in SPEAKERS)), [])


def _is_another(words: list[Word], draft: Draft) -> bool:
    if not (words and words[-1].term and words[-1].text.islower()) or any(word.term in STAND_INS for word in words):
        return False
    return lemma(words[-1].text) in content_lemmas(draft.whole_text.removeprefix(draft.brief.title))
