"""The losses of a -base model's networks on one lesson."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..mts.planner import PLAN_WEIGHT
from ..mts.verdicts import verdict_loss
from ..mts.writer import Turn
from .check.entailment import question_about
from .excerpts import Excerpt, Said
from .lessons import Lesson, Verdict
from .shortlist import Shortlist
from .sketches import reading_for
from .weighing import Networks, Sifter, Sifting

VERDICT_WEIGHT = 12.0
WITH_LENGTH = 3  # one sentence in so many is given its length, so that the writer stays able to keep to one


def sifting_loss(sifter: Sifter, lesson: Lesson, vectors: Tensor | None = None) -> Tensor:
    memory = sifter.remember(lesson.title, lesson.excerpts, vectors)
    with torch.autocast(memory.keys.device.type, enabled=False):
        return PLAN_WEIGHT * sifter.memory(memory, lesson.facts, lesson.groups)


def writing_loss(networks: Networks, lesson: Lesson, label_smoothing: float = 0.0) -> Tensor:
    """Of the sentences and of the planner, which share one pass through the writer's encoder."""
    said = [(tuple(told), one.text) for one, (told, _) in zip(lesson.sentences, lesson.citations, strict=True)]
    shortlist = shortlist_for(networks, lesson, said)
    loss, vectors = networks.writer(shortlist.source, turns_of(said, shortlist), label_smoothing)
    facts, groups = ([shortlist.places(one) for one in part] for part in (lesson.facts, lesson.groups))
    reading = reading_for(lesson.title, lesson.excerpts).only(list(shortlist.place))
    with torch.autocast(loss.device.type, enabled=False):
        return loss + PLAN_WEIGHT * networks.planner(networks.planner.remember(reading, vectors), facts, groups)


def judging_loss(networks: Networks, verdict: Verdict) -> Tensor:
    question = question_about(networks.writer, verdict.text, verdict.brief)
    return VERDICT_WEIGHT * verdict_loss(networks.writer, question.ids, verdict.is_sound)


def turns_of(said: Sequence[Said], shortlist: Shortlist) -> list[Turn]:
    return [
        shortlist.turn(told, text, len(text.split()) if len(text) % WITH_LENGTH == 0 else None) for told, text in said
    ]


def shortlist_for(networks: Networks, lesson: Lesson, said: Sequence[Said], also: Sequence[Excerpt] = ()) -> Shortlist:
    """If the timeline is too long, the room beside what is needed goes to the sifter's choice."""

    def listed(ranked: Sequence[int]) -> Shortlist:
        excerpts, summary = [lesson.excerpts[i] for i in ranked], " ".join(text for _, text in said)
        return Shortlist(networks.writer, lesson.title, excerpts, networks.tokens, [*lesson.needed, *also], summary)

    if (whole := listed(range(len(lesson.excerpts)))).holds(lesson.excerpts):
        return whole
    with torch.no_grad(), torch.autocast(networks.writer.gates.device.type, enabled=False):
        logits = Sifting(networks.sifter, lesson.title, lesson.excerpts, "").after([])[0]
    return listed(logits.argsort(descending=True).tolist())
