from itertools import combinations, permutations, product

import numpy as np
import pytest

from modeling_mts.abs.search import SearchOptions
from modeling_mts.summarize.headlines.write import write_headlines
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


def test_a_model_that_loops_on_a_subword_still_writes_the_fixed_length():
    tokenizer = train_tokenizer(["Ant Bee Cat Dog s"] * 3, 300, reads="sentences")
    model = tiny_abs(vocab_size=len(tokenizer))
    model.output.bias.data[tokenizer.convert_tokens_to_ids(["s", "t"])] = 50
    assert len(model.headlines(tokenizer, ["Ant Bee"], mode="abstractive", words=3)[0].split()) == 3
