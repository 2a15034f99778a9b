import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mts_tokenization import MTSTokenizer, train_tokenizer
from mts_tokenization.date_phrases import date_phrase

CORPUS = ["The mill opened in 1990.", "The mill closed, and the shop opened.", "工厂于1990年开业。", "工厂 关闭 了"] * 5
TOKENIZERS = {kind: train_tokenizer(CORPUS, 400, kind) for kind in ("subwords", "words")}
ODD = ["Målfrid  ran\tfar 🏃", " a <sep> b </s><0x41> <unk>", "臺灣的NASA团队", ""]
both_kinds = pytest.mark.parametrize("kind", TOKENIZERS)


@both_kinds
@settings(derandomize=True, max_examples=60, deadline=None)
@given(events=st.lists(st.text(max_size=30) | st.sampled_from(ODD), min_size=1, max_size=4))
def test_any_events_come_back_exactly(kind, events):
    tokenizer = TOKENIZERS[kind]
    encoded = tokenizer.encode_timeline(events, title="Zoë")
    decoded = tokenizer.decode_timeline(encoded.ids, encoded.unknown)
    assert (decoded["title"], [event["text"] for event in decoded["events"]]) == ("Zoë", events)


@both_kinds
def test_a_copied_unseen_word_comes_back_after_saving(kind, tmp_path):
    TOKENIZERS[kind].save_pretrained(tmp_path)
    tokenizer, events = MTSTokenizer.from_pretrained(tmp_path), ["Målfrid opened the mill.", *ODD]
    encoded = tokenizer(events, text_target="The mill Målfrid opened")
    assert encoded == TOKENIZERS[kind](events, text_target="The mill Målfrid opened")
    assert tokenizer.decode(encoded["labels"], skip_special_tokens=True, source=events) == "The mill Målfrid opened"


def test_unknown_words_get_ids_of_their_own_in_each_timeline():
    tokenizer = TOKENIZERS["words"]
    size = len(tokenizer)
    batch = tokenizer([["Ada Bo Ada"], ["Bo"]], text_target=["Bo Cy", "Bo"], padding=True)
    assert batch["input_ids"] == [[size, size + 1, size, 4], [size, 4, 1, 1]]
    assert batch["labels"] == [[size + 1, 0, 3], [size, 3, -100]]


def test_running_out_of_copy_slots_is_not_silent():
    with pytest.warns(UserWarning, match="copy slots"):
        assert train_tokenizer(CORPUS, 400, "words", copy_slots=1)(["Ada Bo"])["input_ids"][1] == 0


def test_spaced_chinese_words_stay_whole():
    assert len(TOKENIZERS["words"](["工厂 关闭 了"])["input_ids"]) == 4


def test_no_events_is_an_error():
    with pytest.raises(ValueError, match="no events"):
        TOKENIZERS["subwords"]([])


def test_a_date_given_apart_reaches_the_ids():
    tokenizer = TOKENIZERS["subwords"]
    ids = tokenizer([{"date": "1987-04-02", "text": "It opened."}])["input_ids"]
    assert tokenizer.decode(ids) == "On 2 April 1987<date> It opened.<sep>"


@pytest.mark.parametrize(
    ("date", "text", "phrase"),
    [
        ("1998", "In 1998 it opened.", ""),
        ("1998", "It cost $1998.", "In 1998"),
        ("0910", "Founded in 910.", ""),
        ("1998-03", "The 1998 budget passed.", "In March 1998"),
        ("2004-09-03", "On Sept. 3rd, 2004 it closed.", ""),
        ("2004-09-03", "It closes on 13 September 2004.", "On 3 September 2004"),
        ("2024-03-05T14:07:09+01:00", "It failed.", "On 5 March 2024 at 14:07:09 UTC+01:00"),
        ("2008-08-08", "二〇〇八年八月八日开幕。", ""),
    ],
)
def test_a_date_is_spelled_out_unless_the_text_states_it(date, text, phrase):
    assert date_phrase(date, text, chinese=False) == phrase
