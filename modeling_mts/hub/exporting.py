"""A model as files: its checkpoint alone, or a whole repository. A write that fails leaves the folder as it was."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path

from transformers import GenerationConfig, PreTrainedTokenizerBase

from ..checkpoint import CheckpointModel
from ..staging import staged_folder
from .card import model_card
from .provenance import record_provenance, vocabulary_fingerprint
from .saved_code import auto_map_of, link_tokenizer_code, write_model_code


def save_model(model: CheckpointModel, folder: Path, write_weights: Callable[[Path], None]) -> list[str]:
    """Add the model's code, and a tokenizer that is part of it, to what transformers writes. Returns the files."""
    model.config.auto_map = auto_map_of(model)
    with staged_folder(folder) as stage:
        write_weights(stage)
        _without_defaults(model.generation_config).save_pretrained(stage)
        write_model_code(model, stage, linked=model.needs_package)
        if model.tokenizer is not None:
            model.tokenizer.save_pretrained(stage)
        return [path.name for path in stage.iterdir()]


def export_model(
    model: CheckpointModel,
    tokenizer: PreTrainedTokenizerBase,
    folder: Path,
    name: str | None = None,
    linked: bool = False,
    tags: Sequence[str] = (),
) -> None:
    """With `linked`, as in a shipped folder, the code only imports the package, even if it could stand alone."""
    record_provenance(model, vocabulary=vocabulary_fingerprint(tokenizer))
    with staged_folder(folder) as stage:
        model.save_pretrained(stage)
        tokenizer.save_pretrained(stage)
        if linked or model.needs_package:
            write_model_code(model, stage, linked=True)
            link_tokenizer_code(tokenizer, stage)
        (stage / "README.md").write_text(model_card(model, name or folder.resolve().name, tags), encoding="utf-8")


def _without_defaults(settings: GenerationConfig) -> GenerationConfig:
    """Seq2SeqTrainer writes transformers' own defaults into the settings of a model that it evaluates."""
    settings = deepcopy(settings)
    settings._from_model_config = False
    for name, default in settings._get_default_generation_params().items():
        if getattr(settings, name, None) == default:
            setattr(settings, name, None)
    return settings
