"""Which model answers, when the user has named none.

What needs transformers or the Hub's client is imported where it is used, so that `--fast` imports neither.
"""

import warnings
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

import torch

from ..summarize.stream import Loaded, Quoting, is_base
from .finding import SHIPPED
from .quoting import quoting_model

if TYPE_CHECKING:
    from ..summarize.base_model import MTSBaseForConditionalGeneration

DEFAULT = "mts-en-base"
_DOWNLOADING = {"en": Lock(), "zh": Lock()}


def usual_device() -> torch.device:
    """Any other kind of accelerator is untried, so it must be asked for."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def shipped_model(name: str, device: torch.device, dtype: torch.dtype = torch.float32) -> Loaded:
    from ..mts.adapters import LOADING

    with LOADING:
        return _shipped_model(name, device, dtype)


@cache
def _shipped_model(name: str, device: torch.device, dtype: torch.dtype) -> Loaded:
    from .loading import load_model

    model, tokenizer = load_model(SHIPPED / name, dtype=dtype)
    return model.to(device), tokenizer


def has_backbones(model: "MTSBaseForConditionalGeneration", language: str) -> bool:
    """Download them if need be. If that fails, say that the embedded model stands in."""
    from ..backbones import BackboneUnavailable

    try:
        model.download()
    except BackboneUnavailable as error:
        stand_in = f"the embedded mts-{language} is used, which " + (
            "only quotes" if model.writer else "chooses less well"
        )
        warnings.warn(f"{error}, so {stand_in}. --fast asks for it", stacklevel=2)
        return False
    return True


class ShippedModels:
    """The -base model of a language, if it can be had. Otherwise, and for other languages, an embedded one."""

    def __init__(self, device: torch.device, english: Loaded | None = None) -> None:
        self.device, self.english = device, english
        self.dtype = english[0].dtype if english else torch.float32
        self.chosen: dict[str, Loaded] = {}

    def best(self, language: str | None) -> Loaded:
        if language is None or (self.english and not is_base(self.english[0])):
            return self.fast(language)
        with _DOWNLOADING[language]:
            if language not in self.chosen:
                given = self.english if language == "en" else None
                base = given or shipped_model(f"mts-{language}-base", self.device, self.dtype)
                self.chosen[language] = base if has_backbones(base[0], language) else self.fast(language)
        return self.chosen[language]

    def fast(self, language: str | None) -> Loaded:
        if language != "zh" and self.english and not is_base(self.english[0]):
            return self.english
        return shipped_model(_embedded_name(language), self.device, self.dtype)

    def quoting(self, language: str | None) -> Quoting:
        """Only those parts of the embedded model that quote."""
        return quoting_model(_embedded_name(language), self.device)


def _embedded_name(language: str | None) -> str:
    return f"mts-{language or 'en'}"
