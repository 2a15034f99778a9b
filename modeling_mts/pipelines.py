"""The pipelines. They keep no state between calls, so one can be called from several threads."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Literal, overload

import transformers
from huggingface_hub import CommitInfo
from transformers import AutoModelForSeq2SeqLM, Pipeline, PreTrainedModel
from transformers.pipelines import PIPELINE_REGISTRY
from transformers.pipelines.pt_utils import KeyDataset

from .abs.search import SearchOptions
from .errors import InputError
from .generation_options import is_default
from .hub.choosing import DEFAULT, ShippedModels, usual_device
from .hub.finding import SHIPPED, find_model, model_name
from .hub.loading import family_of
from .hub.provenance import check_tokenizer
from .hub.registering import register_models
from .news.pipeline import NewsPipeline
from .staging import staged_folder
from .summarize.sentence import as_result
from .summarize.stream import ModelFor, summarize_stream
from .summarize.summary import Summary
from .timeline.events import Timeline
from .timeline.objects import as_timelines
from .timeline.options import ReadOptions

UNNAMED = "/."  # ends the path of the default model, by which a pipeline knows that nobody chose it
# No input is too long, and the text has no spaces to clean up.
NOTHING_TO_DO = ("truncation", "clean_up_tokenization_spaces", "return_text")
OTHER_ANSWERS = """num_return_sequences return_dict_in_generate return_tensors output_scores output_logits
    output_attentions output_hidden_states""".split()


class _ListPipeline(Pipeline):
    """One input may hold many timelines, so a call takes a whole input through the three stages at once."""

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_feature_extractor = _load_video_processor = False
    family: str

    def __init__(self, model: PreTrainedModel, *args: Any, by_language: bool | None = None, **kwargs: Any) -> None:
        if kwargs.get("device") is None and not getattr(model, "hf_device_map", None):
            kwargs["device"] = usual_device()
        super().__init__(model, *args, **kwargs)
        if family_of(model.config.model_type) != self.family:
            raise InputError(f"this task needs a model of type {self.family}, not {model.config.model_type}")
        check_tokenizer(model, self.tokenizer)
        self.is_default = model.name_or_path.endswith(UNNAMED)
        if self.is_default:
            model.name_or_path = model.config.name_or_path = model.name_or_path.removesuffix(UNNAMED)
        self.by_language = self.is_default if by_language is None else by_language
        self.shipped = ShippedModels(self.device, (model, self.tokenizer))

    def save_pretrained(self, save_directory: str | Path, **kwargs: Any) -> None:
        """Save the model and the tokenizer. The pipeline's own code stays in the package."""
        with staged_folder(Path(save_directory)) as stage:
            self.tokenizer.save_pretrained(stage, **kwargs)
            self.model.save_pretrained(stage, **kwargs)

    def push_to_hub(self, repo_id: str, **kwargs: Any) -> CommitInfo:
        return self.model.push_to_hub(repo_id, tokenizer=self.tokenizer, **kwargs)

    def _sanitize_parameters(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        kwargs |= kwargs.pop("generate_kwargs", None) or {}
        options = {name: one for name, one in kwargs.items() if name not in NOTHING_TO_DO}
        if refused := [
            name for name in OTHER_ANSWERS if (one := options.pop(name, None)) and not is_default(name, one)
        ]:
            raise InputError(f"{', '.join(refused)}: a pipeline gives one text for each input; call the model itself")
        reading = {field.name: options.pop(field.name) for field in fields(ReadOptions) if field.name in options}
        return reading, options, {}

    def __call__(self, inputs: object, **kwargs: Any) -> list[dict[str, object]]:
        reading, decoding, _ = self._sanitize_parameters(**kwargs)
        read = self.preprocess(inputs, **self._preprocess_params | reading)
        return self.postprocess(self._forward(read, **self._forward_params | decoding))


class TimelinePipeline(_ListPipeline):
    """Returns a dict for each timeline: `id`, `title`, `model`, `summary_text`, `sentences` and `rows`.

    Takes the reading options of docs/inputs.md, the steering of docs/steering.md, `quote`, `fast`, `batch_size` and
    lengths in tokens; and `free=True`, with the options of `generate()`. The default model hands Chinese timelines to
    mts-zh-base, unless `by_language=False`. An embedded model stands in for one whose backbones cannot be downloaded.
    """

    family = "mts"

    def preprocess(self, inputs: object, **reading: Any) -> Iterator[Timeline]:
        rows = inputs if isinstance(inputs, KeyDataset) else [inputs]
        return chain.from_iterable(as_timelines(row, ReadOptions(**reading)) for row in rows)

    def _forward(
        self, timelines: Iterable[Timeline], batch_size: int | None = None, fast: bool = False, **decoding: Any
    ) -> Iterator[Summary]:
        model_for = self._model_for(fast, decoding.get("free", False))
        return summarize_stream(timelines, model_for, batch_size or self._batch_size, **decoding)

    def _model_for(self, fast: bool, free: bool) -> ModelFor:
        if fast and not self.is_default:
            raise InputError("fast=True picks a shipped model, and this pipeline was given another")
        if not (self.is_default or self.by_language):
            return lambda language: (self.model, self.tokenizer)
        choose = self.shipped.fast if fast or (free and self.is_default) else self.shipped.best
        return choose if self.by_language else lambda language: choose("en")

    def postprocess(self, summaries: Iterable[Summary]) -> list[dict[str, object]]:
        return [
            {
                "id": one.timeline.id,
                "title": one.timeline.title,
                "model": model_name(one.model),
                **as_result(one.sentences),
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
        known = {field.name for field in fields(SearchOptions)}
        if refused := [name for name, one in options.items() if name not in known and not is_default(name, one)]:
            raise InputError(f"{', '.join(refused)}: not an option of headlines, whose length is words or max_bytes")
        return self.model.headlines(self.tokenizer, sentences, **{name: options[name] for name in known & set(options)})

    def postprocess(self, headlines: list[str]) -> list[dict[str, str]]:
        return [{"summary_text": headline} for headline in headlines]


TASKS = {"timeline-summarization": (TimelinePipeline, DEFAULT), "headline-generation": (HeadlinePipeline, "abs-en")}


@cache
def register() -> None:
    """Add our classes to the Auto classes and our tasks to `transformers.pipeline`. Importing a model does it too."""
    register_models()
    for task, (pipeline_class, shipped) in TASKS.items():
        default = {"model": (f"{SHIPPED / shipped}{UNNAMED}", "main")}
        PIPELINE_REGISTRY.register_pipeline(task, pipeline_class, AutoModelForSeq2SeqLM, default=default, type="text")


@overload
def pipeline(task: Literal["timeline-generation"], model: None = None, **kwargs: object) -> NewsPipeline: ...
@overload
def pipeline(task: str = ..., model: str | Path | PreTrainedModel | None = None, **kwargs: object) -> Pipeline: ...
def pipeline(
    task: str = "timeline-summarization", model: str | Path | PreTrainedModel | None = None, **kwargs: Any
) -> Pipeline | NewsPipeline:
    """`transformers.pipeline`, where `model` may also be the name of a shipped one, such as "mts-zh".

    Only this function knows the task "timeline-generation", which takes no model.
    """
    register()
    if task == "timeline-generation":
        if model is not None:
            raise InputError("timeline-generation takes no model: it uses the shipped encoder, or with fast=True none")
        return NewsPipeline(**kwargs)
    if model is None and task in TASKS:
        return transformers.pipeline(task, f"{SHIPPED / TASKS[task][1]}{UNNAMED}", **kwargs)
    place = find_model(model) if isinstance(model, str) else model
    made = transformers.pipeline(task, place, **kwargs)
    if hasattr(made.model, "download"):  # no other model stands in for one that was named
        made.model.download()
    return made
