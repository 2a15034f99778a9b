"""The options of `generate()`, for a model that writes a sentence at a time. Each is honoured or refused by name."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from transformers import GenerationConfig

from mts_tokenization import MTSTokenizer

from ..errors import InputError
from ..text.sentences import join_sentences
from .compose import Request, words_in
from .sentence import Sentence

SEARCH = frozenset(
    """num_beams length_penalty early_stopping no_repeat_ngram_size repetition_penalty do_sample temperature top_k top_p
    min_p typical_p""".split()
)
OURS = frozenset("sentences words quote checks".split())
LENGTHS = frozenset("max_length max_new_tokens min_length min_new_tokens".split())
# These cannot change a summary. Seq2SeqTrainer passes the first three.
IDLE = frozenset(
    """labels citations synced_gpus use_cache bos_token_id eos_token_id pad_token_id decoder_start_token_id
    transformers_version _from_model_config _commit_hash""".split()
)


@dataclass(frozen=True)
class GenerateCall:
    """The bounds are on the summary's tokens with its end token, as `max_new_tokens` counts them."""

    request: Request
    most_tokens: int | None = None
    least_tokens: int = 0
    return_dict: bool = False

    @classmethod
    def of(cls, stored: GenerationConfig, options: Mapping[str, Any]) -> "GenerateCall":
        defaults = (
            GenerationConfig._get_default_generation_params()
        )  # which Seq2SeqTrainer writes into a model's config
        chosen = {name: one for name, one in stored.to_diff_dict().items() if one != defaults.get(name)}
        if options.get("max_length") is not None:
            chosen.pop("max_new_tokens", None)
        chosen |= {name: one for name, one in options.items() if one is not None and name not in IDLE}
        taken = SEARCH | OURS | LENGTHS | IDLE | {"return_dict_in_generate"}
        changed = (
            name for name, one in chosen.items() if name not in taken and not _is_default(one, defaults.get(name))
        )
        if refused := sorted(changed):
            raise InputError(f"{', '.join(refused)}: unknown, or not an option of a -base model")
        search = {name: one for name, one in chosen.items() if name in SEARCH}
        return cls(
            Request(search=search, **{name: one for name, one in chosen.items() if name in OURS}),
            chosen.get("max_new_tokens") or (chosen["max_length"] - 1 if "max_length" in chosen else None),
            chosen.get("min_new_tokens") or chosen.get("min_length", 1) - 1,
            bool(chosen.get("return_dict_in_generate")),
        )

    def within_tokens(self, write: Callable[[int | None], list[Sentence]], tokenizer: MTSTokenizer) -> list[Sentence]:
        """`write` takes a limit in words, which is moved until the summary keeps to the bounds in tokens."""
        summary = write(self.request.words)
        words = words_in(summary)
        while not self.request.words and (size := len(_ids(summary, tokenizer))) < self.least_tokens:
            words = max(words + 15, words_in(summary) * self.least_tokens // size + 15)
            if (longer := write(words)) == summary:
                break
            summary = longer
        while self.most_tokens and (size := len(_ids(summary, tokenizer))) > self.most_tokens and words > 1:
            words = max(1, min(words - 1, words_in(summary) * self.most_tokens // size))
            summary = write(words)
            if words_in(summary) > words:
                break
        if len(_ids(summary, tokenizer)) < self.least_tokens:
            warnings.warn("the summary is shorter than min_length or min_new_tokens asks", stacklevel=2)
        return summary

    def ids_of(self, summary: Sequence[Sentence], tokenizer: MTSTokenizer) -> list[int]:
        ids = _ids(summary, tokenizer)
        if self.most_tokens is not None and len(ids) > self.most_tokens:
            warnings.warn("no sentence fits max_length or max_new_tokens, so the summary is cut off", stacklevel=2)
        return ids[: self.most_tokens]


def _ids(summary: Sequence[Sentence], tokenizer: MTSTokenizer) -> list[int]:
    return tokenizer.encode_summary(join_sentences([one.text for one in summary]))


def _is_default(value: object, default: object) -> bool:
    return isinstance(value, bool | int | float) and value == (default or False)
