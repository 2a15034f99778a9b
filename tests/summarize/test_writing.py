"""What is shown when the writer is wrong, and what the plan never tells alone."""

import pytest
import torch

from modeling_mts.hub.loading import load_model
from modeling_mts.summarize.citations import Citer
from modeling_mts.summarize.dating import without_entry_date
from modeling_mts.summarize.excerpts import excerpts_of
from modeling_mts.summarize.plan import Plan
from modeling_mts.summarize.spelling import StandIns
from modeling_mts.summarize.wishes import Wishes
from modeling_mts.summarize.write import Scribe

EXCERPTS = excerpts_of([("In 2001", "Ada Lind founds the yard."), ("In 2009", "She sells the ferry.")])
TRUE = "Ada Lind founded the yard in 2001 and sold the ferry in 2009."


class Scripted:
    def __init__(self, *texts):
        self.texts = texts

    def drafts(self, prompt, search):
        return iter(self.texts)

    def can_spell(self, word):
        return True


@pytest.mark.parametrize(
    ("drafts", "shown"),
    [
        ([TRUE.replace("2009", "2010"), TRUE], [TRUE]),
        (
            ["Ada Lind founded the yard in 2001."],
            ["Ada Lind founded the yard in 2001.", "In 2009, she sells the ferry."],
        ),
        (["Bo Kask founded the yard."], ["In 2001, Ada Lind founds the yard.", "In 2009, she sells the ferry."]),
    ],
    ids=["the next beam", "each event alone", "a quote"],
)
def test_a_draft_that_fails_gives_way(drafts, shown):
    sentences = Scribe(Scripted(*drafts), "", EXCERPTS, {}, True).write([tuple(EXCERPTS)], [None])
    assert [one.text for one in sentences] == shown


def test_a_kept_event_is_told_with_the_words_that_it_was_kept_for():
    excerpts = excerpts_of([("In 1988", "The light was automated, and the last keeper left the reef.")])
    drafts = ["The last keeper left the reef in 1988.", "The light was automated in 1988, and the last keeper left."]
    for kept, shown in zip([{}, {0: "automated"}], drafts, strict=True):
        assert Scribe(Scripted(*drafts), "", excerpts, {}, True, kept).write([tuple(excerpts)], [9])[0].text == shown


def test_a_quoted_pronoun_comes_after_its_name():
    assert [one.events for one in Scribe(None, "", EXCERPTS, {}, True).write([(EXCERPTS[1],)], [None])] == [[0], [1]]


def test_a_claim_brings_the_event_that_takes_it_back(tiny_base_folder):
    texts = ["A paper reports that the mayor took bribes.", "The pier opens.", "The paper retracts its bribes story."]
    with torch.inference_mode():
        plan = Plan(
            load_model(tiny_base_folder)[0].planner, "", excerpts_of(("", one) for one in texts), Wishes({0: ""})
        )
    assert [one.event for one in plan.step(0).excerpts] == [0, 2]


@pytest.mark.parametrize(("second", "told"), [("A clerk, Bo Kask, was hired.", [2, 1]), ("Lind buys a crane.", [2])])
def test_a_pronoun_brings_the_newcomer_whom_it_means(tiny_base_folder, second, told):
    excerpts = excerpts_of(("", one) for one in ["Jon Lind founds the yard.", second, "A court jails him."])
    with torch.inference_mode():
        plan = Plan(load_model(tiny_base_folder)[0].planner, "Jon Lind", excerpts, Wishes({2: ""}))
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
