import warnings

import pytest

from modeling_mts import pipeline

TRADITIONAL = [
    ("1952", "青嶼茶社在碼頭旁開業，最初只有四張桌子。"),
    ("1994-09", "與Harbour Blend Tea Company合併"),
    ("2021", "青嶼茶社被列為市級歷史建築。"),
]


def test_chinese_keeps_its_script_and_its_latin_names(summarizer):
    assert summarizer(TRADITIONAL, sentences=3)[0]["sentences"][1]["text"] == (
        "1994年，與Harbour Blend Tea Company合併。"
    )


def test_free_chinese_keeps_its_script_too(summarizer):
    text = summarizer(TRADITIONAL, title="青嶼茶社", free=True)[0]["summary_text"]
    assert "青嶼茶社" in text and not set(text) & set("为于与国历级业\ufffd")


def test_another_language_gets_a_warning_whole_sentences_and_no_english(summarizer):
    text = "Die Werft wurde von der Stadt gekauft (das ist nicht sicher), und ein Teil wurde geschlossen."
    with pytest.warns(UserWarning, match="no model for this language"):
        assert summarizer([("1990-03-14", text)])[0]["summary_text"] == f"1990-03-14: {text}"


def test_a_named_model_warns_of_text_in_the_other_language():
    summarize = pipeline(model="mts-en")
    with pytest.warns(UserWarning, match="text is in Chinese, and this model was trained on English"):
        summarize(TRADITIONAL)
    with warnings.catch_warnings(action="error"):
        summarize(["1990: A yard opened."])
