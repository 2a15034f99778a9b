"""How long a summary is to be, and how it is to be worded."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import InputError

USUAL_LENGTH = 80  # words, or twice as many Chinese characters


@dataclass(frozen=True)
class Request:
    """At most so many `sentences` and `words`. `search` holds options of the writer's `generate()`."""

    sentences: int | None = None
    words: int | None = None
    quote: bool = False
    checks: bool = True
    search: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if any(limit is not None and limit < 1 for limit in (self.sentences, self.words)):
            raise InputError("a summary needs at least 1 sentence and 1 word")


def warn_of_length(has_kept: bool) -> None:
    what = "kept events" if has_kept else "main event"
    warnings.warn(f"the {what} cannot be told truly at that length, so the summary is longer", stacklevel=3)
