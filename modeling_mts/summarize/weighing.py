"""Time attention over a timeline of any length. The sifter weighs every excerpt, and the planner its shortlist."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..mts.event_encoder import EventEncoder
from ..mts.planner import Memory, Planner
from ..mts.proofreader import Proofreader
from ..mts.writer import Writer
from ..text.chinese_script import to_simplified
from .corrections import correction_of
from .excerpts import Excerpt
from .plan import FOCUS, focus_by_words
from .shortlist import Shortlist
from .sketches import reading_for
from .wishes import Wishes

CORRECTED = 8  # of the first in the shortlist bring what takes them back
# These are logits.
KEPT = 100.0
UNLISTED = -6.0


class Sifter(NamedTuple):
    """The `memory` reads the `encoder`'s vectors."""

    encoder: EventEncoder
    memory: Planner

    def vectors(self, texts: Sequence[str]) -> Tensor:
        simplified = [text if text.isascii() else to_simplified(text) for text in texts]
        return self.encoder(simplified).to(self.memory.query.weight)

    def remember(self, title: str, excerpts: Sequence[Excerpt], vectors: Tensor | None = None) -> Memory:
        """The encoder is skipped if its `vectors` are known."""
        vectors = self.vectors([one.text for one in excerpts]) if vectors is None else vectors
        with torch.autocast(vectors.device.type, enabled=False):
            return self.memory.remember(reading_for(title, excerpts), vectors)


class Networks(NamedTuple):
    """The `planner` reads the `writer`'s vectors, of so many `tokens`."""

    sifter: Sifter
    writer: Writer
    planner: Planner
    tokens: int
    proofreader: Proofreader | None


class Sifting:
    """All the judgement of a model that has no writer."""

    def __init__(self, sifter: Sifter, title: str, excerpts: Sequence[Excerpt], focus: str) -> None:
        self.sifter, self.whole = sifter, sifter.remember(title, excerpts)
        self.bias = focus_by_words(focus, excerpts) + (self._by_meaning(focus) if focus else 0)

    def after(self, picked: Sequence[int]) -> tuple[Tensor, float]:
        logits, stop = self.sifter.memory.attend(self.whole, picked)
        return logits[-1].float().cpu() + self.bias, float(stop[-1])

    def _by_meaning(self, focus: str) -> Tensor:
        meaning = (self.whole.meaning @ nn.functional.normalize(self.sifter.vectors([focus]))[0]).float().cpu()
        return FOCUS * (meaning - meaning.min()) / (meaning.max() - meaning.min()).clamp(min=1e-3)


class Weighing:
    def __init__(self, networks: Networks, title: str, excerpts: Sequence[Excerpt], wishes: Wishes) -> None:
        self.networks, self.excerpts = networks, excerpts
        self.sifting = Sifting(networks.sifter, title, excerpts, wishes.focus)
        logits = self.sifting.after([])[0] + KEPT * torch.tensor([one.event in wishes.kept for one in excerpts])
        ranked = [excerpts[i] for i in logits.argsort(descending=True, stable=True).tolist()]
        first = [one for claim in ranked[:CORRECTED] for one in (claim, correction_of(claim, excerpts)) if one]
        self.shortlist = Shortlist(networks.writer, title, [*first, *ranked], networks.tokens)
        self.read, self.listed = networks.writer.read(self.shortlist.source), list(self.shortlist.place)
        reading = self.sifting.whole.reading.only(self.listed)
        self.close = networks.planner.remember(reading, self.read.source.vectors(self.read.states))

    def after(self, picked: Sequence[int]) -> tuple[Tensor, float]:
        rough = (self.sifting.after(picked)[0] - self.sifting.bias).log_softmax(0)
        close, stop = self.networks.planner.attend(self.close, self.shortlist.places(picked))
        logits = rough + UNLISTED
        logits[self.listed] = close[-1].float().cpu().log_softmax(0)
        return logits.nan_to_num(-torch.inf, neginf=-torch.inf) + self.sifting.bias, float(stop[-1])

    def joins(self, told: Sequence[Excerpt]) -> list[float]:
        """For excerpts in time order, the logit that each shares a sentence with the next."""
        numbers = [one.number for one in told]
        if self.shortlist.holds(told):
            return self.networks.planner.joins(self.close, self.shortlist.places(numbers)).tolist()
        return self.networks.sifter.memory.joins(self.sifting.whole, numbers).tolist()
