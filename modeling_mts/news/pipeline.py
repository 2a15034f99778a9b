"""The task "timeline-generation". It needs no model of its own, so it is no `transformers.Pipeline`."""

from dataclasses import fields
from typing import Any

import torch

from ..errors import InputError
from .build import TimelineOptions, build_timeline
from .judging import Judge, shipped_judge
from .reading import ArticleOptions, as_articles

READING, BUILDING = ({field.name for field in fields(kind)} for kind in (ArticleOptions, TimelineOptions))


class NewsPipeline:
    """Takes a path or a list of articles, and returns a dict with `title` and `events`.

    Takes the options of `ArticleOptions` and `TimelineOptions`, and `fast`, when it is made or when it is called.
    The encoder is loaded by the first call that needs it, and the writer never.
    """

    def __init__(self, device: torch.device | str | int | None = None, **options: Any) -> None:
        self.device = None if device is None else torch.device("cpu" if device == -1 else device)
        self.options = _known(options)

    def __call__(self, inputs: object, **options: Any) -> dict[str, object]:
        given = {name: one for name, one in (self.options | _known(options)).items() if one is not None}
        reading, building = ({name: given[name] for name in names & set(given)} for names in (READING, BUILDING))

        def judge_for() -> Judge | None:
            return None if given.get("fast") else shipped_judge(self.device)

        asked = TimelineOptions(**building)
        return build_timeline(as_articles(inputs, ArticleOptions(**reading)), asked, judge_for).to_dict()


def _known(options: dict[str, Any]) -> dict[str, Any]:
    if refused := sorted(set(options) - READING - BUILDING - {"fast"}):
        raise InputError(f"{', '.join(refused)}: not an option of timeline-generation")
    return options
