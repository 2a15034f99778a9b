"""A sentence is never parted from one that gives it its meaning, however much the model likes it."""

import pytest

from modeling_mts.summarize.embedded.candidates import source_sentences
from modeling_mts.summarize.embedded.choice import Chooser
from modeling_mts.summarize.wishes import Wishes
from modeling_mts.text.words import language_of
from mts_tokenization import train_tokenizer

TOKENIZER = train_tokenizer(["Any text will do."], 300)


def chosen(events, liked, sentences, chances=(0.9, 0.01)):
    """The sentences taken by a model that wants those that hold `liked`."""
    encoded = TOKENIZER.encode_timeline(events)
    whole = " ".join(event.text for event in encoded.events)
    source, _ = source_sentences(encoded, [[0.0] * 3] * len(encoded.ids), language_of(whole))
    for one in source:
        one.words = [word._replace(chances=[chances[liked not in one.text]] * 3) for word in one.words]
    forms = Chooser(source, True, 30, sentences, None, Wishes()).choose()
    assert forms
    return [form.text for form in forms]


def test_background_does_not_take_its_entrys_date():
    events = [{"date": "2020-01-26", "text": "A ferry capsizes off Sund. Bo Lind coached a rowing team."}]
    assert chosen(events, "coached", 1) == ["A ferry capsizes off Sund."]
    assert chosen(events, "coached", 2) == ["A ferry capsizes off Sund.", "Bo Lind coached a rowing team."]


def test_further_news_of_the_day_can_stand_alone():
    events = [{"date": "2020-01-26", "text": "A ferry capsizes off Sund. The mayor resigns."}]
    assert chosen(events, "mayor", 1) == ["The mayor resigns."]


@pytest.mark.parametrize(
    "leaning",
    [
        "The following year, the yard burned.",
        "The yard burned two years later.",
        "Later that month the yard burned.",
        "The yard burned around this time.",
        "Because of these debts, the yard burned.",
    ],
)
def test_a_sentence_that_points_back_needs_its_neighbour(leaning):
    events = ["In 1901, a yard opened.", f"In 1950, a bank called in its loans. {leaning}"]
    assert leaning not in chosen(events, "burned", 1)
    assert chosen(events, "burned", 3)[1:] == ["In 1950, a bank called in its loans.", leaning]


@pytest.mark.parametrize("leaning", ["同年，船厂失火。", "次年，船廠失火。", "三年后，船厂失火。"])
def test_a_chinese_relative_time_needs_its_neighbour(leaning):
    events = ["1901年，船厂开业。", f"1950年，银行收回贷款。{leaning}"]
    assert leaning not in chosen(events, "失火", 1)
    assert leaning in chosen(events, "失火", 3)


@pytest.mark.parametrize(
    "event",
    ["Two years later, in 1952, the yard burned.", {"date": "1952", "text": "Two years later, the yard burned."}],
)
def test_a_relative_time_with_a_date_of_its_own_can_stand_alone(event):
    assert "burned" in chosen(["In 1950, a bank called in its loans.", event], "burned", 1)[0]


@pytest.mark.parametrize(
    ("events", "liked"),
    [
        (["In 1901, a yard opened.", "In 1950, a bank failed. In October the yard burned."], "yard"),
        (["1901年，船厂开业。", "1950年，银行倒闭。10月5日，船厂失火。"], "船厂"),
    ],
)
def test_a_month_without_its_year_does_not_follow_another_year(events, liked):
    assert "1950" in "".join(chosen(events, liked, 2))


def test_a_story_keeps_each_third_unless_the_model_is_sure():
    texts = ["A yard opened.", "A fire began.", "A ship sailed."]
    events = [{"date": f"190{i}", "text": text} for i, text in enumerate(texts)]
    assert chosen(events, "ship", 3, (0.3, 0.001)) == texts
    assert chosen(events, "ship", 1, (0.9, 0.001)) == texts[2:]


def test_background_is_no_way_out_of_a_tight_limit(summarizer):
    with pytest.warns(UserWarning, match="cut safely"):
        (summary,) = summarizer([("2020", "A ferry capsizes off the coast near Sund. Bo Lind rowed.")], words=2)
    assert "capsizes" in summary["summary_text"]
