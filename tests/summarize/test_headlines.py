import numpy as np
import pytest

from modeling_mts import pipeline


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
        ("Ouch", ["Ouch"]),
    ],
)
def test_the_default_keeps_names_numbers_and_qualifiers_whole(headline, sentence, kept):
    assert all(part in headline(sentence) for part in kept)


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
        written = headline(line).lower().split()
        assert set(written) <= set(line.lower().split())
        assert written or not any(map(str.isalnum, line)), line
