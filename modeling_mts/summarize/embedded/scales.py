"""An embedded model's judgement of a timeline: by its planner, or in a checkpoint without one, word by word."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, Self, cast

import torch
from torch import Tensor, nn

from ...mts.quoting_config import QuotingConfig
from ...mts.token_planner import Stretch, TokenPlanner, parts_of_row
from ..excerpts import Excerpt
from ..plan import Scales, focus_by_words
from ..sketches import time_of

if TYPE_CHECKING:
    from mts_tokenization.timeline_encoding import EncodedTimeline

    from ...mts.modeling import MTSForConditionalGeneration

REPETITION = 3.0  # the logit lost by an excerpt all of whose words have been told


class EmbeddedModel(Protocol):
    """What quoting needs: a whole model, or only these parts of one. Only a whole one may lack a planner."""

    planner: TokenPlanner | None
    training: bool

    @property
    def config(self) -> QuotingConfig: ...
    def get_input_embeddings(self) -> nn.Embedding: ...
    def train(self, mode: bool = True) -> Self: ...
    def eval(self) -> Self: ...


def scales_of(model: EmbeddedModel, timeline: "EncodedTimeline", excerpts: Sequence[Excerpt], focus: str) -> Scales:
    stretches, bias = stretches_of(timeline, excerpts), focus_by_words(focus, excerpts)
    if model.planner is None:
        return WordScales(cast("MTSForConditionalGeneration", model), timeline.ids, stretches, excerpts, bias)
    return PlannerScales(model.planner, model.get_input_embeddings(), timeline.ids, stretches, bias)


def stretches_of(timeline: "EncodedTimeline", excerpts: Sequence[Excerpt]) -> list[Stretch]:
    ends = [[end for _, end in event.offsets] for event in timeline.events]
    stretches = []
    for one in excerpts:
        start = timeline.events[one.event].start
        first, last = (start + bisect_right(ends[one.event], at) for at in (one.offset, one.offset + len(one.text)))
        stretches.append(Stretch(one.event, first, max(last, first + 1), time_of(one)))
    return stretches


class PlannerScales:
    def __init__(
        self,
        planner: TokenPlanner,
        embeddings: nn.Embedding,
        ids: list[int],
        stretches: Sequence[Stretch],
        bias: Tensor,
    ) -> None:
        self.planner, self.bias = planner.memory, bias
        self.memory = planner.remember(ids, stretches, embeddings)

    def after(self, picked: Sequence[int]) -> tuple[Tensor, float]:
        logits, stop = self.planner.attend(self.memory, picked)
        return logits[-1].float().cpu() + 2 * self.bias, float(stop[-1])


class WordScales:
    """An excerpt is worth the mean chance that the summary keeps its words, and the plan stops at the likely length."""

    def __init__(
        self,
        model: "MTSForConditionalGeneration",
        ids: list[int],
        stretches: Sequence[Stretch],
        excerpts: Sequence[Excerpt],
        bias: Tensor,
    ) -> None:
        judged = [_word_chances(model, part) for part in parts_of_row(ids, model.config.sep_token_id)]
        chances, self.length = torch.cat([one for one, _ in judged]), max(length for _, length in judged)
        self.sizes, self.excerpts = [one.end - one.start for one in stretches], excerpts
        kept = torch.stack([chances[one.start : one.end].sum() for one in stretches])
        self.worth = (kept / (torch.tensor(self.sizes) + 1)).log() + bias

    def after(self, picked: Sequence[int]) -> tuple[Tensor, float]:
        said = set[str]().union(*(self.excerpts[i].stems for i in picked))
        repeated = torch.tensor([len(one.stems & said) / (len(one.stems) + 1) for one in self.excerpts])
        return self.worth - REPETITION * repeated, sum(self.sizes[i] for i in picked) - self.length


def _word_chances(model: "MTSForConditionalGeneration", row: Sequence[int]) -> tuple[Tensor, float]:
    """Ask the selector. A checkpoint without one writes a free draft, and what that repeats counts as kept."""
    ids = torch.tensor([row], device=model.device)
    encoded = model.encoder(ids)
    if model.selector is not None:
        logits, log_length = model.selector(encoded.source)
        return logits.float().sigmoid().mean(1).cpu(), float(log_length.exp())
    options = {"num_beams": 1, "do_sample": False, "num_return_sequences": 1, "return_dict_in_generate": False}
    draft = model.generate(ids, encoder_outputs=encoded, **options)[:, 1:]
    return 0.05 + encoded.source.ngrams_in(draft, model.config.vocab_size).mean(1).cpu(), draft.shape[1]
