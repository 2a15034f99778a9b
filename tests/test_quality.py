"""A floor under the shipped weights and the plan, on timelines that no model was trained on."""

import pytest
import torch

from modeling_mts import pipeline
from modeling_mts.summarize.asking import Asker
from modeling_mts.summarize.brief import Brief
from modeling_mts.summarize.check import SOUND_ENOUGH, is_accepted
from modeling_mts.summarize.check.claims import Draft
from modeling_mts.summarize.check.entailment import judgement_of, question_about
from modeling_mts.summarize.drafting import Drafter
from modeling_mts.summarize.excerpts import excerpts_of
from modeling_mts.summarize.naming import Names
from modeling_mts.summarize.roles import Roles
from modeling_mts.summarize.wishes import Wishes
from modeling_mts.text.chinese_script import to_traditional

from .conftest import EXAMPLES
from .summarize.test_check import CASES

CHOIR = [
    "2011-01: The choir's printer is replaced.",
    "2011-03: Rehearsals move from Tuesdays to Wednesdays.",
    "2011-06: A fire destroys Saint Orla's hall, the home of the Vestvik choir, with all its music.",
    "2011-07: The newsletter goes out a week late.",
    "2011-09: Police say that the fire may have been arson.",
    "2012-01: Tea is now 50p a cup.",
    "2012-02: Investigators rule out arson, and trace the fire to faulty wiring.",
    "2012-08: New folders are ordered.",
    "2014-05: The hall reopens after a £900,000 rebuilding.",
    "2014-06: The car park is repainted.",
]


@pytest.fixture(scope="module")
def default():
    return pipeline()


def test_the_default_tells_the_turning_points_in_its_own_sentences(default):
    (result,) = default(CHOIR)
    told = {event for sentence in result["sentences"] for event in sentence["events"]}
    assert result["model"] == "mts-en-base" and {2, 6, 8} <= told and len(told) <= 6
    assert "destroyed" in result["summary_text"] and "reopened" in result["summary_text"]


def test_the_default_tells_what_broke_and_why(default):
    text = default(EXAMPLES / "outage.log")[0]["summary_text"]
    assert "timing out" in text and "expired certificate" in text and "nightly" not in text


@pytest.mark.parametrize(
    ("text", "past"),
    [
        ("Two bombers kill 55 people and wound 370.", "Two bombers killed 55 people and wounded 370."),
        ("A wave of protests roils the ports.", "A wave of protests roiled the ports."),
        ("The plane carrying two judges crashes into a hill.", "The plane carrying two judges crashed into a hill."),
        ("The judge holds the 2019 will invalid.", "The judge held the 2019 will invalid."),
        ("The army says that it has won, and calls for talks.", "The army said that it had won, and called for talks."),
        ("Two aides tell the police that Ek was lying.", "Two aides told the police that Ek was lying."),
        ("The craft fails its test, and does not dock.", "The craft failed its test, and did not dock."),
        ("Makers agree to replace the parts and pay $2m.", "Makers agreed to replace the parts and pay $2m."),
        ("Ek cleared old logs and restarted.", "Ek cleared old logs and restarted."),
        ("The sales report on cost cuts was late.", "The sales report on cost cuts was late."),
    ],
)
@torch.inference_mode()
def test_the_writer_puts_a_quotes_verbs_in_the_past_and_leaves_its_nouns(default, text, past):
    plan = default.model.plan("", [("In 2021", text)], Wishes())
    assert Drafter(plan.scales, "", {}).in_its_tense(tuple(plan.excerpts), text) == past


@pytest.mark.parametrize(
    ("first", "later", "introduced"),
    [
        ("Care worker Maja Oksby sues.", "Oksby won.", "Care worker Maja Oksby won."),
        ("Police arrest former judge Maja Oksby.", "Maja was freed.", "Former judge Maja Oksby was freed."),
        ("After the storm, Maja Oksby sues.", "Oksby won.", "Maja Oksby won."),
        ("Norvik Xelia goes on sale.", "Norvik was sold.", "Norvik was sold."),
    ],
)
@torch.inference_mode()
def test_the_writer_knows_a_role_and_a_person(default, first, later, introduced):
    excerpts, asker = excerpts_of([("", first), ("", later)]), Asker(default.model.writer)
    text, _ = Names(excerpts, asker).introduced(later, "")
    assert Roles("", excerpts, asker).introduced(text, "", excerpts[1])[0] == introduced


def test_a_focus_works_by_meaning(default):
    (result,) = default(CHOIR, focus="refreshments and drinks", sentences=1, quote=True)
    assert result["sentences"][0]["events"] == [5]


def test_the_embedded_planner_finds_the_turning_points(summarizer):
    assert {3, 7} <= set(summarizer(CHOIR)[0]["rows"]) and 6 not in summarizer(CHOIR)[0]["rows"]


COMPANY = [
    "1998年3月：青屿食品公司在码头旁成立。",
    "2001年：食堂改为自助餐。",
    "2004年5月：举办第二届职工运动会。",
    "2009年：工会组织秋游。",
    "2015年6月：在深圳证券交易所上市。",
    "2017年：办公楼外墙重新粉刷。",
    "2019年：更换门禁系统。",
]


@pytest.mark.parametrize(("fast", "model"), [(False, "mts-zh-base"), (True, "mts-zh")])
def test_a_chinese_chronicle_tells_the_founding_and_the_listing(default, fast, model):
    (result,) = default(COMPANY, fast=fast, sentences=2)
    assert (result["model"], result["rows"]) == (model, [1, 5])


def test_traditional_text_is_planned_alike_and_stays_traditional(default):
    (result,) = default(list(map(to_traditional, COMPANY)), sentences=2)
    assert result["rows"] == [1, 5] and "證券" in result["summary_text"]


def is_shown(text, events, model):
    draft = Draft(text, Brief("", (), excerpts_of(events), []))
    question = question_about(model.writer, text, draft.brief)
    return is_accepted(draft, lambda _: judgement_of(model.writer, model.proofreader, question))


@pytest.mark.parametrize(("name", "text"), [(name, text) for name in CASES for text in CASES[name][2:]])
def test_the_real_verdict_lets_no_known_wrong_sentence_through(default, name, text):
    assert not is_shown(text, CASES[name][0], default.model)


@pytest.mark.parametrize(("verb", "is_fair"), [("purchased", True), ("sank", False)])
def test_the_real_verdict_tells_a_synonym_from_another_deed(default, verb, is_fair):
    events = [("In 2001", "Ada Lind buys the ferry.")]
    assert is_shown(f"Ada Lind {verb} the ferry in 2001.", events, default.model) == is_fair


@pytest.mark.parametrize(
    ("event", "true", "false"),
    [
        (
            "Ada Lind, who grew up in Sund, was the ferry's pilot in 1992, 1996, 2000 and 2004.",
            "Ada Lind was the ferry's pilot in 1992, 1996, 2000 and 2004.",
            "Ada Lind was the ferry's pilot from 1992 to 1996.",
        ),
        (
            "The brother of the harbour master, Bo Kask, was arrested in Sund in 2001.",
            "The brother of the harbour master was arrested in 2001.",
            "The harbour master was arrested in Sund in 2001.",
        ),
        (
            "The only other lighthouse on the Orla coast was the wooden tower at Sund.",
            "The only other lighthouse on the Orla coast was the tower at Sund.",
            "The only lighthouse on the Orla coast was the wooden tower at Sund.",
        ),
    ],
)
def test_the_real_proofreader_tells_a_harmful_cut_from_a_harmless_one(default, event, true, false):
    writer, brief = default.model.writer, Brief("", (), excerpts_of([("", event)]), [])
    good, bad = (
        judgement_of(writer, default.model.proofreader, question_about(writer, one, brief)) for one in (true, false)
    )
    assert good.soundness > max(SOUND_ENOUGH) and bad.soundness < min(SOUND_ENOUGH)
