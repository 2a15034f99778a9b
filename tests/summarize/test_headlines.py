import json

import numpy as np
import pytest

from modeling_mts import pipeline
from modeling_mts.hub.loading import load_model
from modeling_mts.metrics.treebank import in_treebank_form
from modeling_mts.summarize.headlines.style import with_short_forms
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
    assert all(part in headline(sentence, max_bytes=75) for part in kept[-1:])


def test_text_from_a_research_corpus_fills_a_cap_as_ordinary_text_does(headline):
    written = headline(in_treebank_form("Sund's council (SC) " + LONG[24:]), max_bytes=75)
    assert 60 < len(written.encode()) <= 75 and "sund's council" in written.lower() and "lrb" not in written


def test_a_cut_that_no_phrase_allows_shows_and_spares_what_limits_the_claim(headline):
    sentence = "The former harbour master of Vestvik took bribes from seven shipping firms, the paper wrongly reported."
    written = headline(sentence, max_bytes=60)
    assert "…" in written and "wrongly reported" in written and len(written.encode()) <= 60


@pytest.mark.parametrize("cap", range(50, 80, 5))
@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        (
            "The mayor of Sund took bribes from a large builder, police said, before he fled to the coast.",
            "police said",
        ),
        (
            "The old harbour master of Vestvik took bribes from shipping firms according to police.",
            "according to police",
        ),
        ("The council of Sund will close the old harbour for good if 40 ships leave it this year.", "if 40 ships"),
        ("The prize for the best ship of the north is not an annual honour, but a rare title.", "not"),
    ],
)
def test_no_cap_loses_a_source_a_condition_or_a_negation(headline, sentence, kept, cap):
    written = headline(sentence, max_bytes=cap)
    assert kept in written and len(written.encode()) <= cap


def test_no_cap_parts_a_figure_from_what_it_counts(headline):
    sentence = "Sund played a draw before sixty five thousand paying spectators at the new stadium in Orla."
    counted = [one for cap in range(20, 90) if "sixty" in (one := headline(sentence, max_bytes=cap))]
    assert counted and all("sixty five thousand paying spectators" in one for one in counted)


@pytest.mark.parametrize("form", [str, in_treebank_form])
def test_a_country_after_a_town_is_not_taken_for_the_subject(headline, form):
    sentence = "On Sunday in Orla, Sund, 183 people on a flight from Leeds, United Kingdom were evacuated after a fire."
    assert "183 people" in headline(form(sentence), max_bytes=75)


def test_short_forms_make_room_but_not_in_a_quotation():
    sentence = 'The United States of America cut the United Nations\' funds by 5 per cent in "a United States matter".'
    assert with_short_forms(sentence) == 'The US cut the UN\'s funds by 5% in "a United States matter".'


def test_fitted_keep_weights_decide_what_fills_the_cap(mts, tmp_path):
    sentence = "A diver from Vestvik found a wreck near Orla."
    for summary in ("Diver from Vestvik found wreck", "Diver found wreck near Orla"):
        pairs, tuned = tmp_path / "pairs.jsonl", tmp_path / summary
        pairs.write_text(20 * (json.dumps({"text": sentence, "summary": summary}) + "\n"))
        assert mts("tune", pairs, "--model", "abs-en", "--max-bytes", 31, "--output", tuned).code == 0
        model, tokenizer = load_model(tuned)
        assert model.headlines(tokenizer, [sentence, ""], max_bytes=len(summary)) == [summary, ""]


def test_a_checkpoint_without_keep_weights_still_fills_a_cap():
    model, tokenizer = load_model("abs-en")
    model.config.keep_weights = None
    sentence = "The former harbour master of Vestvik took bribes from seven shipping firms, the paper wrongly reported."
    whole, cut = model.headlines(tokenizer, [LONG, sentence], max_bytes=60)
    assert "approved" in whole and "wrongly reported" in cut and max(len(whole.encode()), len(cut.encode())) <= 60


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
        assert words_of(written) or not words_of(line), line
        capped = headline(line, max_bytes=75)
        assert set(words_of(capped)) <= set(words_of(line)) and len(capped.encode()) <= 75
        assert words_of(capped) or not words_of(line), line
