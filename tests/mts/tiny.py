"""A tiny model with distinct prime sizes, so that a swapped axis fails, and inputs for it."""

import torch
from torch.nn.utils.rnn import pad_sequence

from modeling_mts.mts.configuration import MTSConfig
from modeling_mts.mts.modeling import MTSForConditionalGeneration

SIZES = dict(vocab_size=26, copy_slots=3, embedding_size=7, hidden_size=11, key_size=5, attention_size=13, time_slots=4)
PLAIN = SIZES | {"dropout": 0.0, "use_selector": False}
SWITCHES = {
    "full": {},
    "no event attention": {"use_event_attention": False},
    "no local value": {"use_local_value": False},
    "no global value": {"use_global_value": False},
    "no memory": {"use_local_value": False, "use_global_value": False},
    "no selective reading": {"use_selective_reading": False},
    "no copy feedback": {"use_copy_feedback": False},
    "no word features": {"use_word_features": False},
    "coverage": {"use_coverage": True, "coverage_weight": 0.7},
    "label smoothing": {"label_smoothing": 0.2},
    "paper": dict(
        fixed_events=8,
        global_size=17,
        normalize_context=False,
        use_word_features=False,
        use_copy_feedback=False,
        tie_word_embeddings=False,
    ),
    "fewer slots than events": {"fixed_events": 3},
    "pointer-generator": MTSConfig.pointer_generator(**PLAIN, use_copy_feedback=False).to_dict(),
}
# 5 ends a title and 4 an event; 23 to 25 are copy slots.
TIMELINES = [
    [[9, 10, 5], [11, 23, 12, 9, 10, 13, 4], [14, 4]],
    [[7, 4], [8, 23, 24, 15, 16, 17, 4], [8, 23, 4], [19, 20, 4], [4], [21, 7, 4]],
    [[22, 18, 4]],
]
TARGETS = [[9, 10, 13, 23, 3], [20, 8, 23, 24, 15, 16, 17, 12, 3], [18, 3]]


def tiny_model(**switches):
    torch.manual_seed(0)
    model = MTSForConditionalGeneration(MTSConfig(**(PLAIN | switches))).double().eval()
    with torch.no_grad():
        for weight in model.parameters():
            weight.normal_(std=0.4)
    return model


def batch_of(timelines=TIMELINES, targets=None):
    rows = [torch.tensor([word for event in events for word in event]) for events in timelines]
    ids = pad_sequence(rows, batch_first=True, padding_value=1)
    batch = {"input_ids": ids, "attention_mask": (ids != 1).long()}
    if targets:
        batch["labels"] = pad_sequence([torch.tensor(row) for row in targets], batch_first=True, padding_value=-100)
    return batch
