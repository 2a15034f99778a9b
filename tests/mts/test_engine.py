"""The 8-bit engine against the network that it stands in for."""

import numpy as np
import pytest
import torch

from modeling_mts.hub.loading import load_model
from modeling_mts.mts.engine.search import Tree
from modeling_mts.mts.int8 import Int8Weight, has_fast_int8

PROMPT = "Event: In 1921 the ferry ran. First sentence:"


@pytest.fixture
def writer(tiny_base_folder):
    writer = load_model(tiny_base_folder)[0].writer
    torch.manual_seed(0)
    for adapter in writer.adapters.values():
        adapter.up.data.normal_(std=0.05)
    return writer


def gap(writer):
    """Between the engine's log chances and the network's, on two branches of one tree."""
    source, engine = writer.tokenizer(PROMPT)["input_ids"], writer._engine()
    choices = engine.decode(engine.encode(source), [0, 9, 12, 30], [[0], [0, 1], [0, 2], [0, 2, 3]])
    gaps = []
    for row, prefix in enumerate([[0], [0, 9], [0, 12], [0, 12, 30]]):
        with torch.no_grad():
            logits = writer.backbone(torch.tensor([source]), decoder_input_ids=torch.tensor([prefix])).logits
        gaps.append(np.abs(logits[0, -1].log_softmax(0)[choices.tokens[row]].numpy() - choices.chances[row]).mean())
    return max(gaps)


def test_the_engine_gives_the_networks_chances_and_follows_its_adapters(writer):
    first = writer._engine()
    assert gap(writer) < 0.1 and writer._engine() is first
    for adapter in writer.adapters.values():
        adapter.up.data.normal_(std=0.1)
    assert gap(writer) < 0.1 and writer._engine() is not first


def test_decoding_ahead_changes_no_result(writer, monkeypatch):
    source = list(range(4, 110))
    guessed = Tree(writer._engine(), source, 12).search(3, 4.0, 1.0)
    monkeypatch.setattr(Tree, "_guess", lambda self, tokens: [])
    assert len(guessed) > 1 and Tree(writer._engine(), source, 12).search(3, 4.0, 1.0) == guessed


@pytest.mark.skipif(not has_fast_int8(), reason="needs AVX2")
def test_a_rounded_product_and_its_gradient_are_near_the_true_ones():
    torch.manual_seed(0)
    weight, rows, pull = torch.randn(40, 64), torch.randn(5, 64, requires_grad=True), torch.randn(5, 40)
    product = Int8Weight(weight)(rows)
    product.backward(pull)
    for found, true in ((product, rows @ weight.T), (rows.grad, pull @ weight)):
        assert (found - true).norm() < 0.03 * true.norm()
