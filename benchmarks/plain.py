"""MTS as one would first write it for a batch: padded to B,E,W, everything inside the step loop, the full mixture.

It is the baseline of the training benchmark, and runs on the model's own weights so that the losses can be compared.
"""

import torch
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from modeling_mts.mts.copy_trail import TRAIL_SCALE, follow_trail
from modeling_mts.mts.encoder import Source
from modeling_mts.mts.layout import Layout, unpack
from modeling_mts.mts.word_features import word_features


def encode(model, ids, mask):
    encoder, reader, layout = model.encoder, model.encoder.reader, Layout.of(ids, mask.bool(), model.config)
    grid = pad_sequence(ids[layout.token_mask].split(layout.lengths.tolist()))  # W,M
    steps, keys = torch.arange(len(grid))[:, None], encoder.memory.time_keys(layout)
    real, mirrored = steps < layout.lengths, ((layout.lengths - 1 - steps) % len(grid), torch.arange(grid.shape[1]))
    features = word_features(ids, layout, model.config)
    by_event = pad_sequence(features.split(layout.lengths.tolist()))
    inputs = torch.cat([encoder.embed(grid), keys.expand(len(grid), -1, -1), by_event], -1)
    right, left = encoder.lstm.rightward(inputs)[0], encoder.lstm.leftward(inputs[mirrored])[0][mirrored]
    h, q = right + left, right[mirrored][0] + left[0]
    scores = reader.gate_score((reader.gate_product(h * q) + reader.gate_word(h) + reader.gate_event(q)).tanh())
    a = torch.zeros_like(q)
    for word, gate in zip(h, scores.masked_fill(~real[..., None], -torch.inf).softmax(0), strict=True):
        (word_reset, word_new), (reset, new) = reader.from_word(word).chunk(2, 1), reader.from_state(a).chunk(2, 1)
        a = gate * (word_new + (word_reset + reset).sigmoid() * new).tanh() + (1 - gate) * a
    return Source(ids, layout, h.transpose(0, 1)[real.T], a, keys, encoder.memory.read_global(a, layout), features)


def plain_loss(model, input_ids, attention_mask, labels):
    decoder, head, source = model.decoder, model.head, encode(model, input_ids, attention_mask)
    tokens, present = source.layout.token_mask, source.layout.event_mask
    h = unpack(source.words, tokens)
    a, p, v2 = (unpack(x, present) for x in (source.events, source.time_keys, source.global_values))
    word_keys, event_keys = decoder.word_keys(h), decoder.event_keys(a)
    fused, cell = decoder.first_state(a, present)
    c, trail, loss = torch.zeros_like(fused), torch.zeros(len(h), 1, 2, h.shape[1]), 0

    def read(weights, vectors):
        return (weights[:, None] @ vectors)[:, 0]

    for last, wanted in zip(model.prepare_decoder_input_ids_from_labels(labels).T, labels.T, strict=True):
        (trail,), copied = follow_trail(trail, input_ids, last[:, None, None])
        e, previous = model.encoder.embed(last), c
        gates = decoder.from_input(torch.cat([e, read(copied[:, 0, 0], h)], 1)) + decoder.from_state(
            torch.cat([c, fused], 1)
        )
        write, keep, show, new = gates.chunk(4, 1)
        cell = keep.sigmoid() * cell + write.sigmoid() * new.tanh()
        s = show.sigmoid() * cell.tanh()
        for_words, for_events, for_time, for_trail = decoder.queries(s).split(decoder.query_sizes, 1)
        f = decoder.word_score((word_keys + for_words[:, None]).tanh())[..., 0] + TRAIL_SCALE * read(
            for_trail, trail[:, 0]
        )
        r = decoder.event_score((event_keys + for_events[:, None]).tanh())[..., 0] + present.log()
        gamma = (f + r.gather(1, source.layout.event_of) + tokens.log()).softmax(1)
        c, pi = read(gamma, h), (read(for_time, p.mT) + present.log()).softmax(1)
        local, m = read(pi, a), read(pi, v2)
        g1, g2 = (
            head.local_gate(torch.cat([s, c, local], 1)).sigmoid(),
            decoder.global_gate(torch.cat([s, c, m], 1)).sigmoid(),
        )
        fused = g2 * s + (1 - g2) * m
        p_v = head.vocabulary(
            head.dropout(head.narrow(torch.cat([g1 * local, s, c, read(r.softmax(1), a)], 1)))
        ).softmax(1)
        p_gen = head.copy_gate(torch.cat([c, cell, fused, previous, e], 1)).sigmoid()
        mixture = pad(p_gen * p_v, (0, model.config.copy_slots)).scatter_add(1, input_ids, (1 - p_gen) * gamma)
        loss = loss - (mixture.gather(1, wanted.clamp(min=0)[:, None])[:, 0].log() * (wanted >= 0)).sum()
    return loss / (labels >= 0).sum()
