"""Timeline summaries that are in order and true to their events.

Names load on first use, so importing the package does not import torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mts_tokenization import MTSTokenizer

    from .abs.configuration import ABSConfig
    from .abs.modeling import ABSForConditionalGeneration
    from .errors import InputError
    from .hub.finding import find_model
    from .metrics.trainer import metric_path, trainer_metrics
    from .mts.base_configuration import MTSBaseConfig
    from .mts.configuration import MTSConfig
    from .mts.modeling import MTSForConditionalGeneration
    from .pipelines import pipeline, register
    from .summarize.base_model import MTSBaseForConditionalGeneration
    from .timeline.reader import read_timelines

__all__ = [
    "ABSConfig",
    "ABSForConditionalGeneration",
    "InputError",
    "MTSBaseConfig",
    "MTSBaseForConditionalGeneration",
    "MTSConfig",
    "MTSForConditionalGeneration",
    "MTSTokenizer",
    "find_model",
    "metric_path",
    "pipeline",
    "read_timelines",
    "register",
    "trainer_metrics",
]

_WITHOUT_MODELS = {
    "InputError": ".errors",
    "find_model": ".hub.finding",
    "metric_path": ".metrics.trainer",
    "read_timelines": ".timeline.reader",
    "trainer_metrics": ".metrics.trainer",
}
_WITH_MODELS = {
    "ABSConfig": ".abs.configuration",
    "ABSForConditionalGeneration": ".abs.modeling",
    "MTSBaseConfig": ".mts.base_configuration",
    "MTSBaseForConditionalGeneration": ".summarize.base_model",
    "MTSConfig": ".mts.configuration",
    "MTSForConditionalGeneration": ".mts.modeling",
    "MTSTokenizer": "mts_tokenization",
    "pipeline": ".pipelines",
    "register": ".pipelines",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name in _WITH_MODELS:
        import_module(".pipelines", __name__).register()
    return getattr(import_module((_WITHOUT_MODELS | _WITH_MODELS)[name], __name__), name)
