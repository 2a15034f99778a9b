from torch.testing import assert_close

from benchmarks.plain import plain_loss

from .mts.tiny import TARGETS, batch_of, tiny_model


def test_the_plain_baseline_computes_the_same_loss():
    model, batch = tiny_model().float(), batch_of(targets=TARGETS)
    assert_close(plain_loss(model, **batch), model(**batch).loss)
