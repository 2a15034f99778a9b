import numpy as np
import pytest

from modeling_mts import pipeline
from modeling_mts.metrics.treebank import in_treebank_form
from modeling_mts.text.words import words_of


@pytest.fixture(scope="module")
def headline():
    writer = pipeline("headline-generation")
    return lambda sentence, **options: writer(sentence, **options)[0]["summary_text"]


LONG = "The Vestvik city council has approved a new tram line to the harbour after a debate that lasted all night."


@pytest.mark.parametrize("mode", ["abstractive", "extractive", "compression"])
def test_a_length_in_words_or_a_cap_in_bytes_is_kept(headline, mode):
    assert len(headline(LONG, mode=mode, words=7).split()) == 7
    assert 20 < len(headline(LONG, mode=mode, max_bytes=40).encode()) <= 40


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        (
            "Målfrid van der Berg has sold 3.5 million records in Norway since her first tour.",
            ["Målfrid van der Berg", "3.5 million"],
        ),
        ("The government of Sund will not raise the tax on fuel this year, a spokesman said.", ["not raise"]),
        (
            "A former banker from the town of Orla allegedly stole $40,000 from a charity in May.",
            ["allegedly stole $40,000"],
        ),
        ("The mayor took a bribe from a builder in Sund last year, which she denies.", ["denies"]),
        ("The mayor took bribes from a builder in Sund, the paper wrongly reported.", ["wrongly reported"]),
        ("The board approved the merger on Monday, provided that it sells two depots.", ["provided that it sells"]),
        ("The firm will close its shops in the north, excluding the one in Sund.", ["excluding"]),
        ("The toll from the flood in Sund was put at 40, later corrected to 12.", ["corrected to 12"]),
        ("A banker was convicted of fraud in Sund, but cleared on appeal.", ["cleared"]),
        ("Norvik posted USD (4.2) million for the year.", ["(4.2) million"]),
        ("Ouch", ["Ouch"]),
    ],
)
def test_the_default_keeps_names_numbers_and_qualifiers_whole(headline, sentence, kept):
    assert all(part in headline(sentence) for part in kept)


def test_text_from_a_research_corpus_fills_a_cap_as_ordinary_text_does(headline):
    written = headline(in_treebank_form("Sund's council (SC) " + LONG[24:]), max_bytes=75)
    assert 60 < len(written.encode()) <= 75 and "sund's council" in written.lower() and "lrb" not in written


def test_a_cut_that_no_phrase_allows_shows_and_spares_what_limits_the_claim(headline):
    sentence = "The former harbour master of Vestvik took bribes from seven shipping firms, the paper wrongly reported."
    written = headline(sentence, max_bytes=60)
    assert "…" in written and "wrongly reported" in written and len(written.encode()) <= 60


def test_odd_lines_get_a_headline_of_their_own_words(headline):
    dice = np.random.default_rng(0)
    pieces = [
        *',.;"()',
        "the",
        "was",
        "has",
        "been",
        "killed",
        "in",
        "and",
        "Oslo",
        "not",
        "said",
        "on Monday",
        "🙂",
        "中文",
        "which",
    ]
    for _ in range(150):
        words = dice.choice(pieces, dice.integers(1, 12)).tolist()
        line = " ".join(words)
        written = headline(line).lower()
        assert set(words_of(written)) <= set(words_of(line))
        assert written or not any(map(str.isalnum, line)), line
