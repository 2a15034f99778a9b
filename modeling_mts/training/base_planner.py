"""Training the planner of mts-en-base."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ..mts.planner import Planner
from ..summarize.lessons import Lesson
from .stages import in_bf16_if_fast, train_stage

BATCH_SIZE = 6
UNTITLED = 0.25  # the share of timelines that are read without their titles


def train_planner(planner: Planner, passes: Sequence[Sequence[Lesson]], state_file: Path, rate: float) -> None:
    random = np.random.default_rng(0)
    lessons = [one[i] for one in passes for i in random.permutation(len(one))]
    lessons = [replace(one, title="") if random.random() < UNTITLED else one for one in lessons]
    batches = [lessons[start : start + BATCH_SIZE] for start in range(0, len(lessons), BATCH_SIZE)]

    def loss_of(batch: list[Lesson]) -> Tensor:
        plans = [one.plan() for one in batch]
        with in_bf16_if_fast():
            vectors = planner.encoder([text for reading, _, _ in plans for text in reading.texts])
        parts = vectors.float().split([len(one.excerpts) for one in batch])
        return torch.stack([planner(*plan, part) for plan, part in zip(plans, parts, strict=True)]).mean()

    optimizer = torch.optim.AdamW(planner.parameters(), rate, (0.9, 0.98), weight_decay=0.05, fused=True)
    train_stage(planner, batches, loss_of, optimizer, state_file)
