import pytest
import torch
from torch.testing import assert_close

from modeling_mts.mts import event_reader

from .literal import affine, encode, transcribe
from .tiny import SWITCHES, TARGETS, TIMELINES, batch_of, tiny_model

every_switch = pytest.mark.parametrize("switches", SWITCHES.values(), ids=SWITCHES)


def gradients(loss, model):
    names, weights = zip(*model.named_parameters(), strict=True)
    return dict(zip(names, torch.autograd.grad(loss, weights, materialize_grads=True), strict=True))


@every_switch
def test_outputs_agree_with_the_literal_equations(switches):
    model = tiny_model(**switches)
    with torch.no_grad():
        output = model(**batch_of(targets=TARGETS), output_attentions=True)
    maps = {"alpha": output.word_attention, "beta": output.event_attention, "pi": output.time_attention}
    for row, (events, target) in enumerate(zip(TIMELINES, TARGETS, strict=True)):
        for t, step in enumerate(transcribe(model, events, target)[1]):
            assert_close(output.logits[row, t].exp(), step["P"])
            assert_close(output.copy_gate[row, t], step["p_gen"])
            for name, ours in maps.items():
                assert (ours is None) == (step[name] is None)
                if ours is not None:
                    assert_close(ours[row, t, : len(step[name])], step[name])


@every_switch
@pytest.mark.parametrize("training", [True, False])
def test_loss_and_gradients_agree_with_the_literal_equations(switches, training):
    model = tiny_model(**switches).train(training)
    model.encoder.memory.eval()  # eqs. 4 and 5 span the batch, and have their own test
    literal = sum(transcribe(model, *pair)[0] for pair in zip(TIMELINES, TARGETS, strict=True)) / sum(map(len, TARGETS))
    loss = model(**batch_of(targets=TARGETS)).loss
    assert_close(loss, literal)
    assert_close(gradients(loss, model), gradients(literal, model))


def test_grouping_events_by_length_changes_nothing(monkeypatch):
    model, batch = tiny_model(), batch_of(targets=TARGETS)
    together = model(**batch).logits
    monkeypatch.setattr(event_reader, "MIN_GROUP_TOKENS", 2)
    assert len(list(event_reader._group_bounds([7, 7, 3, 3, 1]))) == 3
    assert_close(model(**batch).logits, together)


@pytest.mark.parametrize("global_size", [None, 17])
def test_training_blends_each_slot_with_the_mean_of_the_timelines_that_have_it(global_size):
    model = tiny_model(fixed_events=8, global_size=global_size)
    memory = model.encoder.memory
    expected, vectors = list(memory.global_values.clone()), [encode(model, events)[1] for events in TIMELINES]
    for i in range(6):
        present = [a[i].detach() for a in vectors if i < len(a)]
        mean = affine(memory.to_global, sum(present) / len(present))
        nu = torch.sigmoid(affine(memory.keep_gate, torch.cat([expected[i], mean])))  # eq. 4
        expected[i] = nu * expected[i] + (1 - nu) * mean  # eq. 5
    read = model.train().encoder(**batch_of()).source.global_values
    literal = torch.stack([expected[i] for events in TIMELINES for i in range(len(events))])
    assert_close(memory.global_values, torch.stack(expected))
    assert not memory.global_values.requires_grad
    assert_close(gradients(read.square().sum(), model), gradients(literal.square().sum(), model))
