from itertools import combinations, permutations, product

import numpy as np
import pytest

from modeling_mts import pipeline
from modeling_mts.abs.headlines import write_headlines
from modeling_mts.abs.mert import Pool, line_search, mean_gain, tune_weights
from modeling_mts.abs.search import SearchOptions
from mts_tokenization import train_tokenizer

from .test_model import tiny_abs

WORDS = ["Ant", "Bee", "Cat", "Dog"]
TOKENIZER = train_tokenizer(WORDS, 20, "words", copy_slots=0, reads="sentences")
SOURCE = ["Cat", "Ant", "Dog", "Bee"]
ALPHA = [1.0, 0.3, 0.8, -0.6, -0.4]


def tiny(**changes):
    return tiny_abs(vocab_size=len(TOKENIZER), context_size=2, **changes)


def literal_score(model, words):
    batch = TOKENIZER(" ".join(SOURCE), " ".join(words), return_tensors="pt")
    score = -model(**batch).loss.item() * (len(words) + 1)
    grams = [SOURCE[i : i + n] for n in (2, 3) for i in range(len(SOURCE) - n + 1)]
    for i, word in enumerate(words):
        reordered = i > 0 and SOURCE.index(word) < SOURCE.index(words[i - 1])
        features = [
            True,
            i > 0 and list(words[i - 1 : i + 1]) in grams,
            i > 1 and list(words[i - 2 : i + 1]) in grams,
            reordered,
        ]
        score += np.dot(ALPHA[1:], features)
    return score


@pytest.mark.parametrize("pointer", [False, True])
@pytest.mark.parametrize(
    ("options", "everything"),
    [
        # 4^2 contexts, so a beam of 16 is exact only if it recombines: there are 256 headlines.
        (SearchOptions("abstractive", 16, 4, weights=ALPHA, no_repeats=False), list(product(WORDS, repeat=4))),
        (SearchOptions("extractive", 24, 3, weights=ALPHA), list(permutations(SOURCE, 3))),
        (SearchOptions("compression", 6, 2, weights=ALPHA), list(combinations(SOURCE, 2))),
    ],
    ids=["abstractive", "extractive", "compression"],
)
def test_a_wide_beam_finds_what_exhaustive_search_finds(options, everything, pointer):
    model = tiny(use_pointer=pointer)
    best = max(everything, key=lambda words: literal_score(model, words))
    ((found,),) = write_headlines(model, TOKENIZER, [" ".join(SOURCE)], options)
    assert found.text == " ".join(best)
    assert np.dot(found.features, ALPHA) == pytest.approx(literal_score(model, best))


def test_recombination_leaves_one_hypothesis_for_each_context():
    (found,) = write_headlines(
        tiny(), TOKENIZER, ["Cat"], SearchOptions("abstractive", 200, 4, no_repeats=False), keep=500
    )
    endings = [tuple(one.text.split()[-2:]) for one in found if len(one.text.split()) == 4]
    assert len(endings) == len(set(endings)) == 16


@pytest.mark.parametrize("seed", range(5))
def test_the_line_search_finds_what_a_fine_grid_finds(seed):
    random = np.random.default_rng(seed)
    pools = [
        Pool(random.integers(-3, 4, (6, 5)) + random.normal(size=(6, 1)) * np.eye(5)[0], random.random(6))
        for _ in range(5)
    ]
    weights, direction = np.array([1, 0.2, 0, -0.5, 0.1]), np.eye(5)[1 + seed % 4]
    step, gain = line_search(pools, weights, direction)
    assert gain == pytest.approx(mean_gain(pools, weights + step * direction))
    assert gain == pytest.approx(max(mean_gain(pools, weights + x * direction) for x in np.arange(-12, 12, 0.01)))


def test_tuning_learns_to_prefer_source_order():
    pairs = [(" ".join(words), " ".join(words)) for words in permutations(WORDS)]
    weights, history = tune_weights(
        tiny(), TOKENIZER, pairs, lambda a, b: float(a == b), SearchOptions("extractive", 8, 4)
    )
    assert weights[0] == 1 and history[0] < 0.5 and max(history) == 1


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
        assert set(headline(" ".join(words)).lower().split()) <= set(" ".join(words).lower().split())


def test_a_model_that_loops_on_a_subword_still_writes_the_fixed_length():
    tokenizer = train_tokenizer(["Ant Bee Cat Dog s"] * 3, 300, reads="sentences")
    model = tiny_abs(vocab_size=len(tokenizer))
    model.output.bias.data[tokenizer.convert_tokens_to_ids(["s", "t"])] = 50
    assert len(model.headlines(tokenizer, ["Ant Bee"], mode="abstractive", words=3)[0].split()) == 3
