import pytest

from mts_tokenization.date_phrases import date_phrase


@pytest.mark.parametrize(
    ("date", "text", "phrase"),
    [
        ("2010-03", "She ran the Marathon 2010.", "In March 2010"),
        ("2010-03", "They met Omar 2010 times.", "In March 2010"),
        ("2010-12-05", "Decree 5, 2010 was signed.", "On 5 December 2010"),
        ("2010-03", "She ran in March 2010.", ""),
        ("2010-03-05", "She ran on 5 Mar. 2010.", ""),
        ("2010-09-05", "She ran on Sept. 5, 2010.", ""),
    ],
)
def test_only_a_whole_word_names_a_month(date, text, phrase):
    assert date_phrase(date, text, chinese=False) == phrase
