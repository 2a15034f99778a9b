"""All that a sentence may draw on."""

from collections.abc import Sequence
from typing import NamedTuple

from .excerpts import Excerpt


class Brief(NamedTuple):
    """The sentence is to tell `told`, after the sentences `written`, and may take names from `background`."""

    title: str
    written: Sequence[str]
    told: Sequence[Excerpt]
    background: Sequence[Excerpt]
