"""What is shown when the writer is wrong, and what the plan never tells alone."""

from types import SimpleNamespace

import numpy as np
import pytest

from modeling_mts.hub.loading import load_model
from modeling_mts.summarize.brief import Brief
from modeling_mts.summarize.check import SUPPORT_EACH
from modeling_mts.summarize.check.claims import Judgement
from modeling_mts.summarize.citations import Citer
from modeling_mts.summarize.compose import Composer
from modeling_mts.summarize.dating import without_entry_date
from modeling_mts.summarize.excerpts import excerpts_of
from modeling_mts.summarize.mends import without_repeated_subject
from modeling_mts.summarize.naming import Names, without_guessed_names
from modeling_mts.summarize.openings import with_openings
from modeling_mts.summarize.referents import Referents
from modeling_mts.summarize.shortlist import Shortlist
from modeling_mts.summarize.spelling import StandIns
from modeling_mts.summarize.write import Scribe
from modeling_mts.text.tense import in_the_past

from .scripted import plan_of, quoter_of

EXCERPTS = excerpts_of([("In 2001", "Ada Lind founds the yard."), ("In 2009", "She sells the ferry.")])
TRUE = "Ada Lind founded the yard in 2001 and sold the ferry in 2009."


def scribe(drafter, excerpts, kept=None):
    return Scribe(drafter, quoter_of(Referents("", excerpts), kept))


def answering(role="", is_person=True):
    return SimpleNamespace(who_is=lambda name, sentence: role, is_person=lambda name, sentence: is_person)


def scripted(*texts, read=(), support=0, fuller=(), unsound=(), first_person=False):
    def drafts(before, told, words, is_thorough):
        return iter(fuller if is_thorough else texts), read

    def judge(draft):
        return Judgement(support, -9 if draft.text in unsound else 9)

    def in_its_tense(told, quote):
        return in_the_past(quote, lambda new, old: bool({"founded", "sold"} & set(new.split()) - set(old.split())))

    return SimpleNamespace(
        drafts=drafts, judge=judge, in_its_tense=in_its_tense, asker=answering(), first_person=first_person
    )


@pytest.mark.parametrize(
    ("drafts", "shown"),
    [
        ([TRUE.replace("2009", "2010"), TRUE], [TRUE]),
        (
            ["Ada Lind founded the yard in 2001."],
            ["Ada Lind founded the yard in 2001.", "In 2009, she sold the ferry."],
        ),
        (["Bo Kask founded the yard."], ["In 2001, Ada Lind founded the yard.", "In 2009, she sold the ferry."]),
    ],
    ids=["the next beam", "each event alone", "a quote"],
)
def test_a_draft_that_fails_gives_way(drafts, shown):
    sentences = scribe(scripted(*drafts), EXCERPTS).write([tuple(EXCERPTS)], [None])
    assert [one.text for one in sentences] == shown


@pytest.mark.parametrize(
    ("draft", "support", "is_shown"),
    [
        ("Ada Lind founded the yard in 2001.", -20, True),
        ("Ada Lind established the yard in 2001.", SUPPORT_EACH / 2, False),
        ("Ada Lind established the yard in 2001.", 20, True),
        ("Ada Lind founded the yard in 2002.", 20, False),
    ],
)
def test_the_writers_verdict_may_allow_a_rewording_but_no_wrong_fact(draft, support, is_shown):
    [sentence] = scribe(scripted(draft, support=support), EXCERPTS).write([(EXCERPTS[0],)], [None])
    assert sentence.text == (draft if is_shown else "In 2001, Ada Lind founded the yard.")


def test_a_cut_that_the_proofreader_faults_gives_way_though_no_test_sees_it():
    excerpts = excerpts_of([("In 2020", "The former mayor opens the old pier.")])
    drafts = ["The mayor opened the old pier in 2020.", "The former mayor opened the pier in 2020."]
    for unsound, shown in zip([[], drafts[:1]], drafts, strict=True):
        assert scribe(scripted(*drafts, unsound=unsound), excerpts).write([tuple(excerpts)], [None])[0].text == shown


def test_a_draft_that_leaves_out_too_much_gives_way_to_a_fuller_one():
    excerpts = excerpts_of([("In 2020", "The board approves the sale if the bank agrees.")])
    short, whole = "The board approved the sale in 2020.", "The board approved the sale in 2020 if the bank agreed."
    assert scribe(scripted(short, fuller=[whole]), excerpts).write([tuple(excerpts)], [None])[0].text == whole


@pytest.mark.parametrize(("room", "is_whole"), [(1, True), (0.5, False)])
def test_a_short_event_is_told_nearly_whole_unless_the_summary_is_terse(room, is_whole):
    excerpts = excerpts_of([("In 2002", "Roy Stubbings walks away. The club is wound up and expelled.")])
    cut, whole = "Roy Stubbings walked away in 2002.", "Roy Stubbings walked away in 2002, and the club was expelled."
    writer = Scribe(scripted(cut, fuller=[whole]), quoter_of(Referents("", excerpts)), room=room)
    assert writer.write([tuple(excerpts)], [None])[0].text == (whole if is_whole else cut)


@pytest.mark.parametrize(
    ("date", "shown"), [("In 2009", "In 2009, the ferry was sold."), ("In 2001", "The ferry was sold.")]
)
def test_a_sentence_is_dated_if_its_year_is_not_the_last_one_given(date, shown):
    excerpts = excerpts_of([("In 2001", "Ada Lind founds the yard."), (date, "The ferry is sold.")])
    writer = scribe(scripted("Ada Lind founded the yard in 2001.", "The ferry was sold."), excerpts)
    assert writer.write([(one,) for one in excerpts], [None, None])[1].text == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("In May, Kestrel sent a bill, and Kestrel cancelled it.", "In May, Kestrel sent a bill, and cancelled it."),
        ("The SDF took Raqqa and the SDF declared victory.", "The SDF took Raqqa and declared victory."),
        ("A friend of Kask sent a bill, and Kask paid it.", "A friend of Kask sent a bill, and Kask paid it."),
    ],
)
def test_a_name_is_not_the_subject_twice(text, shown):
    assert without_repeated_subject(text) == shown


def test_an_article_suits_the_name_or_the_figure_after_it():
    excerpts = excerpts_of([("In 1861", "Act of Parliament grants £82m loan and £110 fee.")])
    writer = scribe(scripted("A Act of Parliament granted a £82m loan and a £110 fee in 1861."), excerpts)
    [sentence] = writer.write([tuple(excerpts)], [None])
    assert sentence.text == "An Act of Parliament granted an £82m loan and a £110 fee in 1861."


def test_a_step_that_turns_out_too_long_does_not_take_the_later_ones_with_it():
    texts = ["The yard opens.", "The pier " + "slowly " * 60 + "sinks.", "The ferry burns."]
    plan = plan_of(texts, "yard", "pier", "ferry", quotes=False)
    weighing = SimpleNamespace(joins=lambda told: [-9.0] * (len(told) - 1))
    composer = Composer(plan, weighing, Scribe(scripted(), quoter_of(plan.referents)), None)
    assert [one.events for one in composer.summary(None, 40)] == [[0], [2]]


def test_a_kept_event_is_told_with_the_words_that_it_was_kept_for():
    excerpts = excerpts_of([("In 1988", "The light was automated, and the last keeper left the reef.")])
    drafts = ["The last keeper left the reef in 1988.", "The light was automated in 1988, and the last keeper left."]
    for kept, shown in zip([{}, {0: "automated"}], drafts, strict=True):
        assert scribe(scripted(*drafts), excerpts, kept).write([tuple(excerpts)], [9])[0].text == shown


def test_an_event_that_lends_a_name_is_cited():
    [sentence] = scribe(scripted("Ada Lind sold the ferry in 2009.", read=EXCERPTS), EXCERPTS).write(
        [(EXCERPTS[1],)], [None]
    )
    assert (sentence.text, sentence.events) == ("Ada Lind sold the ferry in 2009.", [0, 1])
    assert (sentence.body, sentence.renumbered([4, 7]).told) == ("Ada Lind sold the ferry.", [7])


def test_a_shortlist_holds_what_is_needed_then_the_best_that_fit_in_time_order(tiny_base_folder):
    writer = load_model(tiny_base_folder)[0].writer
    excerpts = excerpts_of(("", f"Pier {letter} opens.") for letter in "ABCDEF")
    ranked = [excerpts[i] for i in (4, 1, 3, 0, 2, 5)]
    shortlist = Shortlist(writer, "", ranked, 3 * len(writer.ids_of("| Pier A opens.")), needed=[excerpts[5]])
    assert [one.number for one in shortlist.excerpts] == [1, 4, 5]
    read = np.array(shortlist.source.ids)[shortlist.source.aside(shortlist.places([4])) == 0]
    assert writer.tokenizer.decode(read, skip_special_tokens=True) == "Summarize the timeline. | Pier E opens."


def test_a_quoted_pronoun_comes_after_its_name():
    assert [one.events for one in scribe(scripted(), EXCERPTS).write([(EXCERPTS[1],)], [None])] == [[0], [1]]


def test_a_draft_that_goes_on_to_a_later_event_is_cut_before_it():
    [sentence] = scribe(scripted(TRUE, read=EXCERPTS), EXCERPTS).write([(EXCERPTS[0],)], [None])
    assert (sentence.text, sentence.events) == ("Ada Lind founded the yard in 2001.", [0])


@pytest.mark.parametrize(
    ("text", "openings"),
    [
        ("The yard bought nails, oak and pine planks, a load that was lost at sea.", []),
        ("The yard bought nails, oak, and pine that had rotted.", []),
        ("The yard hired Ada Lind and Bo Kask, a pair that had built the pier.", []),
        ("The yard said that Ada Lind and Bo Kask built the pier.", []),
        ("The yard said that Ada Lind, Cy Moen, and Bo Kask built the pier.", []),
        ("The yard bought oak, and the town built a ferry.", ["The yard bought oak."]),
        ("The yard bought oak and built a ferry.", ["The yard bought oak."]),
        ("The yard bought oak, and it built a ferry.", ["The yard bought oak."]),
    ],
)
def test_a_draft_is_not_cut_inside_a_list(text, openings):
    brief = Brief("", (), excerpts_of([("", text)]), [])
    assert list(with_openings(iter([text]), brief)) == [text, *openings]


@pytest.mark.parametrize(
    ("first", "name"),
    [
        ("Maja Ek joins.", "Maja Ek"),
        ("Maja Ek hires Oskari Ek.", "Ek"),
        ("Amber Maja Ek joins.", "Amber Maja Ek"),
        ("Meets Maja Ek.", "Maja Ek"),
    ],
)
def test_a_surname_is_made_whole_the_first_time_if_only_one_person_has_it(first, name):
    excerpts = excerpts_of([("In 2001", first), ("In 2009", "Ek sells the ferry.")])
    [sentence] = scribe(scripted("Ek sold the ferry in 2009."), excerpts).write([(excerpts[1],)], [None])
    assert sentence.text == f"{name} sold the ferry in 2009."


def test_a_quote_gives_a_whole_name_and_cites_its_source():
    excerpts = excerpts_of([("In 2001", "Maja Ek joins."), ("In 2009", "Ek sells the ferry.")])
    [sentence] = scribe(scripted(), excerpts).write([(excerpts[1],)], [None])
    assert (sentence.text, sentence.events, sentence.told) == ("In 2009, Maja Ek sold the ferry.", [0, 1], [1])


@pytest.mark.parametrize(
    ("first", "written", "name"),
    [
        ("The Orla Board of Lights (OBL) meets.", "", "OBL (Orla Board of Lights)"),
        ("The Orla Board of Lights (OBL) meets.", "The Orla Board of Lights met.", "OBL"),
        ("The Orla Board of Lights (OBL) meets.", "OBL met.", "OBL"),
        ("Ada Lind (OBL) resigns.", "", "OBL"),
    ],
)
def test_initials_are_spelt_out_once_if_the_timeline_does_so(first, written, name):
    text, _ = Names(excerpts_of([("", first)]), answering()).introduced("OBL staff struck, and OBL closed.", written)
    assert text == f"{name} staff struck, and OBL closed."


@pytest.mark.parametrize(
    ("text", "past"),
    [
        ("They wound him, and he doesn't.", "They wounded him, and he didn't."),
        ('It is "a war that is over".', 'It was "a war that is over".'),
        ("It cannot, and they fled.", "It could not, and they fled."),
        ("It opens sync.js and /etc/shows.", "It opened sync.js and /etc/shows."),
        ("It is not yet run, and has now come.", "It was not yet run, and had now come."),
        ("It agrees to replace them and pay.", "It agreed to replace them and pay."),
        ("It agreed to stop, pay or go.", "It agreed to stop, pay or go."),
        ("It tries to flee and sinks.", "It tried to flee and sank."),
        ("They try to flee and drown.", "They tried to flee and drowned."),
        ("Fraud count dismissed; others proceed.", "Fraud count dismissed; others proceeded."),
        ("It authorises line from Askby.", "It authorised line from Askby."),
        ("It doesn't dock.", "It didn't dock."),
    ],
)
def test_only_a_possible_verb_outside_a_quotation_is_offered_in_the_past(text, past):
    assert in_the_past(text, lambda new, old: True) == past
    assert in_the_past(text, lambda new, old: False) == text


def test_a_month_gets_its_year_where_the_reader_has_another_in_mind():
    excerpts = excerpts_of([("In May 2001", "The yard opens."), ("In April 2002", "The yard burns.")])
    writer = scribe(scripted("The yard opened in May 2001, and it burned in April."), excerpts)
    assert (
        writer.write([tuple(excerpts)], [None])[0].text == "The yard opened in May 2001, and it burned in April 2002."
    )


@pytest.mark.parametrize(
    ("month", "last"), [("April", "The yard burned."), ("November", "In November, the yard burned.")]
)
def test_a_sentence_long_after_the_date_before_it_gets_its_own(month, last):
    excerpts = excerpts_of([("In March 2001", "The yard opens."), (f"In {month} 2001", "The yard burns.")])
    writer = scribe(scripted("The yard opened in March 2001.", "The yard burned."), excerpts)
    assert writer.write([(one,) for one in excerpts], [None, None])[1].text == last


def told_after_1988(text, *drafts):
    """The second sentence of a summary whose events state their own dates."""
    first = "In 1988, Ada Lind joined the yard, where she worked until 1997."
    excerpts = excerpts_of([("", first), ("", text)])
    writer = scribe(scripted("Ada Lind joined the yard in 1988.", drafts[0], fuller=drafts[1:]), excerpts)
    return writer.write([(one,) for one in excerpts[:2]], [None, None])[1].text


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("In March 2006 Lind bought the ferry.", "In March 2006"),
        ("In late 2006, Lind bought the ferry.", "In late 2006"),
        ("By 2006, Lind had savings and bought the ferry.", "By 2006"),
        ("Later that same year, Lind bought the ferry. She ran it from August 1997.", "In 1997"),
        ("In 2001, the yard closed. That year, Lind bought the ferry.", "In 2001"),
    ],
)
def test_a_date_that_opens_an_events_own_text_is_put_back(text, date):
    assert told_after_1988(text, "Lind bought the ferry.") == f"{date}, Lind bought the ferry."


@pytest.mark.parametrize(
    "text",
    [
        "In 1988, Lind bought the ferry.",
        "Lind bought the ferry. She sold it in 2006.",
        "Later that year, Lind bought the ferry. She sold it in 2006.",
        "Lind bought the ferry (built in 1950).",
    ],
)
def test_the_date_of_another_deed_is_not_put_before_a_sentence(text):
    assert told_after_1988(text, "Lind bought the ferry.") == "Lind bought the ferry."


@pytest.mark.parametrize(
    "text",
    [
        "Lind bought the ferry in 2006.",
        "Lind bought the ferry built in 1950.",
        "After a fire in 2006, Lind bought the ferry.",
        "In 2001, Lind moved to Leith, where she bought the ferry.",
        "After the yard closed at the end of 2005, Lind bought the ferry.",
        "Lind bought the ferry on the night of August 17/18, 2006.",
        "Six years later, Lind bought the ferry.",
    ],
)
def test_a_draft_that_loses_a_date_which_cannot_be_put_back_is_not_shown(text):
    assert told_after_1988(text, "Lind bought the ferry.") == text


def test_an_event_without_a_word_is_quoted():
    assert told_after_1988("?!", "Lind bought the ferry.") == "?!"


def test_a_quote_in_its_authors_voice_stands_in_quotation_marks():
    excerpts = excerpts_of([("In 2001", "We are closing our yard.")])
    assert (
        scribe(scripted(), excerpts).write([tuple(excerpts)], [None])[0].text == "In 2001: “We are closing our yard.”"
    )


@pytest.mark.parametrize("name", ["Elon Ek", "Dr. Elon Ek"])
def test_a_first_name_that_the_timeline_lacks_is_left_out(name):
    excerpts = excerpts_of([("In 2009", "Dr. Ek sells the ferry, which is old.")])
    [sentence] = scribe(scripted(f"{name} sold the ferry in 2009."), excerpts).write([tuple(excerpts)], [None])
    assert sentence.text == name.replace("Elon ", "") + " sold the ferry in 2009."


def test_a_number_before_a_name_is_no_first_name():
    assert without_guessed_names("Five Norvik ferries sank.", "5 Norvik ferries sink.") == "Five Norvik ferries sank."


@pytest.mark.parametrize("toll", ["killing all 89 people", "leaving almost 200 dead", "with the loss of nine lives"])
def test_a_draft_with_the_toll_is_preferred(toll):
    excerpts = excerpts_of([("In 2009", f"The night ferry Orla sinks off Sund, {toll}.")])
    short, full = (f"The night ferry Orla sank off Sund in 2009{end}." for end in ("", f", {toll}"))
    assert scribe(scripted(short, fuller=[full]), excerpts).write([tuple(excerpts)], [None])[0].text == full


@pytest.mark.parametrize("later", ["The paper retracts its bribes story.", "The bribes story is to be withdrawn."])
def test_a_claim_brings_the_event_that_takes_it_back(later):
    texts = ["A paper reports that the mayor took bribes.", "The pier opens.", later]
    assert [one.event for one in plan_of(texts, "reports", quotes=False).step(0).excerpts] == [0, 2]


def test_a_record_takes_nothing_back():
    texts = ["Kask loses his medal.", "Kask is the first to be stripped of a medal."]
    assert [one.event for one in plan_of(texts, "loses", quotes=False).step(0).excerpts] == [0]


@pytest.mark.parametrize(("second", "told"), [("A clerk, Bo Kask, was hired.", [2, 1]), ("Lind buys a crane.", [2])])
@pytest.mark.parametrize("third", ["A court jails him.", "Divers find his body."])
def test_a_pronoun_brings_the_newcomer_whom_it_means(second, third, told):
    plan = plan_of(["Jon Lind founds the yard.", second, third], third, title="Jon Lind", quotes=False)
    assert [one.event for one in plan.step(0).excerpts] == told


@pytest.mark.parametrize(
    ("last", "told"),
    [
        ("That eclipses the Orla spill.", [2, 1]),
        ("But this is disputed.", [2, 1]),
        ("That evening the well is capped.", [2]),
        ("Those who fish there sue.", [2]),
    ],
)
def test_an_opening_that_brings_what_was_said_last(last, told):
    plan = plan_of(["A judge lifts the ban.", "The spill reaches four million barrels.", last], last, quotes=False)
    assert [one.event for one in plan.step(0).excerpts] == told


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("It failed at 06:14 on 17 September 2024 in all regions.", "It failed in all regions."),
        ("In September, it failed.", "It failed."),
        ("It was due in October.", "It was due in October."),
    ],
)
def test_a_bullet_does_not_repeat_its_date(text, body):
    assert without_entry_date(text, "On 17 September 2024 at 06:14") == body


def test_citations_are_inferred_from_a_plain_sentence():
    excerpts = excerpts_of(
        [("In 2001", "Lind founds the yard."), ("In 2004", "It floods."), ("In 2009", "It is sold.")]
    )
    assert [one.event for one in Citer(excerpts).cite("Lind founded the yard, which was sold in 2009.").told] == [0, 2]


def test_a_word_that_the_writer_cannot_spell_comes_back_whole():
    text = "Målfrid met Malfrid in 東京."
    stand_ins = StandIns(text, str.isascii)
    assert stand_ins.put_in(text).isascii() and stand_ins.take_out(stand_ins.put_in(text)) == text


@pytest.mark.parametrize("events", [["The ferry began to run."], ["The ferry began to run.", "A car deck was added."]])
def test_a_plain_generate_summarizes_undated_events(tiny_base_folder, events):
    model, tokenizer = load_model(tiny_base_folder)
    ids = model.generate(**tokenizer(events, return_tensors="pt"), sentences=2)
    assert tokenizer.decode(ids[0], skip_special_tokens=True) == " ".join(events)


def test_a_setting_changed_on_loading_is_no_option_of_generate(tiny_base_folder):
    model, tokenizer = load_model(tiny_base_folder, int8=False)
    assert not model.writer.int8
    assert model.summarize(tokenizer, [["The ferry began to run."]])[0]["summary_text"] == "The ferry began to run."
