"""Making the models, the tokenizer and the pipelines known to transformers."""

from functools import cache
from typing import Any

import transformers
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.pipelines import PIPELINE_REGISTRY

from mts_tokenization import MTSTokenizer

from .abs.configuration import ABSConfig
from .abs.modeling import ABSForConditionalGeneration
from .hub import SHIPPED, find_model
from .mts.configuration import MTSConfig
from .mts.modeling import MTSForConditionalGeneration
from .pipelines import HeadlinePipeline, TimelinePipeline

TASKS = {"timeline-summarization": (TimelinePipeline, "mts-en"), "headline-generation": (HeadlinePipeline, "abs-en")}


@cache
def register() -> None:
    """Add our classes to the Auto classes and our tasks to `transformers.pipeline`. Importing a model does it too."""
    for config, model in ((MTSConfig, MTSForConditionalGeneration), (ABSConfig, ABSForConditionalGeneration)):
        AutoConfig.register(config.model_type, config, exist_ok=True)
        AutoModelForSeq2SeqLM.register(config, model, exist_ok=True)
        AutoTokenizer.register(config, MTSTokenizer, exist_ok=True)
    for task, (pipeline_class, shipped) in TASKS.items():
        default = {"model": (str(SHIPPED / shipped), "main")}
        PIPELINE_REGISTRY.register_pipeline(task, pipeline_class, AutoModelForSeq2SeqLM, default=default, type="text")


def pipeline(task: str = "timeline-summarization", model: Any = None, **kwargs: Any) -> Any:
    """`transformers.pipeline`, where `model` may also be the name of a shipped one, such as "mts-zh"."""
    register()
    if model is None and task in TASKS:
        return transformers.pipeline(task, find_model(TASKS[task][1]), **kwargs)
    named = isinstance(model, str)
    return transformers.pipeline(task, find_model(model) if named else model, **{"by_language": False} | kwargs)
