"""The last step of the writer's training: its decoder learns to tell any plan plainly.

The encoder stays as it is. So each source is encoded once, its states are kept on disk, and the planner still fits.
"""

import hashlib
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..mts.planner import Memory
from ..mts.verdicts import verdict_loss
from ..mts.writer import SHARED, Source, Turn, Writer
from ..staging import staged_file
from ..summarize.check.entailment import question_about
from ..summarize.lessons import Verdict
from ..summarize.losses import VERDICT_WEIGHT, shortlist_for, turns_of
from ..summarize.sketches import reading_for
from ..summarize.weighing import Networks
from .tellings import Telling


class Retold(NamedTuple):
    """A telling as the decoder learns it, with the planner's `memory` of its source."""

    source: Source
    states: Path
    turns: list[Turn]
    memory: Memory


class Asked(NamedTuple):
    question: list[int]
    states: Path
    is_sound: bool


def parts_that_retell(networks: Networks) -> nn.Module:
    adapters = {name: one for name, one in networks.writer.adapters.items() if name.startswith("decoder")}
    return nn.ModuleList([*adapters.values(), nn.ParameterList([networks.writer.gates]), networks.planner.join])


def retelling_loss(networks: Networks, example: Retold | Asked) -> Tensor:
    states = _read(example.states)
    if isinstance(example, Asked):
        return VERDICT_WEIGHT * verdict_loss(networks.writer, example.question, example.is_sound, states)
    joining = networks.planner.joining_loss(example.memory, [one.told for one in example.turns])
    return networks.writer(example.source, example.turns, states=states)[0] + joining


@torch.no_grad()
def prepared(networks: Networks, example: Telling | Verdict, folder: Path) -> Retold | Asked:
    if isinstance(example, Verdict):
        question = question_about(networks.writer, example.text, example.brief)
        return Asked(
            question, _kept(networks.writer, Source(question, [SHARED] * len(question)), folder), example.is_sound
        )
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
