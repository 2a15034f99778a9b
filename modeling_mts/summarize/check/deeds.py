"""Tests of who did what: each deed keeps its doer and its object, and each planned event is told."""

import re
from itertools import pairwise, takewhile

from ...text.lemmas import parts_of_speech, verb_form
from ...text.qualifiers import DENIAL
from ...text.statements import ADVERBS, SUBJECT_PRONOUNS, Statement, Word
from ..excerpts import Excerpt
from .claims import LIGHT, Claim, Draft, parsed, terms_in, terms_of, words_in
from .pronouns import PERSONAL

CAUSAL = re.compile(
    r"(?i)\b(?:because|so|caus\w+|due to|le(?:d|ads?|ading) to|result\w*|prompt\w+|trac(?:es?|ed)|blam\w+|despite)\b"
)
STAND_INS = frozenset("company firm business group band club team ship writer".split())
PREPOSITIONS = frozenset("on in at by for from with to near after before against".split())
OBJECT_OPENERS = frozenset("the a an his her him its it their them".split())
SPEECH = frozenset("say report announce tell note".split())
LEAST_TOLD = 2  # words of each planned event


def moves_a_deed(draft: Draft) -> bool:
    subject: list[Word] = []
    earlier = [one for text in draft.brief.written for one in parsed(text)]
    for claim in draft.claims:
        statement = claim.statement
        if statement.verb is not None:
            is_relative = statement.is_aside
            own = doers_in(earlier[-1].words[-4:]) if is_relative else doers_in(statement.words[: statement.verb])
            if not _keeps_doer(claim, own or subject, earlier, draft):
                return True
            subject = subject if is_relative else own or subject
        earlier.append(statement)
    return False


def joins_wrongly(draft: Draft) -> bool:
    """Each event has its own verb, what follows that comes from the event, and no cause is given that it lacks."""
    for first, second in pairwise(draft.claims):
        if first.origin.excerpt != second.origin.excerpt and second.statement.verb is None:
            return True
    from_told, from_any = terms_of(draft.brief.told), terms_of(draft.sources)
    for statement, origin in draft.claims:
        own = terms_in(origin.excerpt.text) | terms_in(draft.brief.title) | LIGHT
        strays = [word for word in statement.words[statement.verb or 0 :] if word.term and word.term not in own]
        if any(word.is_number and word.term in from_any for word in strays):
            return True
        if sum(not word.is_name and word.term in from_told for word in strays) > 1:
            return True
        if _takes_from_later(statement, origin.excerpt, draft):
            return True
    return bool(CAUSAL.search(draft.text)) and not any(CAUSAL.search(one.text) for one in draft.brief.told)


def moves_a_detail(draft: Draft) -> bool:
    """A figure does not pass to a later deed of its event, nor a denial to an event that is merged with its own."""
    for said, origin in draft.claims:
        counting = (one for one, after in pairwise(said.words[said.verb or 0 :]) if one.is_number and after.term)
        figures = {word.term for word in counting} - origin.statement.terms
        if any(figures & one.terms for one in parsed(origin.excerpt.text)[: origin.place]):
            return True
    denying = [one for one in draft.brief.told if DENIAL.search(one.text)]
    is_mixed = 0 < len(denying) < len(draft.brief.told) and DENIAL.search(draft.text)
    return bool(is_mixed) and joins_wrongly(draft)


def invents_a_cause(draft: Draft) -> bool:
    """That one event came after another does not make it the reason."""
    is_given = any(CAUSAL.search(one.text) for one in draft.sources)
    joins = (second.statement.joiner for first, second in pairwise(draft.claims) if first.origin[0] != second.origin[0])
    return not is_given and any(joiner in ("so", "because", "as") for joiner in joins)


def lends_a_subject(draft: Draft) -> bool:
    """A note with no subject ("Got approval") is about the timeline's own, and not whoever was named last."""
    for first, (said, origin) in pairwise(draft.claims):
        names = {word.term for word in first.statement.words[: first.statement.verb or 0] if word.is_name}
        is_shared = said.verb is not None and not doers_in(said.words[: said.verb]) and first.origin[0] != origin[0]
        if is_shared and names and not names & terms_in(draft.brief.title) and _is_note(origin.statement):
            return True
    return False


def borrows_a_subject(draft: Draft) -> bool:
    """Nor is such a note about someone whom only other events name: the solicitor need not be who "Wrote to the MP"."""
    for said, origin in draft.claims:
        subject, source = doers_in(said.words[: said.verb or 0]), origin.statement
        is_retold = not origin.place and _is_note(source) and said.deed == source.words[0].term
        if is_retold and subject and not said.is_passive(said.verb or 0):
            own = terms_in(draft.brief.title) | terms_in(origin.excerpt.text) | STAND_INS
            is_common = all(word.term and word.term not in own and not word.is_name for word in subject)
            if is_common and subject[-1].term in terms_of(draft.brief.background):
                return True
    return False


def gains_a_doer(draft: Draft) -> bool:
    """That a house "was listed" does not say by whom."""
    subject: list[Word] = []
    for said, origin in draft.claims:
        source = origin.statement
        subject = doers_in(said.words[: said.verb or 0]) or subject
        if said.verb and source.verb and said.deed == source.deed and source.is_passive(source.verb):
            is_active = not said.is_passive(said.verb) and _takes_an_object(said)
            terms = {word.term for word in subject if word.term}
            if is_active and terms and not terms & terms_in(origin.excerpt.text):
                return True
    return False


def gains_an_object(draft: Draft) -> bool:
    """That "they attacked in 1711" does not say whom."""
    for said, origin in draft.claims:
        source = origin.statement
        if not (said.verb and source.verb and said.deed == source.deed and _takes_an_object(said)):
            continue
        before, after = source.words[: source.verb], source.words[source.verb + 1 :]
        is_active = not (source.is_passive(source.verb) or said.is_passive(said.verb))
        if is_active and after and after[0].text in ("on", "in", "at"):
            near = {word.term for word in (*before, *doers_in(after)[:1])}  # "Pump replaced on Monday"
            if any(word.term not in near for word in doers_in(said.words[said.verb + 1 :])[:1]):
                return True
    return False


def skips_an_event(draft: Draft) -> bool:
    retold = {claim.origin.excerpt for claim in draft.claims}
    return any(one not in retold and len(_own_terms(one, draft) & draft.terms) < LEAST_TOLD for one in draft.brief.told)


def tells_another_event(draft: Draft) -> bool:
    """Another event may lend a name. Its deed would be out of order, or told twice."""
    last, from_told = max((one.number for one in draft.brief.told), default=0), terms_of(draft.brief.told)
    for statement, (excerpt, _) in draft.claims:
        is_borrowed = excerpt in draft.brief.background and statement.deed and statement.deed not in from_told
        if is_borrowed and (excerpt.number > last or statement.deed in draft.known):
            return True
    return False


def doers_in(words: list[Word]) -> list[Word]:
    is_doer = (word.text.lower() in SUBJECT_PRONOUNS or (word.term and word.text not in ADVERBS) for word in words)
    return [word for word, keep in zip(words, is_doer, strict=True) if keep]


def _takes_from_later(statement: Statement, excerpt: Excerpt, draft: Draft) -> bool:
    """An earlier event may say which keeper is meant. A later one, with its "last keeper", may not."""
    earlier = terms_of(one for one in draft.sources if one.number <= excerpt.number)
    later = terms_of(one for one in draft.sources if one.number > excerpt.number)
    foreign = later - earlier - draft.known - LIGHT
    return any(word.term in foreign and not word.is_name for word in statement.words[: statement.verb or 0])


def _own_terms(excerpt: Excerpt, draft: Draft) -> set[str]:
    return terms_in(excerpt.text) - terms_of(one for one in draft.brief.told if one != excerpt)


def _keeps_doer(claim: Claim, subject: list[Word], earlier: list[Statement], draft: Draft) -> bool:
    said, source = claim.statement, claim.origin.statement
    verb = said.words[said.verb or 0]
    place = next((i for i, word in enumerate(source.words) if verb.term and word.term == verb.term), None)
    meant = _meant_by(subject, earlier, draft)
    if place is None:  # another verb stands for the event's, or a note has been given one
        whole, after = claim.origin.excerpt.text, {word.term for word in source.words[(source.verb or 0) + 1 :]}
        if not (said.deed or source.deed) and meant and meant <= after:  # both say only what something "was"
            return False
        around = [word for one in parsed(whole) if one.sentence == source.sentence for word in one.words]
        return _may_be(meant, doers_in(words_in(whole) if verb.term in SPEECH else around), claim, draft)
    doers = doers_in(source.words[:place])
    before = [one for one in parsed(claim.origin.excerpt.text)[: claim.origin.place] if one.sentence == source.sentence]
    if not doers and before and not _is_note(before[0]):  # it shares the subject of a statement before
        doers = doers_in([word for one in before for word in one.words])
    if _renames(subject, doers, draft):
        return True
    is_passive, was_passive = said.is_passive(said.verb or 0), source.is_passive(place)
    objects = doers_in(source.words[place + 1 :])
    if is_passive and not was_passive:
        objects = doers_in(list(takewhile(lambda word: word.text not in PREPOSITIONS, source.words[place + 1 :])))
        is_headline = source.words[place].text.lower() == verb.text  # "Pump replaced"
        is_object = (objects or not doers) and _may_be(meant, objects, claim, draft)
        return bool(is_object) or (is_headline and _may_be(meant, doers, claim, draft))
    is_bare = source.words[place].text == verb_form(verb.text, "VBN") and place == len(source.words) - 1
    if is_bare and _takes_an_object(said):  # "Kask interviewed" does not say that Kask interviewed anyone
        return False
    if was_passive and not is_passive:
        return bool(objects) and _may_be(meant, objects, claim, draft)
    if not doers and subject and subject[0].term:  # a note with no subject is about the timeline's own
        is_named = any(
            word.is_name or word.text.istitle() for word in subject if word.term in terms_in(draft.brief.title)
        )
        return is_named or subject[-1].term in STAND_INS
    only_objects = {word.term for word in objects if word.is_name} - {word.term for word in doers}
    if all(word.term for word in doers) and only_objects & {word.term for word in subject}:
        return False
    if doers and doers[-1].text.lower() in ("i", "we"):
        return meant is None or not subject[0].term or subject[-1].term in STAND_INS
    return _may_be(meant, doers, claim, draft)


def _takes_an_object(statement: Statement) -> bool:
    following = statement.words[(statement.verb or 0) + 1 :]
    return bool(following) and (following[0].is_name or following[0].text in OBJECT_OPENERS)


def _is_note(statement: Statement) -> bool:
    """Does it open with its verb, as in "Returns to the team and plays"?"""
    first = statement.words[0].text.lower()
    return "VERB" in parts_of_speech(first) and first in (verb_form(first, "VBZ"), verb_form(first, "VBD"))


def _renames(subject: list[Word], doers: list[Word], draft: Draft) -> bool:
    """ "The company" may stand for a name, and "the writer" for "I", unless the events use that word for another."""
    is_known = bool(doers) and (doers[-1].is_name or doers[0].is_name or not doers[0].term)
    is_free = len(subject) == 1 and subject[0].term not in terms_of(draft.brief.told)
    return is_known and is_free and subject[0].term in STAND_INS


def _meant_by(subject: list[Word], earlier: list[Statement], draft: Draft) -> set[str] | None:
    """The terms that a reader may take the subject for. "He" is the last named subject, or one named since."""
    if terms := {word.term for word in subject if word.term}:
        return terms
    if not subject or subject[0].text.lower() in ("i", "we"):
        return None
    if subject[0].text.lower() in PERSONAL:
        names: set[str] = set()
        for one in reversed(earlier):
            if any(word.is_name for word in one.words[: one.verb or 0]):
                return names | {word.term for word in one.words[: one.verb or 0]}
            names |= {word.term for word in one.words if word.is_name}
    return terms_in(draft.brief.title).union(*(one.terms for one in earlier[-3:]))


def _may_be(meant: set[str] | None, doers: list[Word], claim: Claim, draft: Draft) -> bool:
    if meant is None or not doers or meant & {word.term for word in doers if word.term}:
        return True
    if all(word.term for word in doers):
        return False
    # The event has a pronoun, which points at its own earlier words, the background, an event before it or the title.
    excerpt = claim.origin.excerpt
    near = [one for one in draft.sources if one.number < excerpt.number]
    own = {word.term for word in words_in(excerpt.text) if word.start < doers[-1].start}
    return not near or bool(meant & (own | terms_in(draft.brief.title) | terms_of(near)))
