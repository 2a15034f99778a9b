"""The 8-bit engine against the network that it stands in for."""

import numpy as np
import pytest
import torch

from modeling_mts.hub.loading import load_model
from modeling_mts.mts import verdicts
from modeling_mts.mts.engine import store
from modeling_mts.mts.engine.search import Tree
from modeling_mts.mts.engine.store import engine_of
from modeling_mts.mts.int8 import Int8Weight, has_fast_int8
from modeling_mts.mts.writer import ASIDE, SHARED, Source, Turn

SOURCE = Source(list(range(4, 64)), [SHARED] * 3 + [0] * 17 + [1] * 40)


@pytest.fixture
def writer(tiny_base_folder):
    writer = load_model(tiny_base_folder)[0].writer
    torch.manual_seed(0)
    for adapter in writer.adapters.values():
        adapter.up.data.normal_(std=0.05)
    writer.gates.data.normal_(std=0.05)
    return writer


@torch.no_grad()
def gap(writer, told=(0,)):
    """Between the log chances of the engine, telling `told`, and of the network, telling event 0, on one tree."""
    engine, gaps = engine_of(writer), []
    tokens, paths = [0, 9, 12, 30], [[0], [0, 1], [0, 2], [0, 2, 3]]
    choices = engine.decode(engine.encode(SOURCE.ids)[1], tokens, paths, SOURCE.aside(told)[None], len(tokens))
    before = ASIDE.set(torch.tensor(SOURCE.aside([0]))[None, None])
    for row, path in enumerate(paths):
        prefix = torch.tensor([[tokens[place] for place in path]])
        logits = writer.backbone(torch.tensor([SOURCE.ids]), decoder_input_ids=prefix).logits
        gaps.append(np.abs(logits[0, -1].log_softmax(0)[choices.tokens[row]].numpy() - choices.chances[row]).mean())
    ASIDE.reset(before)
    return max(gaps)


def test_the_engine_gives_the_networks_chances_and_follows_its_adapters(writer):
    first = engine_of(writer)
    assert gap(writer) < 0.1 < gap(writer, told=[1]) and engine_of(writer) is first
    for adapter in writer.adapters.values():
        adapter.up.data.normal_(std=0.1)
    assert gap(writer) < 0.1 and engine_of(writer) is not first


def test_decoding_ahead_changes_no_result(writer, monkeypatch):
    engine = engine_of(writer)
    start = engine, engine.encode(SOURCE.ids)[1], SOURCE.ids, [0], SOURCE.aside([0, 1])[None], 12
    guessed = Tree(*start).search(3, 4.0, 1.0)
    monkeypatch.setattr(Tree, "_guess", lambda self, tokens: [])
    assert len(guessed) > 1 and Tree(*start).search(3, 4.0, 1.0) == guessed


@pytest.mark.parametrize("search", [{"num_beams": 2}, {"num_beams": 2, "repetition_penalty": 1.0}])
def test_a_search_does_without_the_words_that_it_is_to_avoid(writer, search, monkeypatch):
    monkeypatch.setattr(writer.tokenizer, "decode", lambda ids, **_: " ".join(map(str, ids)))
    monkeypatch.setattr(writer, "ids_of", lambda word: [int(word)])

    def openers(avoided):
        drafts = writer.drafts(writer.read(Source([4], [0])), [Turn([0], [], [])], search, True, avoided)
        return {draft.split()[0] for draft in drafts}

    usual = openers([])
    assert usual and not usual & openers(usual)


@pytest.mark.parametrize(("told", "taken_over"), [([0], 6), ([1], 1)])
def test_a_search_takes_over_what_the_last_one_decoded_for_the_same_events(writer, told, taken_over):
    engine = engine_of(writer)
    cache = engine.encode(SOURCE.ids)[1]
    first = Tree(engine, cache, SOURCE.ids, [0], SOURCE.aside([0])[None], 12)
    prefix = [0, *max(first.search(3, 4.0, 1.0), key=len)[:5], 9]
    aside = np.array([SOURCE.aside([0]), *[SOURCE.aside(told)] * 5, SOURCE.aside([0, 1])])
    assert len(first.holds(prefix, aside)) == taken_over
    reused, fresh = (Tree(engine, start, SOURCE.ids, prefix, aside, 12) for start in (first, cache))
    assert np.allclose(reused.root.choices, fresh.root.choices, atol=1e-3)
    assert reused.search(3, 4.0, 1.0) == fresh.search(3, 4.0, 1.0)


def test_a_large_engine_is_built_once_and_only_the_last_two_are_kept(writer, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "WORTH_KEEPING", 0)
    monkeypatch.setattr(store.constants, "HF_ASSETS_CACHE", tmp_path)
    for _ in range(3):
        writer.gates.data += 0.01
        engine_of(writer)
    assert len(list(tmp_path.glob("*/*/decoder.onnx"))) == 2
    store.ENGINES.clear()
    monkeypatch.delattr(store, "_built")
    assert gap(writer) < 0.1


@torch.no_grad()
def test_the_engine_goes_along_a_sentence_as_the_network_does(writer):
    turns = [Turn([1], [5], [30, 31]), Turn([0], [5], [9, 12, 40])]
    quick = writer.choices(writer.read(SOURCE), turns)
    writer.int8 = False
    exact = writer.choices(writer.read(SOURCE), turns)
    assert len(exact) == 3 and exact[0] != exact[1]
    for ours, theirs in zip(quick, exact, strict=True):
        best = max(theirs, key=theirs.get)
        assert ours[best] == pytest.approx(theirs[best], abs=0.15)


def test_the_engine_answers_a_question_as_the_network_does(writer, monkeypatch):
    likeliest = engine_of(writer).decode(
        engine_of(writer).encode(SOURCE.ids)[1], [0], [[0]], SOURCE.aside([0, 1])[None], 1
    )
    monkeypatch.setattr(verdicts, "_answers", lambda writer: likeliest.tokens[0, [0, 5]].tolist())
    quick = verdicts.odds_of_yes(writer, writer.read(SOURCE))
    writer.int8 = False
    assert quick > 0.2 and verdicts.odds_of_yes(writer, writer.read(SOURCE)) == pytest.approx(quick, abs=0.15)


@pytest.mark.skipif(not has_fast_int8(), reason="needs AVX2")
def test_a_rounded_product_and_its_gradient_are_near_the_true_ones():
    torch.manual_seed(0)
    weight, rows, pull = torch.randn(40, 64), torch.randn(5, 64, requires_grad=True), torch.randn(5, 40)
    product = Int8Weight(weight)(rows)
    product.backward(pull)
    for found, true in ((product, rows @ weight.T), (rows.grad, pull @ weight)):
        assert (found - true).norm() < 0.03 * true.norm()
