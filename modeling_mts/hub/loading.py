"""Loading a model with its tokenizer."""

from pathlib import Path

from transformers import PreTrainedConfig

from mts_tokenization import MTSTokenizer

from ..summarize.stream import Loaded
from .finding import find_model, loading_errors
from .provenance import check_tokenizer
from .registering import MODEL_CLASSES


def family_of(model_type: str) -> str:
    """ "mts" for every model that reads timelines, and "abs" for one that writes headlines."""
    return model_type.removesuffix("-base")


def load_model(name: str | Path, family: str | None = None, **changes: object) -> Loaded:
    """Return a model and its tokenizer. Code in the checkpoint is never run."""
    place = find_model(name)
    with loading_errors(name):
        kind = PreTrainedConfig.get_config_dict(place)[0].get("model_type")
        if kind not in MODEL_CLASSES or family not in (None, family_of(kind)):
            wanted = (family or "MTS or ABS").upper().replace(" OR ", " or ")
            raise ValueError(
                f"it holds {f'a model of type {kind}' if kind else 'no config.json'}, and this needs {wanted}"
            )
        model, tokenizer = MODEL_CLASSES[kind].from_pretrained(place, **changes), MTSTokenizer.from_pretrained(place)
        check_tokenizer(model, tokenizer)
    return model, tokenizer
