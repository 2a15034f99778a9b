"""The last steps in English: the writer's decoder learns to tell any plan plainly, and the proofreader to find slips.

The encoder stays as it is. So each source is encoded once, its states are kept on disk, and the planner still fits.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from tqdm import tqdm

from ..mts.planner import Memory
from ..mts.verdicts import verdict_loss
from ..mts.writer import Source, Turn, Writer
from ..staging import staged_file
from ..summarize.check.entailment import question_about
from ..summarize.lessons import Verdict
from ..summarize.losses import VERDICT_WEIGHT, shortlist_for, turns_of
from ..summarize.sketches import reading_for
from ..summarize.weighing import Networks
from .stages import rank_and_size
from .tellings import Telling


class Retold(NamedTuple):
    """A telling as the decoder learns it, with the planner's `memory` of its source."""

    source: Source
    states: Path
    turns: list[Turn]
    memory: Memory


class Asked(NamedTuple):
    question: Source
    states: Path
    is_sound: bool


def parts_that_retell(networks: Networks) -> nn.Module:
    adapters = {name: one for name, one in networks.writer.adapters.items() if name.startswith("decoder")}
    return nn.ModuleList([*adapters.values(), nn.ParameterList([networks.writer.gates]), networks.planner.join])


def retelling_loss(networks: Networks, example: Retold | Asked) -> Tensor:
    states = _read(example.states)
    if isinstance(example, Asked):
        return VERDICT_WEIGHT * verdict_loss(networks.writer, example.question.ids, example.is_sound, states)
    joining = networks.planner.joining_loss(example.memory, [one.told for one in example.turns])
    return networks.writer(example.source, example.turns, states=states)[0] + joining


def proofreading_loss(networks: Networks, example: Retold | Asked) -> Tensor:
    assert networks.proofreader and isinstance(example, Asked)
    soundness = networks.proofreader(example.question, _read(example.states))
    return VERDICT_WEIGHT * nn.functional.softplus(-soundness if example.is_sound else soundness)


def prepared_share(
    networks: Networks, examples: Sequence[Telling | Verdict], batches: Sequence[Sequence[int]], folder: Path
) -> dict[int, Retold | Asked]:
    """By their numbers, the examples that fall to this process."""
    rank, size = rank_and_size()
    ours = tqdm(dict.fromkeys(number for batch in batches for number in batch[rank::size]), "encoding", mininterval=30)
    return {number: prepared(networks, examples[number], folder) for number in ours}


@torch.no_grad()
def prepared(networks: Networks, example: Telling | Verdict, folder: Path) -> Retold | Asked:
    if isinstance(example, Verdict):
        question = question_about(networks.writer, example.text, example.brief)
        return Asked(question, _kept(networks.writer, question, folder), example.is_sound)
    lesson, told = example.lesson, [one for group, _ in example.said for one in group]
    shortlist = shortlist_for(networks, lesson, example.said, [*told, *example.lenders])
    states, reading = _kept(networks.writer, shortlist.source, folder), reading_for(lesson.title, lesson.excerpts)
    memory = networks.planner.remember(reading.only(list(shortlist.place)), shortlist.source.vectors(_read(states)))
    return Retold(shortlist.source, states, turns_of(example.said, shortlist), memory)


def _kept(writer: Writer, source: Source, folder: Path) -> Path:
    file = folder / f"{hashlib.sha256(str(source.ids).encode()).hexdigest()[:20]}.pt"
    if not file.exists():
        folder.mkdir(exist_ok=True)
        with staged_file(file) as unfinished:
            torch.save(writer.read(source).states.half(), unfinished)
    return file


def _read(states: Path) -> Tensor:
    return torch.load(states, weights_only=True).float()
