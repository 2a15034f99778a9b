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
    from .hub import find_model
    from .metrics.trainer import metric_path, trainer_metrics
    from .mts.configuration import MTSConfig
    from .mts.modeling import MTSForConditionalGeneration
    from .registration import pipeline, register
    from .timeline.reader import read_timelines

__all__ = [
    "ABSConfig",
    "ABSForConditionalGeneration",
    "InputError",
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
    "find_model": ".hub",
    "metric_path": ".metrics.trainer",
    "read_timelines": ".timeline.reader",
    "trainer_metrics": ".metrics.trainer",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name in _WITHOUT_MODELS:
        return getattr(import_module(_WITHOUT_MODELS[name], __name__), name)
    registration = import_module(".registration", __name__)
    registration.register()
    return getattr(registration, name)
