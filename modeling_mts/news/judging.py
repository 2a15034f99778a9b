"""What the encoder and the sifter of mts-en-base make of a few reports. The writer is not needed, or downloaded."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from mts_tokenization.date_phrases import date_phrase

from ..backbones import BackboneUnavailable
from ..hub.choosing import DEFAULT, shipped_model, usual_device
from ..summarize.base_model import MTSBaseForConditionalGeneration
from ..summarize.excerpts import Excerpt
from ..summarize.sketches import reading_for


class Judge(NamedTuple):
    model: MTSBaseForConditionalGeneration

    @torch.inference_mode()
    def meanings(self, texts: Sequence[str]) -> np.ndarray:
        return self.model.encoder(texts).float().cpu().numpy()

    @torch.inference_mode()
    def worth(self, dates: Sequence[str], texts: Sequence[str], meanings: np.ndarray) -> np.ndarray:
        """The logit of telling each first, were they a timeline."""
        pairs = enumerate(zip(dates, texts, strict=True))
        excerpts = [Excerpt(i, i, 0, date_phrase(date, text, False), text) for i, (date, text) in pairs]
        sifter = self.model.sifter
        memory = sifter.remember(reading_for("", excerpts), torch.tensor(meanings).to(sifter.query.weight))
        return sifter.attend(memory, [])[0][0].float().cpu().numpy()


def shipped_judge(device: torch.device | None = None) -> Judge | None:
    """None, with a notice, if the encoder cannot be downloaded."""
    model = shipped_model(DEFAULT, device or usual_device())[0]
    try:
        model.encoder.source.folder()
    except BackboneUnavailable as error:
        warnings.warn(f"{error}, so reports are compared by their words alone. --fast asks for that", stacklevel=2)
        return None
    return Judge(model)
