"""Whether its events support a written sentence: exact tests, which err toward refusing, and then two judges."""

from collections.abc import Callable

from . import chinese
from .author import guesses_the_author, obeys_a_command
from .claims import Draft, Judgement
from .dates import counts_from_nothing, dates_an_inner_clause, misdates, misorders, skips_years
from .deeds import (
    borrows_a_subject,
    gains_a_doer,
    gains_an_object,
    invents_a_cause,
    joins_wrongly,
    lends_a_subject,
    moves_a_deed,
    moves_a_detail,
    skips_an_event,
    tells_another_event,
)
from .limits import (
    loses_a_bound,
    loses_a_condition,
    loses_a_correction,
    loses_a_doubt,
    loses_a_negation,
    loses_a_source,
    loses_what_follows,
    loses_what_is_counted,
    loses_what_is_taken_back,
)
from .names import moves_a_name, swaps_a_name
from .order import loses_a_complement, rearranges
from .parts import hides_a_newcomer, loses_an_object, mistakes_a_label, replaces_a_subject
from .pronouns import changes_a_pronoun, leaves_a_stranger, loses_whom_it_means, points_ahead
from .words import (
    adds_words,
    invents_a_name_or_figure,
    is_garbled,
    misquotes,
    mixes_names,
    mixes_tenses,
    moves_a_figure,
)

# Each test, with what a person is told whose own sentence fails it. The quicker ones come first.
TESTS = {
    is_garbled: "It is not one whole sentence.",
    invents_a_name_or_figure: "It has a name or a figure that its events do not.",
    adds_words: "It has words that its events do not.",
    misquotes: "It puts words in quotation marks that its events do not have so.",
    mixes_names: "It joins parts of two names.",
    mixes_tenses: "Only the first of two verbs is in the past.",
    moves_a_figure: "A figure has lost its unit or its “about”, or counts something else.",
    swaps_a_name: "It gives a deed to another name than its event does.",
    moves_a_name: "A name has moved from one event to another.",
    skips_an_event: "It does not tell one of the events that it cites.",
    tells_another_event: "It tells the deed of an event that it does not cite.",
    moves_a_detail: "A figure or a denial has moved to another deed.",
    invents_a_cause: "It gives a cause that its events do not.",
    lends_a_subject: "It gives a note's deed to whoever was named before.",
    borrows_a_subject: "It gives a note's deed to someone from another event.",
    gains_a_doer: "It says who did a deed, and its event does not.",
    gains_an_object: "It says to whom or what a deed was done, and its event does not.",
    guesses_the_author: "It gives the deed of “I” or “we” to someone else in the events.",
    obeys_a_command: "It tells a command as if it had been carried out.",
    replaces_a_subject: "A verb has lost its subject, and has another part of the event for one.",
    mistakes_a_label: "It takes the label of a note for the thing that a deed was done to.",
    loses_an_object: "It leaves out to whom a deed was done.",
    misdates: "A date does not belong to the deed that it stands by.",
    dates_an_inner_clause: "A date stands by a later verb than the one that it belongs to.",
    misorders: "It puts events in another order than the timeline does.",
    skips_years: "It joins events that are years apart, and dates only the first.",
    counts_from_nothing: "It counts time from an event that is not told.",
    loses_a_negation: "A denial has been lost or added.",
    loses_a_doubt: "It states as certain what is only possible or planned.",
    loses_a_source: "It states as fact what somebody only said.",
    loses_a_condition: "A condition or an exception has been lost.",
    loses_what_is_counted: "It leaves out the clause that says what a figure counts.",
    loses_a_bound: "It leaves out what bounds a record or a denial.",
    loses_a_correction: "It leaves out what corrects or limits the claim.",
    loses_what_is_taken_back: "It leaves out that its event takes back an earlier claim.",
    loses_what_follows: "It leaves out the next sentence of its event, which limits the claim.",
    moves_a_deed: "A deed may have moved to someone else.",
    loses_a_complement: "It keeps a verb such as “began”, and not what was begun.",
    rearranges: "It puts its event's words together in a new way.",
    joins_wrongly: "It mixes two events, or gives a cause that they do not.",
    leaves_a_stranger: "It has a “he”, “she” or “it” that nothing introduces.",
    hides_a_newcomer: "An “it” stands for something that has not been introduced.",
    points_ahead: "An “it” or “them” comes before what it means.",
    loses_whom_it_means: "It keeps a “his” or “her”, and not the person who is meant.",
    changes_a_pronoun: "A “he”, “she” or “it” is not the one in the events.",
}
DOUBTS = {test.__name__: message for test, message in TESTS.items()}
# A fair rewording often fails these, so they only put the sentence to the writer's verdict.
SUSPICIONS = (adds_words, moves_a_deed, rearranges, joins_wrongly)
SUPPORT_EACH = 1.0  # the logit that it needs, for each suspicion
NOTE_ALLOWANCE = 0.5  # a note has to be reworded, and quotes badly
LONG_SURCHARGE, LONG_EVENT = 1.0, 20  # the parts of a long event are the most often joined wrongly
SOUND_ENOUGH = (-1.0, 1.0)  # the proofreader's logit: a short event often quotes badly, so its bar is lower


def is_accepted(draft: Draft, judge: Callable[[Draft], Judgement], is_note: bool = False) -> bool:
    if any(test(draft) for test in TESTS if test not in SUSPICIONS):
        return False
    suspicions = sum(test(draft) for test in SUSPICIONS)
    if not suspicions and draft.is_uncut:
        return True
    is_long = sum(len(one.text.split()) for one in draft.brief.told) > LONG_EVENT
    bar = SUPPORT_EACH * suspicions + (-NOTE_ALLOWANCE if is_note else LONG_SURCHARGE * is_long)
    support, soundness = judge(draft)
    return soundness >= SOUND_ENOUGH[is_long] and (not suspicions or support >= bar)


def doubts_about(draft: Draft, is_chinese: bool) -> list[str]:
    tests = chinese.TESTS if is_chinese else TESTS if draft.claims else [is_garbled]
    return [test.__name__ for test in tests if test(draft)]
