import pytest
import torch
from torch.testing import assert_close

from modeling_mts import ABSConfig, ABSForConditionalGeneration
from modeling_mts.abs.configuration import ENCODER_KINDS
from modeling_mts.abs.features import match_features

from ..mts.literal import affine, weighted
from ..mts.test_equations import gradients
from ..mts.tiny import batch_of

SOURCES, TARGETS = (
    [[7, 8, 9, 10, 8, 11, 12, 13, 14, 15, 4], [9, 4], [16, 7, 8, 9, 4]],
    [[8, 9, 16, 12, 3], [3], [7, 8, 3]],
)
BATCH = batch_of([[source] for source in SOURCES], TARGETS)


def tiny_abs(**changes):
    torch.manual_seed(0)
    sizes = {"vocab_size": 17, "embedding_size": 5, "hidden_size": 7, "context_size": 3}
    model = ABSForConditionalGeneration(ABSConfig(**sizes | changes)).double().eval()
    for weight in model.parameters():
        weight.data.normal_(std=0.5)
    return model


def literal_encoding(encoder, source, context):
    kind, q = encoder.config.encoder_kind, encoder.config.window
    x = [encoder.embeddings.weight[word] for word in source]
    if kind == "bag_of_words":
        return sum(x) / len(x), None
    if kind == "convolutional":
        for layer in encoder.convolutions:
            x = [
                layer.bias + sum(layer.weight[:, :, k + q] @ x[j + k] for k in range(-q, q + 1) if 0 <= j + k < len(x))
                for j in range(len(x))
            ]
            x = [torch.stack(x[j : j + 2]).amax(0).tanh() for j in range(0, len(x), 2)]
        return torch.stack(x).amax(0), None
    y = torch.cat([encoder.context_embeddings.weight[word] for word in context])
    attention = torch.stack([x_j @ encoder.query.weight @ y for x_j in x]).softmax(0)
    return weighted(attention, [sum(x[max(0, j - q) : j + q + 1]) / (2 * q + 1) for j in range(len(x))]), attention


def literal_step(model, source, written):
    context = ([2] * 3 + written)[-3:]
    h = affine(model.hidden, torch.cat([model.embeddings.weight[word] for word in context])).tanh()
    logits, attention = model.output.weight[:, :7] @ h + model.output.bias, None
    if model.config.encoder_kind != "none":
        encoded, attention = literal_encoding(model.encoder, source, context)
        logits = logits + model.output.weight[:, 7:] @ encoded
    return logits.log_softmax(0), attention


@pytest.mark.parametrize("kind", ENCODER_KINDS)
def test_the_model_agrees_with_the_literal_equations(kind):
    model, loss = tiny_abs(encoder_kind=kind), 0
    output = model(**BATCH, output_attentions=True)
    assert (output.attention is not None) == (kind == "attention")
    for row, (source, target) in enumerate(zip(SOURCES, TARGETS, strict=True)):
        for t, word in enumerate(target):
            log_probs, attention = literal_step(model, source, target[:t])
            loss = loss - log_probs[word] / 9
            assert_close(output.logits[row, t], log_probs)
            if attention is not None:
                assert_close(output.attention[row, t, : len(source)], attention)
    assert_close(gradients(output.loss, model), gradients(loss, model))


def test_the_pointer_sums_to_one_ignores_padding_and_matches_its_loss():
    model = tiny_abs(use_pointer=True)
    output = model(**BATCH)
    assert_close(output.logits.exp().sum(-1), torch.ones(3, 5, dtype=torch.double))
    assert_close(output.loss, torch.nn.functional.nll_loss(output.logits.flatten(0, 1), BATCH["labels"].flatten()))
    assert_close(model(**batch_of([SOURCES[2:]], TARGETS[2:])).logits[0], output.logits[2, :3])


@pytest.mark.parametrize("pointer", [False, True])
def test_stock_beam_scores_equal_teacher_forced_scores(pointer):
    model, batch = tiny_abs(use_pointer=pointer), batch_of([[source] for source in SOURCES])
    found = model.generate(
        **batch, num_beams=3, max_new_tokens=7, length_penalty=0.0, output_scores=True, return_dict_in_generate=True
    )
    assert len(found.sequences) == len(SOURCES) and (found.beam_indices >= 0).any(1).all()
    logits = model(**batch, decoder_input_ids=found.sequences[:, :-1]).logits
    forced = logits.gather(-1, found.sequences[:, 1:, None])[..., 0] * (found.beam_indices >= 0)
    assert_close(found.sequences_scores, forced.sum(1).float())


def test_the_features_on_a_case_worked_out_by_hand():
    source, candidates = torch.tensor([[7, 8, 9, 10, 9, 11]]), torch.tensor([7, 10, 11, 12])
    features = match_features(source, torch.tensor([[[8, 9]]]), (source[..., None] == candidates).float())
    # For each candidate after "8 9": in the source, bigram, trigram, stands before some 9.
    assert features[0, 0].T.tolist() == [[1, 0, 0, 1], [1, 1, 1, 1], [1, 1, 0, 0], [0, 0, 0, 0]]
