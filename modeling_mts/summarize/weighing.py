"""Time attention over a timeline of any length. The sifter weighs every excerpt, and the planner its shortlist."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..mts.event_encoder import EventEncoder
from ..mts.planner import Planner
from ..mts.writer import Writer
from ..text.lemmas import content_lemmas
from .corrections import correction_of
from .cues import reading_of
from .excerpts import Excerpt
from .shortlist import Shortlist
from .wishes import Wishes

PLANNERS_SAY = 0.85  # against the sifter's
CORRECTED = 8  # of the first in the shortlist bring what takes them back
# These are logits.
FOCUS = 8.0
KEPT = 100.0
UNLISTED = -6.0


class Networks(NamedTuple):
    """The `sifter` reads the `encoder`'s vectors, and the `planner` the `writer`'s, of so many `tokens`."""

    encoder: EventEncoder
    sifter: Planner
    writer: Writer
    planner: Planner
    tokens: int


class Weighing:
    def __init__(self, networks: Networks, title: str, excerpts: Sequence[Excerpt], wishes: Wishes) -> None:
        self.networks, self.excerpts, reading = networks, excerpts, reading_of(title, excerpts)
        self.whole = networks.sifter.remember(reading, networks.encoder(reading.texts))
        self.bias = self._toward(wishes.focus) if wishes.focus else torch.zeros(len(excerpts))
        kept = KEPT * torch.tensor([one.event in wishes.kept for one in excerpts])
        logits = networks.sifter.attend(self.whole, [])[0][-1].float().cpu() + self.bias + kept
        self.ranked = [excerpts[i] for i in logits.argsort(descending=True, stable=True).tolist()]
        first = [one for claim in self.ranked[:CORRECTED] for one in (claim, correction_of(claim, excerpts)) if one]
        self.shortlist = Shortlist(networks.writer, title, [*first, *self.ranked], networks.tokens)
        self.read, self.listed = networks.writer.read(self.shortlist.source), list(self.shortlist.place)
        self.close = networks.planner.remember(reading.only(self.listed), self.read.source.vectors(self.read.states))

    def after(self, picked: Sequence[int]) -> tuple[Tensor, float]:
        """The logit of telling each excerpt next, and that of stopping."""
        rough = self.networks.sifter.attend(self.whole, picked)[0][-1].float().cpu().log_softmax(0)
        close, stop = self.networks.planner.attend(self.close, self.shortlist.places(picked))
        logits = rough + UNLISTED
        mixed = PLANNERS_SAY * close[-1].float().cpu().log_softmax(0) + (1 - PLANNERS_SAY) * rough[self.listed]
        logits[self.listed] = mixed
        return logits.nan_to_num(-torch.inf, neginf=-torch.inf) + self.bias, float(stop[-1])

    def joins(self, told: Sequence[Excerpt]) -> list[float]:
        """For excerpts in time order, the logit that each shares a sentence with the next."""
        numbers = [one.number for one in told]
        if self.shortlist.holds(told):
            return self.networks.planner.joins(self.close, self.shortlist.places(numbers)).tolist()
        return self.networks.sifter.joins(self.whole, numbers).tolist()

    def _toward(self, focus: str) -> Tensor:
        """How much each excerpt is about `focus`, by meaning and by words, as a logit."""
        meaning = (self.whole.meaning @ nn.functional.normalize(self.networks.encoder([focus]))[0]).float().cpu()
        wanted = content_lemmas(focus)
        shared = torch.tensor([len(wanted & one.lemmas) / max(len(wanted), 1) for one in self.excerpts])
        spread = (meaning.max() - meaning.min()).clamp(min=1e-3)
        return FOCUS * ((meaning - meaning.min()) / spread + shared)
