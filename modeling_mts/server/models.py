"""The models that a server keeps warm, and how far their first download has come."""

import sys
import warnings
from pathlib import Path
from threading import Event
from typing import NamedTuple

import torch
from huggingface_hub import constants

from ..backbones import BackboneUnavailable
from ..hub.choosing import DEFAULT, ShippedModels, shipped_model
from ..summarize.base_model import MTSBaseForConditionalGeneration
from ..summarize.stream import Loaded, summarize_stream
from ..timeline import events
from .notices import collected

SAMPLE = events.Timeline(None, None, [events.Event("1921", "The ferry began to run.", 1)])


class Progress(NamedTuple):
    """`megabytes` have come of the file that is being downloaded, if there is one."""

    is_ready: bool
    megabytes: int | None


class Models:
    """The `named` model answers, or else the best shipped one. With `fast`, only the embedded ones are loaded."""

    def __init__(self, device: torch.device, named: Loaded | None = None, fast: bool = False) -> None:
        self.shipped, self.named = ShippedModels(device), named
        # Held here, since `shipped` answers nobody while it downloads.
        self.embedded = {language: self.shipped.fast(language) for language in ("en", "zh")}
        self.main = named or (None if fast else shipped_model(DEFAULT, device))
        self.ready = Event()
        self.notices: list[str] = []
        self.abandoned = set(self._partial_files())

    def quick(self, language: str | None, fast: bool, free: bool) -> Loaded | None:
        """The embedded model that answers such a request, unless the main one does."""
        if fast or not self.main or (not self.named and (free or language is None)):
            return self.embedded[language or "en"]
        return None

    def best(self, language: str | None) -> Loaded:
        """The main model, once it is ready. If another stands in for it, every request is told."""
        if language == "zh" and not self.named:  # which is downloaded only once it is needed
            return self.shipped.best(language)
        self.ready.wait()
        for notice in self.notices:
            warnings.warn(notice, stacklevel=2)
        return self.named or self.shipped.best(language)

    def warm(self) -> None:
        """Download and load the main model's backbones, before a request needs them."""
        try:
            if self.main:
                with collected() as self.notices:
                    loaded = self.named or self.shipped.best("en")
                list(summarize_stream([SAMPLE], lambda _: loaded))
        except BackboneUnavailable as error:  # of a named model, for which each request tries again
            print(f"mts: warning: {error}", file=sys.stderr)
        finally:
            self.ready.set()
        for notice in self.notices:
            print(f"mts: warning: {notice}", file=sys.stderr)

    def progress(self) -> Progress:
        try:
            sizes = [file.stat().st_size for file in self._partial_files() if file not in self.abandoned]
        except FileNotFoundError:  # it has just been finished
            sizes = []
        return Progress(self.ready.is_set(), sum(sizes) // 10**6 if sizes else None)

    def _partial_files(self) -> list[Path]:
        if not (self.main and isinstance(model := self.main[0], MTSBaseForConditionalGeneration)):
            return []
        names = (part.source.name.replace("/", "--") for part in model.backbones())
        folders = (Path(constants.HF_HUB_CACHE, f"models--{name}", "blobs") for name in names)
        return [file for folder in folders for file in folder.glob("*.incomplete")]
