"""The paper's equations, one example, one event and one word at a time. It shares only weights with the model."""

from math import log

import torch
from torch import cat, sigmoid, softmax, stack, tanh


def affine(layer, x):
    if isinstance(layer, torch.nn.Identity):
        return x
    return layer.weight @ x + (0 if layer.bias is None else layer.bias)


def lstm_step(gates, cell, order="ifgo"):
    part = dict(zip(order, gates.chunk(4), strict=True))
    cell = sigmoid(part["f"]) * cell + sigmoid(part["i"]) * tanh(part["g"])
    return sigmoid(part["o"]) * tanh(cell), cell


def run_lstm(lstm, inputs):
    hidden = cell = inputs[0].new_zeros(lstm.hidden_size)
    states = []
    for x in inputs:
        gates = lstm.weight_ih_l0 @ x + lstm.bias_ih_l0 + lstm.weight_hh_l0 @ hidden + lstm.bias_hh_l0
        hidden, cell = lstm_step(gates, cell)
        states.append(hidden)
    return states


def selective_read(reader, h, q):
    w_1 = cat([reader.gate_product.weight, reader.gate_word.weight, reader.gate_event.weight], 1)
    scores = [reader.gate_score.weight[0] @ tanh(w_1 @ cat([h_j * q, h_j, q]) + reader.gate_event.bias) for h_j in h]
    (w_r, w_x), (b_r, b_x) = reader.from_word.weight.chunk(2), reader.from_word.bias.chunk(2)
    u_r, u_x = reader.from_state.weight.chunk(2)
    u = torch.zeros_like(q)
    for h_j, g_j in zip(h, softmax(stack(scores), 0), strict=True):
        r = sigmoid(w_r @ h_j + u_r @ u + b_r)
        u = g_j * tanh(w_x @ h_j + r * (u_x @ u) + b_x) + (1 - g_j) * u
    return u


def embed(model, token):
    return model.encoder.embeddings.weight[token if token < model.config.known_tokens else model.config.unk_token_id]


def join_events(events, limit):
    if not limit or len(events) <= limit:
        return events
    return [[w for i, event in enumerate(events) if i * limit // len(events) == k for w in event] for k in range(limit)]


def features(events, i, j):
    """Of word j of event i. Not the paper's: see word_features.py."""
    words = [word for event in events for word in event]
    at, title_end = sum(map(len, events[:i])) + j, words.index(5) if 5 in words else -1
    row = []
    for n in (1, 2, 3):
        grams = [words[max(k + 1 - n, 0) : k + 1] for k in range(len(words))]
        first = grams.index(grams[at])
        row += [log(grams.count(grams[at])), first <= title_end, first == at]
    return torch.tensor([*row, j / 50, i / len(events), log(len(words) / 500), len(events[i]) / 50], dtype=torch.double)


def encode(model, events):
    config, encoder, memory = model.config, model.encoder, model.encoder.memory
    h, a, p, v2 = [], [], [], []
    for i, event in enumerate(events):
        slot = i if len(events) <= config.num_slots else i * config.num_slots // len(events)
        key = memory.rank_keys.weight[slot]
        if not config.fixed_events:
            key = key + memory.end_keys.weight[min(len(events) - 1 - i, 3)]
        inputs = [cat([embed(model, word), key]) for word in event]
        if config.use_word_features:
            inputs = [cat([x, features(events, i, j)]) for j, x in enumerate(inputs)]
        right, left = run_lstm(encoder.lstm.rightward, inputs), run_lstm(encoder.lstm.leftward, inputs[::-1])[::-1]
        h.append([r + x for r, x in zip(right, left, strict=True)])  # eq. 1
        q = right[-1] + left[0]
        a.append(selective_read(encoder.reader, h[-1], q) if config.use_selective_reading else q)  # eqs. 2, 3
        p.append(key)
        v2.append(memory.global_values[slot] if config.use_global_value else None)
    return h, a, p, v2


def first_state(model, a):
    first, fixed = model.decoder.first_state, model.config.fixed_events
    joined = cat(a + [0 * a[0]] * (fixed - len(a))) if fixed else cat([a[0], sum(a) / len(a), a[-1]])
    cell = first.cell
    gates = cell.weight_ih @ joined + cell.bias_ih + cell.weight_hh @ first.start[0] + cell.bias_hh
    return lstm_step(gates, first.start[1])  # eq. 6


def match_length(source, j, written):
    """How many of the last written tokens equal the source tokens that end at j, up to 4."""
    n = 0
    while n < min(4, j + 1, len(written)) and source[j - n] == written[-1 - n]:
        n += 1
    return n


def weighted(weights, vectors):
    return sum(weight * vector for weight, vector in zip(weights, vectors, strict=True))


def transcribe(model, events, target):
    """Return the summed loss, and for each step P, alpha, beta, pi and p_gen."""
    config, decoder, head = model.config, model.decoder, model.head
    events = join_events(events, config.fixed_events)
    h, a, p, v2 = encode(model, events)
    source = [word for event in events for word in event]
    owner = [i for i, event in enumerate(events) for _ in event]
    h = [state for states in h for state in states]
    w_b, w_d, w_pi, w_trail = decoder.queries.weight.split(decoder.query_sizes)
    fused, z = first_state(model, a)
    c, coverage = 0 * z, z.new_zeros(len(source))
    loss, steps, written = 0, [], [config.decoder_start_token_id]
    for y in target:
        e = x = embed(model, written[-1])
        if config.use_copy_feedback:
            cubes = [match_length(source, j, written) ** 3 for j in range(len(source))]
            x = cat([e, weighted(cubes, h) / max(sum(cubes), 1)])
        previous = c
        gates = affine(decoder.from_input, x) + affine(decoder.from_state, cat([c, fused]))
        s, z = lstm_step(gates, z, "ifog")  # eq. 7
        f = []
        for j, h_j in enumerate(h):
            inner = w_b @ s + affine(decoder.word_keys, h_j)
            if config.use_coverage:
                inner = inner + affine(decoder.from_coverage, coverage[j : j + 1])
            f.append(decoder.word_score.weight[0] @ tanh(inner))  # eq. 8
            if config.use_copy_feedback:
                used = any(match_length(source, j, written[: t + 1]) > 1 for t in range(len(written)))
                f[-1] = f[-1] + (w_trail[0] @ s) * match_length(source, j - 1, written) + (w_trail[1] @ s) * 4 * used
        gamma = alpha = softmax(stack(f), 0)  # eq. 9
        beta = pi = None
        features = [s]
        if config.use_event_attention:
            r = [decoder.event_score.weight[0] @ tanh(w_d @ s + affine(decoder.event_keys, a_i)) for a_i in a]  # eq. 11
            beta = softmax(stack(r), 0)  # eq. 12
            gamma = alpha * beta[owner]  # eq. 13
        copy = gamma / gamma.sum()
        c = weighted(copy if config.normalize_context else gamma, h)  # eqs. 10, 14
        features.append(c)
        if config.use_event_attention:
            features.append(weighted(beta, a))  # eq. 15
        if config.use_local_value or config.use_global_value:
            pi = softmax(stack([s @ w_pi.T @ p_i for p_i in p]), 0)  # eq. 16
        if config.use_local_value:
            local = weighted(pi, a)  # eq. 17
            features.insert(0, sigmoid(affine(head.local_gate, cat([s, c, local]))) * local)  # eqs. 19, 20
        fused = s
        if config.use_global_value:
            m = weighted(pi, v2)  # eq. 18
            g2 = sigmoid(affine(decoder.global_gate, cat([s, c, m])))  # eq. 21
            fused = g2 * s + (1 - g2) * affine(decoder.from_global, m)  # eq. 22
        p_v = softmax(affine(head.vocabulary, affine(head.narrow, cat(features))), 0)  # eq. 23
        p_gen = sigmoid(affine(head.copy_gate, cat([c, z, fused, previous, e])))[0]
        mixture = cat([p_gen * p_v, p_v.new_zeros(config.copy_slots)])
        for word, weight in zip(source, copy, strict=True):
            mixture = mixture + (1 - p_gen) * weight * (torch.arange(len(mixture)) == word)
        loss = loss - (1 - config.label_smoothing) * mixture[y].log()  # eq. 24
        loss = loss - config.label_smoothing * mixture[: config.known_tokens].log().mean()
        if config.use_coverage:
            loss = loss + config.coverage_weight * torch.minimum(coverage, copy).sum()
            coverage = coverage + copy
        steps.append({"P": mixture, "alpha": alpha, "beta": beta, "pi": pi, "p_gen": p_gen})
        written.append(y)
    return loss, steps
