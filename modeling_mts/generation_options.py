"""What a caller of `generate()` has asked for, apart from what a checkpoint stores and what transformers fills in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from torch import Tensor

if TYPE_CHECKING:  # `--fast` uses this file, and must not import transformers
    from transformers import GenerationConfig, PreTrainedModel
    from transformers.generation import GenerateEncoderDecoderOutput

LENGTH_OPTIONS = frozenset("max_length max_new_tokens min_length min_new_tokens".split())
# These cannot change a summary. Seq2SeqTrainer passes the first three.
IDLE_OPTIONS = frozenset(
    """labels citations synced_gpus use_cache bos_token_id eos_token_id pad_token_id decoder_start_token_id
    transformers_version _from_model_config _commit_hash inputs input_ids generation_config custom_generate""".split()
)


@dataclass(frozen=True)
class WholeDecoding:
    """A `custom_generate` that takes the model, the source's ids and the options that were asked for, and no others."""

    decode: Callable[["PreTrainedModel", Tensor, dict[str, Any]], "Tensor | GenerateEncoderDecoderOutput"]


def own_settings(stored: "GenerationConfig") -> dict[str, Any]:
    """Without transformers' defaults, which Seq2SeqTrainer writes into the settings of a model that it evaluates."""
    defaults = _stock_settings()
    return {name: one for name, one in stored.to_diff_dict().items() if one != defaults.get(name)}


def asked_options(
    stored: "GenerationConfig", given: "GenerationConfig | None", options: Mapping[str, object]
) -> dict[str, Any]:
    """The call's `options`, over what its `given` config changes, over a `max_length` or `min_length` set on the model.

    Our checkpoints store their lengths as numbers of new tokens, so the other form is always a user's.
    """
    asked = {name: one for name, one in own_settings(stored).items() if name in ("max_length", "min_length")}
    changed = (
        {name: one for name, one in given.to_diff_dict().items() if one != getattr(stored, name, None)} if given else {}
    )
    for layer in (changed, options):
        layer = {name: one for name, one in layer.items() if one is not None and name not in IDLE_OPTIONS}
        bounds = {name[:3] for name in LENGTH_OPTIONS.intersection(layer)}
        asked = {
            name: one for name, one in asked.items() if name not in LENGTH_OPTIONS or name[:3] not in bounds
        } | layer
    return asked


def token_bounds(options: Mapping[str, Any]) -> tuple[int | None, int | None]:
    """The least and the most new tokens. A `max_length` also counts the token that starts the decoder."""

    def bound(end: str) -> int | None:
        whole = options.get(f"{end}_length")
        return options.get(f"{end}_new_tokens", whole and whole - 1)

    return bound("min"), bound("max")


def overruled_lengths(stored: "GenerationConfig", asked: Mapping[str, object]) -> dict[str, int | None]:
    """The asked lengths as new tokens, which transformers ranks first. A stored bound that is in their way yields."""
    least, most = token_bounds(asked)
    if least is None and most is None:
        return {}
    stored_least, stored_most = token_bounds(own_settings(stored))
    if least is None:
        least = stored_least if most is None or (stored_least or 0) < most else 0
    if most is None and stored_most is not None:
        most = stored_most if (least or 0) < stored_most else (least or 0) + stored_most
    return {"min_new_tokens": least, "max_new_tokens": most, "min_length": None, "max_length": None}


def is_default(name: str, value: object) -> bool:
    default = _stock_settings().get(name)
    return isinstance(value, bool | int | float) and value == (default or False)


def _stock_settings() -> dict[str, object]:
    from transformers import GenerationConfig

    return GenerationConfig._get_default_generation_params()
