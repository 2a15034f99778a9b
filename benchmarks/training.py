"""Training speed, against a plain loop and against the machine's matrix rate."""

import numpy as np
import torch

from modeling_mts.hub.loading import load_model
from modeling_mts.training.allocator import keep_freed_memory
from modeling_mts.training.batches import grouped_by_length

from .plain import plain_loss
from .timing import row, seconds

BATCH, PLAIN_BATCHES = 16, 4


def useful_flops(model, source, events, target):
    """Matrix products on real positions only, at 2 FLOPs a multiply-add; the backward pass costs twice the forward."""

    def weights(*modules):
        return sum(x.numel() for module in modules for x in module.parameters() if x.ndim == 2)

    config, reader, decoder = model.config, model.encoder.reader, model.decoder
    each_token = weights(model.encoder.lstm, reader, decoder.word_keys) - weights(reader.gate_event)
    each_step = weights(decoder.from_input, decoder.from_state, decoder.queries, model.head)
    attention = source * (config.attention_size + 2 * config.hidden_size) + events * 3 * config.hidden_size
    return 6 * (source * each_token + target * (each_step + attention))


def run(records):
    model, tokenizer = load_model("mts-en")
    model.planner = None  # this times the paper's network
    optimizer = torch.optim.AdamW(model.train().parameters(), 1e-6, fused=True)

    def batches(order):
        groups = ([records[i] for i in order[start : start + BATCH]] for start in range(0, len(order), BATCH))
        return [
            tokenizer(group, [one["summary"] for one in group], padding=True, return_tensors="pt") for group in groups
        ]

    def rate(loss_of, steps):
        def train(steps):
            for batch in steps:
                loss_of(**batch).backward()
                optimizer.step()
                optimizer.zero_grad()

        train(steps[:1])
        return sum(len(batch["labels"]) for batch in steps) / seconds(train, steps)

    plain = rate(lambda **batch: plain_loss(model, **batch), batches(range(len(records)))[:PLAIN_BATCHES])
    keep_freed_memory()
    encoded = [tokenizer(record, record["summary"]) for record in records]
    order = grouped_by_length([len(one["input_ids"]) for one in encoded], BATCH, np.random.default_rng(0))
    ours = rate(lambda **batch: model(**batch).loss, batches(order))
    sizes = [
        (len(one["input_ids"]), len(record["events"]), len(one["labels"]))
        for one, record in zip(encoded, records, strict=True)
    ]
    flops = ours * np.mean([useful_flops(model, *size) for size in sizes])
    square = torch.randn(1024, 1024)
    peak = 2 * 1024**3 / np.median([seconds(torch.mm, square, square) for _ in range(20)])
    row(
        "Training, useful FLOPs",
        f"{flops / 1e9:.1f} G/s",
        f"fp32 matrix product, {peak / 1e9:.1f} G/s",
        f"{flops / peak:.0%}",
    )
    row("Training, timelines a second", f"{ours:.1f}", f"plain loop, {plain:.1f}", f"{ours / plain:.1f}x")
