"""What both models promise about their files: a format version, no pickles, no missing weights, and their code."""

import tempfile
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi
from safetensors import SafetensorError
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    GenerationMixin,
    PreTrainedConfig,
    PreTrainedModel,
)

from .bundle import bundle_module
from .card import model_card

CHECKPOINT_FORMAT = 1


class CheckpointConfig(PreTrainedConfig):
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
        super().__post_init__(**kwargs)

    @property
    def known_tokens(self) -> int:
        return self.vocab_size - self.copy_slots


class CheckpointModel(PreTrainedModel, GenerationMixin):
    """An encoder-decoder that keeps its own decoding state and travels with its code."""

    main_input_name = "input_ids"
    accepts_loss_kwargs = True

    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    @classmethod
    def from_pretrained(cls, name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """As in transformers, but only from safetensors, and absent weights are an error instead of random."""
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
        return (model, report) if wants_report else model

    def save_pretrained(self, save_directory: str | Path, is_main_process: bool = True, **kwargs: Any) -> None:
        """Also write the model's code as one file, for `trust_remote_code=True` where this package is absent."""
        module, model_class = f"{self.config.model_type}_model", _defining_class(type(self))
        self.config.auto_map = {
            AutoConfig.__name__: f"{module}.{self.config_class.__name__}",
            AutoModelForSeq2SeqLM.__name__: f"{module}.{model_class.__name__}",
        }
        if is_main_process:
            Path(save_directory).mkdir(parents=True, exist_ok=True)
            Path(save_directory, f"{module}.py").write_text(bundle_module(model_class.__module__), encoding="utf-8")
        super().save_pretrained(save_directory, is_main_process=is_main_process, **kwargs)

    def export(self, folder: str | Path, tokenizer: Any, name: str | None = None) -> None:
        """Write a Hub repository: weights, tokenizer, generation settings, code, and a card that calls it `name`."""
        self.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        Path(folder, "README.md").write_text(model_card(self, name or Path(folder).resolve().name), encoding="utf-8")

    def push_to_hub(
        self, repo_id: str, *, tokenizer: Any = None, private: bool | None = None, token: Any = None, **kwargs: Any
    ) -> Any:
        """Upload what `export` writes. The tokenizer defaults to the one beside the weights that were loaded."""
        if tokenizer is None and not self.name_or_path:
            raise ValueError("this model was not loaded from a checkpoint, so pass its tokenizer=")
        tokenizer = tokenizer or AutoTokenizer.from_pretrained(
            self.name_or_path, trust_remote_code=self.is_remote_code()
        )
        api = HfApi(token=token)
        repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
        with tempfile.TemporaryDirectory() as folder:
            self.export(folder, tokenizer, repo_id)
            return api.upload_folder(repo_id=repo_id, folder_path=folder, **kwargs)

    def prepare_decoder_input_ids_from_labels(self, labels: Tensor | None) -> Tensor:
        if labels is None:
            raise ValueError("pass labels or decoder_input_ids, or call generate()")
        shifted = nn.functional.pad(labels[:, :-1], (1, 0), value=self.config.decoder_start_token_id)
        return shifted.masked_fill(shifted < 0, self.config.pad_token_id)

    @staticmethod
    def loss_divisor(labels: Tensor, num_items_in_batch: Tensor | int | None) -> Tensor | int:
        """Trainer counts the labels over all accumulated batches and processes; alone, count this batch's."""
        return (labels >= 0).sum().clamp(min=1) if num_items_in_batch is None else num_items_in_batch


def _defining_class(model_class: type) -> type:
    """Our model class, not a user's subclass of it, whose module is not ours to publish."""
    return next(base for base in model_class.__mro__ if CheckpointModel in base.__bases__)
