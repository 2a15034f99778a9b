"""The two pipelines. They keep no state between calls, so one can be called from several threads."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import transformers
from transformers import AutoModelForSeq2SeqLM, Pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from .errors import InputError
from .hub.choosing import DEFAULT, ShippedModels
from .hub.finding import SHIPPED, find_model, model_name
from .hub.loading import family_of
from .hub.registering import register_models
from .summarize.stream import ModelFor, summarize_stream
from .summarize.summary import Summary
from .timeline.events import Timeline
from .timeline.objects import as_timelines
from .timeline.options import ReadOptions


class _ListPipeline(Pipeline):
    """One input may hold many timelines, so a call takes a whole input through the three stages at once."""

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_feature_extractor = _load_video_processor = False
    family: str

    def __init__(self, *args: Any, by_language: bool | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if family_of(self.model.config.model_type) != self.family:
            raise InputError(f"this task needs a model of type {self.family}, not {self.model.config.model_type}")
        self.is_shipped = Path(self.model.name_or_path) in (SHIPPED / DEFAULT, SHIPPED / "mts-en")
        self.by_language = self.is_shipped if by_language is None else by_language
        self.shipped = ShippedModels(self.device, (self.model, self.tokenizer))

    def _sanitize_parameters(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        reading = {field.name: kwargs.pop(field.name) for field in fields(ReadOptions) if field.name in kwargs}
        return reading, kwargs, {}

    def __call__(self, inputs: Any, **kwargs: Any) -> list[dict[str, Any]]:
        reading, decoding, _ = self._sanitize_parameters(**kwargs)
        read = self.preprocess(inputs, **self._preprocess_params | reading)
        return self.postprocess(self._forward(read, **self._forward_params | decoding))


class TimelinePipeline(_ListPipeline):
    """Returns a dict for each timeline: `id`, `title`, `model`, `summary_text`, `sentences` and `rows`.

    Takes the reading options of docs/inputs.md, `sentences`, `words`, `quote`, `fast` and `batch_size`; and
    `free=True`, with any option of `generate()`. The default model hands Chinese timelines to mts-zh, unless
    `by_language=False`, and English ones to mts-en if its backbones cannot be downloaded.
    """

    family = "mts"

    def preprocess(self, inputs: Any, **reading: Any) -> Iterator[Timeline]:
        return as_timelines(inputs, ReadOptions(**reading))

    def _forward(
        self, timelines: Iterable[Timeline], batch_size: int | None = None, fast: bool = False, **decoding: Any
    ) -> Iterator[Summary]:
        model_for = self._model_for(fast, decoding.get("free", False))
        return summarize_stream(timelines, model_for, batch_size or self._batch_size, **decoding)

    def _model_for(self, fast: bool, free: bool) -> ModelFor:
        if fast and not self.is_shipped:
            raise InputError("fast=True picks a shipped model, and this pipeline was given another")
        if not (self.is_shipped or self.by_language):
            return lambda language: (self.model, self.tokenizer)
        choose = self.shipped.fast if fast or (free and self.is_shipped) else self.shipped.best
        return choose if self.by_language else lambda language: choose("en")

    def postprocess(self, summaries: Iterable[Summary]) -> list[dict[str, Any]]:
        return [
            {
                "id": one.timeline.id,
                "title": one.timeline.title,
                "model": model_name(one.model),
                "summary_text": one.text,
                "sentences": one.cited(),
                "rows": one.rows(),
            }
            for one in summaries
        ]


class HeadlinePipeline(_ListPipeline):
    """Returns a dict with `summary_text` for each sentence. Takes the options of `SearchOptions`."""

    family = "abs"

    def preprocess(self, inputs: Any) -> list[str]:
        if "text" in (getattr(inputs, "column_names", None) or getattr(inputs, "columns", [])):
            inputs = inputs["text"]
        sentences = [inputs] if isinstance(inputs, str) else list(inputs)
        if not all(isinstance(sentence, str) for sentence in sentences):
            raise InputError("headlines are made from a string, a list of strings, or a table's `text` column")
        return sentences

    def _forward(self, sentences: list[str], batch_size: int | None = None, **options: Any) -> list[str]:
        return self.model.headlines(self.tokenizer, sentences, **options)

    def postprocess(self, headlines: list[str]) -> list[dict[str, Any]]:
        return [{"summary_text": headline} for headline in headlines]


TASKS = {"timeline-summarization": (TimelinePipeline, DEFAULT), "headline-generation": (HeadlinePipeline, "abs-en")}


@cache
def register() -> None:
    """Add our classes to the Auto classes and our tasks to `transformers.pipeline`. Importing a model does it too."""
    register_models()
    for task, (pipeline_class, shipped) in TASKS.items():
        default = {"model": (str(SHIPPED / shipped), "main")}
        PIPELINE_REGISTRY.register_pipeline(task, pipeline_class, AutoModelForSeq2SeqLM, default=default, type="text")


def pipeline(task: str = "timeline-summarization", model: Any = None, **kwargs: Any) -> Any:
    """`transformers.pipeline`, where `model` may also be the name of a shipped one, such as "mts-zh"."""
    register()
    if model is None and task in TASKS:
        return transformers.pipeline(task, find_model(TASKS[task][1]), **kwargs)
    place = find_model(model) if isinstance(model, str) else model
    made = transformers.pipeline(task, place, **{"by_language": False} | kwargs)
    if hasattr(made.model, "download"):  # no other model stands in for one that was named
        made.model.download()
    return made
