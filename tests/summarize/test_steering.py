import json

import pytest

from modeling_mts import InputError, pipeline, read_timelines

from ..conftest import EXAMPLES

LIGHTHOUSE = EXAMPLES / "lighthouse.csv"
EVENTS = next(read_timelines(LIGHTHOUSE)).events


@pytest.fixture(scope="module", params=["embedded", "base"])
def summarize(request, tiny_base_folder):
    made = pipeline(model="mts-en" if request.param == "embedded" else str(tiny_base_folder))
    return lambda source=LIGHTHOUSE, **options: made(source, **options)[0]


def told(result):
    numbers = {event for sentence in result["sentences"] for event in sentence["events"]}
    assert numbers
    return numbers


def holding(words):
    numbers = {number for number, event in enumerate(EVENTS) if words in event.text}
    assert numbers
    return numbers


def test_a_period_holds_its_whole_years_and_keeps_the_events_numbers(summarize):
    years = {EVENTS[number].date[:4] for number in told(summarize(since=1902, until="1948", sentences=9))}
    assert years == {"1902", "1941", "1948"}


def test_what_is_kept_is_told_and_what_is_dropped_is_not(summarize):
    assert holding("fog signal") <= told(summarize(keep="FOG signal", sentences=1))
    assert not holding("lighthouse") & told(summarize(drop=["lighthouse"], sentences=9))


def test_a_focus_comes_first(summarize):
    assert holding("fog signal") <= told(summarize(focus="fog signal", sentences=1))


@pytest.mark.parametrize("words", [25, 50, 80])
def test_a_length_is_kept_to_and_used(summarize, words):
    assert 0.55 * words <= len(summarize(words=words)["summary_text"].split()) <= words


@pytest.mark.parametrize("sentences", [1, 3, 6])
def test_as_many_sentences_are_written_as_are_asked_for(summarize, sentences):
    assert len(summarize(sentences=sentences)["sentences"]) == sentences


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keep": "zeppelin"}, "no event holds 'zeppelin'"),
        ({"drop": "zeppelin"}, "no event holds 'zeppelin'"),
        ({"keep": "fog", "drop": "signal"}, "both kept and dropped"),
        ({"keep": "fog", "since": 1990}, "matches no event between"),
        ({"since": 2500}, "no event falls in that period"),
        ({"since": 1950, "until": 1900}, "later than"),
        ({"since": "Monday"}, "not a clear date"),
    ],
)
def test_a_wish_that_cannot_be_met_is_an_error(summarize, options, message):
    with pytest.raises(InputError, match=message):
        summarize(**options)


def test_the_command_steers_a_chinese_summary(mts):
    said = mts("summarize", EXAMPLES / "teahouse.md", "--keep", "红茶", "--sentences", 1, "--format", "json").out
    assert "红茶" in json.loads(said)["summary"]
