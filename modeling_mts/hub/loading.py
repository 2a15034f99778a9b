"""Loading a model with its tokenizer."""

from functools import cache
from pathlib import Path
from typing import Any

from transformers import PreTrainedConfig

from mts_tokenization import MTSTokenizer

from ..errors import InputError
from ..summarize.stream import ModelFor
from .finding import SHIPPED, find_model
from .registering import MODEL_CLASSES


def load_model(name: str | Path, model_type: str | None = None, **changes: Any) -> tuple[Any, Any]:
    """Return a model and its tokenizer. Code in the checkpoint is never run."""
    place = find_model(name)
    try:
        kind = PreTrainedConfig.get_config_dict(place)[0].get("model_type")
        if kind not in ([model_type] if model_type else MODEL_CLASSES):
            wanted = (model_type or "MTS or ABS").upper().replace(" OR ", " or ")
            raise ValueError(
                f"it holds {f'a model of type {kind}' if kind else 'no config.json'}, and this needs {wanted}"
            )
        model, tokenizer = MODEL_CLASSES[kind].from_pretrained(place, **changes), MTSTokenizer.from_pretrained(place)
    except Exception as error:  # a damaged file can raise anything, and `tokenizers` raises a bare Exception
        raise InputError(f"cannot load the model {name}: {str(error).strip().splitlines()[0]}") from error
    if len(tokenizer) + tokenizer.copy_slots != model.config.vocab_size:
        raise InputError(f"cannot load the model {name}: its tokenizer does not belong to its weights")
    return model, tokenizer


@cache
def shipped_model(name: str, device: Any) -> tuple[Any, Any]:
    model, tokenizer = load_model(SHIPPED / name)
    return model.to(device), tokenizer


def named_or_shipped(named: tuple[Any, Any] | None, device: Any) -> ModelFor:
    """Use the `named` model and tokenizer for every language, or without one the shipped model of each."""
    return lambda language: named or shipped_model(f"mts-{language or 'en'}", device)
