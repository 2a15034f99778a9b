"""Asking the writer and the proofreader whether a draft follows from its events."""

from itertools import chain
from math import inf

from ...mts.proofreader import Proofreader
from ...mts.verdicts import CLAIM, EVENTS, odds_of_yes
from ...mts.writer import SHARED, Source, Writer
from ..brief import Brief
from ..shortlist import TITLE_TOKENS, line_of
from ..spelling import StandIns
from .claims import Judgement


def judgement_of(writer: Writer, proofreader: Proofreader | None, question: Source) -> Judgement:
    read = writer.read(question)
    return Judgement(odds_of_yes(writer, read), float(proofreader(question, read.states)) if proofreader else inf)


def question_about(writer: Writer, text: str, brief: Brief) -> Source:
    """The sentence before is given too, for whom a "he" means."""
    events = " ".join(map(line_of, sorted([*brief.told, *brief.background], key=lambda one: one.number)))
    parts = [
        (SHARED, f"The timeline of {brief.title}." if brief.title else "A timeline."),
        (EVENTS, events),
        (SHARED, f"Summary so far: {brief.written[-1]}" if brief.written else ""),
        (SHARED, "Can we conclude that"),
        (CLAIM, f'"{text}"?'),
        (SHARED, "OPTIONS: - yes - no"),
    ]
    stand_ins = StandIns(" ".join(part for _, part in parts), writer.can_spell)
    title, *rest = ([(i, owner) for i in writer.ids_of(stand_ins.put_in(part))] for owner, part in parts)
    tokens = [*title[:TITLE_TOKENS], *chain(*rest), (writer.backbone_config.eos_token_id, SHARED)]
    return Source(*map(list, zip(*tokens, strict=True)))
