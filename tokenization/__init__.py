"""The tokenizer that MTS and ABS share; installed as `mts_tokenization`.

Names load on first use, so importing the package does not import transformers.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .tokenization_mts import MTSTokenizer
    from .vocabulary import train_tokenizer

__all__ = ["MTSTokenizer", "train_tokenizer"]

_MODULES = {"MTSTokenizer": ".tokenization_mts", "train_tokenizer": ".vocabulary"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
