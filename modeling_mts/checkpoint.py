"""The base classes of every network: a format version, no pickles, no missing weights. Saving is left to hub/."""

from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import CommitInfo
from safetensors import SafetensorError
from torch import Tensor, nn
from transformers import (
    AutoModelForSeq2SeqLM,
    GenerationConfig,
    GenerationMixin,
    PreTrainedConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from .generation_options import WholeDecoding, asked_options, overruled_lengths

CHECKPOINT_FORMAT = 2  # adds planners, keep weights and -base models, all of which a reader of format 1 would pass over
HUB_OPTIONS = ("cache_dir", "force_download", "local_files_only", "revision", "subfolder", "token")
PUSH_OPTIONS = ("repo_id", "private", "token", "revision", "create_pr", "commit_message", "commit_description")


class _SavesOwnCode:
    @classmethod
    def register_for_auto_class(cls, *args: object, **kwargs: object) -> None:
        """Loading through a link marks the installed class as remote code, which transformers would fail to copy."""
        if not cls.__module__.startswith("modeling_mts."):
            super().register_for_auto_class(*args, **kwargs)  # type: ignore[misc]


class CheckpointConfig(_SavesOwnCode, PreTrainedConfig):
    """Args:
    vocab_size: the width of the output, which is `len(tokenizer) + copy_slots`.
    copy_slots: ids past the tokenizer's vocabulary, for a source's unknown words. Must equal the tokenizer's.
    provenance: the facts of the model card.
    """

    vocab_size: int = 8000
    copy_slots: int = 0
    provenance: dict[str, str] | None = None
    format_version: int = CHECKPOINT_FORMAT
    is_encoder_decoder: bool = True
    unk_token_id: int = 0
    pad_token_id: int = 1
    bos_token_id: int = 2
    decoder_start_token_id: int = 2
    eos_token_id: int = 3

    def __post_init__(self, **kwargs: Any) -> None:
        if not isinstance(self.format_version, int) or self.format_version > CHECKPOINT_FORMAT:
            raise ValueError(
                f"this checkpoint has format {self.format_version}, and this release reads up to {CHECKPOINT_FORMAT}: "
                "upgrade modeling-mts"
            )
        self.format_version = CHECKPOINT_FORMAT  # each later field has a default that does what format 1 did
        super().__post_init__(**kwargs)

    @property
    def known_tokens(self) -> int:
        return self.vocab_size - self.copy_slots


class CheckpointModel(_SavesOwnCode, PreTrainedModel, GenerationMixin):
    """An encoder-decoder that keeps its own decoding state and travels with its code."""

    main_input_name = "input_ids"
    accepts_loss_kwargs = True
    needs_package = False  # if so, its saved code only imports the installed package, and it may use any library
    tokenizer: PreTrainedTokenizerBase | None = None  # of a model that cannot work without its own
    origin: dict[str, str | Path] = {}  # where in `name_or_path` it was found

    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    @classmethod
    def from_pretrained(cls, name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """As in transformers, but only from safetensors, and absent weights are an error instead of random."""
        place = {name: kwargs[name] for name in HUB_OPTIONS if kwargs.get(name) is not None}
        if name_or_path and "config" not in kwargs:
            # `mts train` makes a -base model by default, which a program may load by an embedded model's class.
            stored = PreTrainedConfig.get_config_dict(name_or_path, **place)[0].get("model_type")
            if stored == f"{cls.config_class.model_type}-base":
                return AutoModelForSeq2SeqLM.from_pretrained(name_or_path, *args, **kwargs)
        wants_report, changes_shape = kwargs.pop("output_loading_info", False), kwargs.get("ignore_mismatched_sizes")
        kwargs.update(use_safetensors=True, output_loading_info=True)
        try:
            model, report = super().from_pretrained(name_or_path, *args, **kwargs)
        except (SafetensorError, RuntimeError) as error:
            raise OSError(f"the checkpoint {name_or_path} is damaged: {error}") from error
        if report["missing_keys"] and not changes_shape:
            raise OSError(
                f"the checkpoint {name_or_path} is damaged: it lacks {', '.join(sorted(report['missing_keys']))}. "
                "If you switched these parts on, pass ignore_mismatched_sizes=True to start them at random"
            )
        for name in vars(model.config).keys() - vars(GenerationConfig()).keys():
            vars(model.generation_config).pop(name, None)  # transformers takes a change to the config for an option too
        model.origin = {name: one for name, one in place.items() if name in ("cache_dir", "revision", "subfolder")}
        return (model, report) if wants_report else model

    def save_pretrained(
        self, save_directory: str | Path, is_main_process: bool = True, *, push_to_hub: bool = False, **kwargs: Any
    ) -> None:
        """Also write the model's code as one file, for `trust_remote_code=True`."""
        from .hub.exporting import save_model
        from .hub.uploading import push_saved

        pushing = {name: kwargs.pop(name) for name in PUSH_OPTIONS if name in kwargs}
        if not is_main_process:
            return super().save_pretrained(save_directory, is_main_process=False, **kwargs)
        files = save_model(self, Path(save_directory), partial(super().save_pretrained, **kwargs))
        if push_to_hub:
            push_saved(Path(save_directory), files, **pushing)

    def export(self, folder: str | Path, tokenizer: PreTrainedTokenizerBase, name: str | None = None) -> None:
        """Write a Hub repository: weights, tokenizer, generation settings, code, and a card that calls it `name`."""
        from .hub.exporting import export_model

        export_model(self, tokenizer, Path(folder), name)

    def push_to_hub(
        self,
        repo_id: str,
        *,
        tokenizer: PreTrainedTokenizerBase | None = None,
        private: bool | None = None,
        token: str | bool | None = None,
        **kwargs: Any,
    ) -> CommitInfo:
        """Upload what `export` writes, but keep a card that someone wrote. Also takes `revision` and `tags`.

        The tokenizer defaults to the one beside the weights that were loaded.
        """
        from .hub.uploading import push_model

        return push_model(self, tokenizer, repo_id, private, token, **kwargs)

    def resize_token_embeddings(self, new_num_tokens: int | None = None, *args: Any, **kwargs: Any) -> nn.Module | None:
        if new_num_tokens not in (None, self.config.known_tokens, self.config.vocab_size):
            raise ValueError("the vocabulary cannot be resized. A new word needs no token: it is spelled or copied")
        return None if self.needs_package else self.get_input_embeddings()

    def generate(self, *args: Any, **options: Any) -> Any:
        """As in transformers, but a length that is asked for outranks the stored ones, in whichever form they are."""
        given = options.get("generation_config") or (args[1] if len(args) > 1 else None)
        asked = asked_options(self.generation_config, given, options)
        if isinstance(custom := options.get("custom_generate"), WholeDecoding):
            return custom.decode(
                self, args[0] if args else options["inputs" if "inputs" in options else "input_ids"], asked
            )
        return super().generate(*args, **options | overruled_lengths(self.generation_config, asked))

    def prepare_decoder_input_ids_from_labels(self, labels: Tensor | None) -> Tensor:
        if labels is None:
            raise ValueError("pass labels or decoder_input_ids, or call generate()")
        shifted = nn.functional.pad(labels[:, :-1], (1, 0), value=self.config.decoder_start_token_id)
        return shifted.masked_fill(shifted < 0, self.config.pad_token_id)

    @staticmethod
    def loss_divisor(labels: Tensor, num_items_in_batch: Tensor | int | None) -> Tensor | int:
        """Trainer counts the labels over all accumulated batches and processes; alone, count this batch's."""
        return (labels >= 0).sum().clamp(min=1) if num_items_in_batch is None else num_items_in_batch
