"""The options of `generate()`, for a model that writes a sentence at a time. Each is honoured or refused by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..errors import InputError
from ..generation_options import IDLE_OPTIONS, LENGTH_OPTIONS, asked_options, is_default, own_settings, token_bounds
from .request import Request

if TYPE_CHECKING:
    from transformers import GenerationConfig

SEARCH = frozenset(
    """num_beams length_penalty early_stopping no_repeat_ngram_size repetition_penalty do_sample temperature top_k top_p
    min_p typical_p""".split()
)
OURS = frozenset("sentences words quote checks".split())


@dataclass(frozen=True)
class GenerateCall:
    """`lengths` are the least and the most new tokens."""

    request: Request
    lengths: tuple[int | None, int | None] = (None, None)
    return_dict: bool = False

    @classmethod
    def of(
        cls, stored: "GenerationConfig", options: Mapping[str, object], given: "GenerationConfig | None" = None
    ) -> "GenerateCall":
        own, asked = own_settings(stored), asked_options(stored, given, options)
        chosen, taken = own | asked, SEARCH | OURS | LENGTH_OPTIONS | IDLE_OPTIONS | {"return_dict_in_generate"}
        if refused := sorted(name for name, one in chosen.items() if name not in taken and not is_default(name, one)):
            raise InputError(f"{', '.join(refused)}: unknown, or not an option of a -base model")
        search = {name: one for name, one in chosen.items() if name in SEARCH}
        search = {name: one for name, one in search.items() if name == "num_beams" or not is_default(name, one)}
        (least, most), (own_least, own_most) = token_bounds(asked), token_bounds(own)
        return cls(
            Request(search=search, **{name: one for name, one in chosen.items() if name in OURS}),
            (own_least if least is None else least, own_most if most is None else most),
            bool(chosen.get("return_dict_in_generate")),
        )
