from itertools import pairwise

import pytest
import torch
from torch.testing import assert_close

from modeling_mts.mts.beam_search import lean_beam_search
from modeling_mts.mts.modeling import MTSForConditionalGeneration

from .test_equations import every_switch
from .tiny import TARGETS, TIMELINES, batch_of, tiny_model


@every_switch
@torch.no_grad()
def test_stepwise_equals_teacher_forced(switches):
    model, batch = tiny_model(**switches), batch_of(targets=TARGETS)
    ids = model.prepare_decoder_input_ids_from_labels(batch.pop("labels"))
    encoded, cache = model.encoder(**batch), None
    whole = model(encoder_outputs=encoded, decoder_input_ids=ids).logits
    for t in range(ids.shape[1]):
        step = model(encoder_outputs=encoded, decoder_input_ids=ids[:, t : t + 1], cache=cache, use_cache=True)
        cache = step.cache
        assert_close(step.logits[:, 0], whole[:, t])
    assert_close(whole.exp().sum(-1), torch.ones(ids.shape, dtype=torch.double))
    assert whole[2, :, 23:].isneginf().all()  # slots that the third timeline does not own


@pytest.mark.parametrize("side", ["left", "right"])
def test_padding_and_neighbours_change_nothing(side):
    model = tiny_model()
    together = model(**batch_of(targets=TARGETS)).logits
    for row, (events, target) in enumerate(zip(TIMELINES, TARGETS, strict=True)):
        alone, pad = batch_of([events], [target]), (3, 0) if side == "left" else (0, 3)
        alone["input_ids"] = torch.nn.functional.pad(alone["input_ids"], pad, value=9)
        alone["attention_mask"] = torch.nn.functional.pad(alone["attention_mask"], pad)
        assert_close(model(**alone).logits[0], together[row, : len(target)])


@every_switch
@pytest.mark.parametrize("beams", [1, 3])
def test_cached_equals_uncached(switches, beams):
    model = tiny_model(**switches)
    cached, uncached = (
        model.generate(**batch_of(), num_beams=beams, min_new_tokens=5, max_new_tokens=7, use_cache=use)
        for use in (True, False)
    )
    assert cached.tolist() == uncached.tolist()


def test_beam_scores_equal_teacher_forced_scores():
    model = tiny_model(use_coverage=True)
    options = dict(num_beams=4, num_return_sequences=2, max_new_tokens=6, length_penalty=0.0, output_scores=True)
    found = model.generate(**batch_of(), **options, return_dict_in_generate=True)
    real = found.beam_indices >= 0
    batch = {name: rows.repeat_interleave(2, 0) for name, rows in batch_of().items()}
    logits = model(**batch, decoder_input_ids=found.sequences[:, :-1]).logits
    forced = logits.gather(-1, found.sequences[:, 1:, None])[..., 0].float() * real
    assert_close(found.sequences_scores, forced.sum(1))
    assert_close(model.compute_transition_scores(found.sequences, found.scores, found.beam_indices), forced)


@every_switch
@pytest.mark.parametrize(("shortest", "ngram", "penalty"), [(0, 0, 1.0), (4, 2, 1.0), (2, 1, 0.5)])
def test_the_lean_beam_search_finds_what_the_stock_one_finds(switches, shortest, ngram, penalty):
    model = tiny_model(**switches | {"vocab_size": 150})
    model.head.vocabulary.bias.data[3] += 3  # so that the timelines end, at different steps
    options = dict(
        num_beams=3, max_new_tokens=12, min_new_tokens=shortest, no_repeat_ngram_size=ngram, length_penalty=penalty
    )
    stock = model.generate(**batch_of(), **options)
    lean = model.generate(**batch_of(), **options, custom_generate=lean_beam_search)
    assert lean.tolist() == torch.nn.functional.pad(stock, (0, 13 - stock.shape[1]), value=1).tolist()


def test_sampling_returns_several_sequences_of_ids_that_each_timeline_owns():
    rows = tiny_model().generate(
        **batch_of(), do_sample=True, temperature=5.0, num_return_sequences=20, max_new_tokens=8
    )
    assert len(rows) == 60 and len({tuple(row) for row in rows.tolist()}) > 30
    assert [int(group.max()) for group in rows.view(3, -1)] == [23, 24, 22]


def test_ngram_blocking_forbids_a_repeated_pair():
    def repeats(**options):
        rows = tiny_model().generate(**batch_of(), num_beams=2, min_new_tokens=15, max_new_tokens=15, **options)
        return sum(15 - len(set(pairwise(row))) for row in rows.tolist())

    assert repeats() > 0
    assert repeats(no_repeat_ngram_size=2) == 0


def test_generate_returns_the_attentions_and_the_gate():
    found = tiny_model().generate(**batch_of(), max_new_tokens=2, output_attentions=True, return_dict_in_generate=True)
    assert [tuple(x.shape) for x in found.cross_attentions[0]] == [(3, 1, 19), (3, 1, 6), (3, 1, 6), (3, 1)]


@pytest.mark.parametrize("bias", [-1e4, 1e4])
@pytest.mark.parametrize("smoothing", [0.0, 0.1])
def test_a_saturated_copy_gate_gives_no_nan(bias, smoothing):
    model = tiny_model(label_smoothing=smoothing).float()
    model.head.copy_gate.bias.data.fill_(bias)
    assert_close(model(**batch_of(targets=TARGETS)).logits.exp().sum(-1), torch.ones(3, 9))
    loss = model.train()(**batch_of(targets=TARGETS)).loss
    loss.backward()
    assert loss.isfinite() and all(weight.grad.isfinite().all() for weight in model.parameters())


def test_saving_keeps_the_global_memory_and_evaluation_never_changes_it(tmp_path):
    model, batch = tiny_model(use_selector=True).float(), batch_of(targets=TARGETS)
    untrained = model.encoder.memory.global_values.clone()
    model.train()(**batch)
    trained = model.encoder.memory.global_values.clone()
    assert not torch.equal(trained, untrained)
    model.eval().save_pretrained(tmp_path)
    loaded = MTSForConditionalGeneration.from_pretrained(tmp_path)
    assert_close(loaded(**batch).logits, model(**batch).logits)
    loaded.train().generate(**batch_of(), num_beams=2, max_new_tokens=3)
    assert torch.equal(loaded.encoder.memory.global_values, trained)


def test_an_empty_row_is_refused():
    with pytest.raises(ValueError, match="no tokens"):
        tiny_model().encoder(torch.tensor([[9, 4], [1, 1]]))


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_bf16_autocast_trains_close_to_fp32(device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    model = tiny_model(use_selector=True).float().to(device).train()
    batch = {name: rows.to(device) for name, rows in batch_of(targets=TARGETS).items()}
    exact = model(**batch).loss
    with torch.autocast(device, torch.bfloat16):
        loss = model(**batch).loss
    loss.backward()
    assert_close(loss, exact, rtol=0.03, atol=0)
    assert all(weight.grad.isfinite().all() for weight in model.parameters())


def test_the_step_loop_never_reads_a_value_back_to_the_host():
    """Meta tensors hold no values, so anything that would synchronise with a GPU raises."""
    model = tiny_model(use_coverage=True)
    cache = model.decoder.start(model.encoder(**batch_of()).source, 2)
    model.to("meta")
    for holder in (cache.readable, cache.readable.table):
        vars(holder).update({name: x.to("meta") for name, x in vars(holder).items() if torch.is_tensor(x)})
    cache.readable.table.tape, cache.trail = None, cache.trail.to("meta")
    cache.carry = cache.carry._make(x.to("meta") for x in cache.carry)
    ids = torch.zeros(3, 2, 4, dtype=torch.long, device="meta")
    assert model.decoder(cache, ids, model.encoder.embed(ids)).state.shape == (3, 2, 4, 11)


def test_a_tiny_model_learns_to_copy_unknown_words_in_event_order():
    """Each event holds one unknown word among fillers; the target is those of the last event, then the first."""

    def examples(count):
        timelines, targets = [], []
        for _ in range(count):
            names = (23 + torch.randperm(6))[: torch.randint(3, 6, ())].tolist()
            events = [torch.tensor([name, *torch.randint(7, 23, (2,))])[torch.randperm(3)].tolist() for name in names]
            timelines.append([[*event, 4] for event in events])
            targets.append([names[-1], names[0], 3])
        return batch_of(timelines, targets)

    config = tiny_model(vocab_size=29, copy_slots=6, hidden_size=24, embedding_size=16, time_slots=8).config
    model = MTSForConditionalGeneration(config).train()
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(120):
        optimizer.zero_grad()
        model(**examples(16)).loss.backward()
        optimizer.step()
    unseen = examples(50)
    labels = unseen.pop("labels")
    written = model.eval().generate(**unseen, max_new_tokens=3)[:, 1:]
    assert (written == labels).all(1).float().mean() >= 0.95
