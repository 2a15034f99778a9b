"""Finding and loading checkpoints: shipped, local or on the Hub."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from .errors import InputError

SHIPPED = Path(str(files("mts_hub_configs")))


def find_model(name: str | Path) -> str:
    """Return what `from_pretrained` takes for a folder, a Hub name (org/name), or a shipped model such as "mts-en"."""
    if Path(name).is_dir():
        return str(name)
    shipped = sorted(config.parent.name for config in SHIPPED.glob("*/config.json"))
    if name in shipped:
        return str(SHIPPED / name)
    if isinstance(name, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        return name
    raise InputError(f"there is no model {str(name)!r}: name a folder, an org/name on the Hub, or {', '.join(shipped)}")


def load_model(name: str | Path, model_type: str | None = None, **changes: Any) -> tuple[Any, Any]:
    """Return a model and its tokenizer. Code in the checkpoint is never run."""
    from transformers import PreTrainedConfig

    from mts_tokenization import MTSTokenizer

    from .abs.modeling import ABSForConditionalGeneration
    from .mts.modeling import MTSForConditionalGeneration

    place, classes = find_model(name), {"mts": MTSForConditionalGeneration, "abs": ABSForConditionalGeneration}
    try:
        kind = PreTrainedConfig.get_config_dict(place)[0].get("model_type")
        if kind not in ([model_type] if model_type else classes):
            wanted = (model_type or "MTS or ABS").upper().replace(" OR ", " or ")
            raise ValueError(
                f"it holds {f'a model of type {kind}' if kind else 'no config.json'}, and this needs {wanted}"
            )
        model, tokenizer = classes[kind].from_pretrained(place, **changes), MTSTokenizer.from_pretrained(place)
    except Exception as error:  # a damaged file can raise anything, and `tokenizers` raises a bare Exception
        raise InputError(f"cannot load the model {name}: {str(error).strip().splitlines()[0]}") from error
    if len(tokenizer) + tokenizer.copy_slots != model.config.vocab_size:
        raise InputError(f"cannot load the model {name}: its tokenizer does not belong to its weights")
    return model, tokenizer


@cache
def shipped_model(name: str, device: Any) -> tuple[Any, Any]:
    model, tokenizer = load_model(SHIPPED / name)
    return model.to(device), tokenizer
