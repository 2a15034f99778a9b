"""`mts train`."""

import gc
import json
import os
import sys
import tempfile
from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from datasets import Dataset, IterableDataset
from transformers import PreTrainedConfig

from ..abs.configuration import ABSConfig
from ..errors import InputError
from ..hub.choosing import DEFAULT, has_backbones
from ..hub.finding import find_model
from ..hub.loading import family_of, load_model
from ..hub.provenance import record_provenance
from ..mts.base_configuration import MTSBaseConfig
from ..mts.configuration import MTSConfig
from ..summarize.stream import Loaded
from ..text.words import language_of
from ..training.batches import texts_of
from ..training.corpus import hold_out, load_records
from ..training.output_folder import check_output, trained_type
from ..training.run import start_from_preset, train
from ..training.settings import FOR_A_BASE_MODEL, Settings
from ..training.validation import rouge_on, side_by_side
from .files import read_options
from .models import device_of, hide_loading_bars

IS_FIRST_PROCESS = os.environ.get("RANK", "0") == "0"


def run(arguments: Namespace) -> None:
    hide_loading_bars()
    if IS_FIRST_PROCESS:
        check_output(arguments.output, arguments.resume or arguments.overwrite, "--resume or --overwrite")
    with tempfile.TemporaryDirectory() as scratch:
        _train(arguments, scratch)
        gc.collect()  # on some systems the tables' files cannot be deleted while they are mapped


def _train(arguments: Namespace, scratch: str) -> None:
    device, changes = device_of(arguments), dict(map(_config_change, arguments.set))
    start = Path(find_model(arguments.model or DEFAULT))
    is_preset = (start / "training.json").exists() and not (start / "model.safetensors").exists()
    if not is_preset and (arguments.vocabulary or arguments.mask_digits):
        raise InputError("a trained model keeps its vocabulary: --vocabulary and --mask-digits need a preset")
    loaded = load_model(arguments.model, **changes) if arguments.model and not is_preset else None
    kind = loaded[0].config.model_type if loaded else PreTrainedConfig.get_config_dict(start)[0]["model_type"]
    usual = Settings.of_preset(start) if is_preset else Settings()
    records, validation = _load_data(arguments, family_of(kind), scratch, _with_flags(usual, arguments).seed)
    language = language_of(" ".join(texts_of(next(iter(records)))))
    if is_preset:
        loaded = start_from_preset(start, records, _with_flags(usual, arguments), **changes)
    model, tokenizer = loaded or _shipped_for(language, changes, arguments)
    if unknown := [name for name in changes if not hasattr(type(model.config), name)]:
        raise InputError(f"--set {unknown[0]}: not a field of {type(model.config).__name__}")
    settings = _with_flags(FOR_A_BASE_MODEL if model.needs_package else usual, arguments)
    is_scored = IS_FIRST_PROCESS and validation is not None and not is_preset
    before = rouge_on(validation, (model.to(device), tokenizer)) if is_scored else None
    loss = train(model, tokenizer, records, validation, arguments.output, settings, arguments.resume, device)
    if not IS_FIRST_PROCESS:
        return
    data, names = (model.config.provenance or {}).get("data"), ", ".join(Path(one).name for one in arguments.data)
    record_provenance(
        model, data=f"{data} Fine-tuned on {names}." if data else f"Trained on {names}.", language=language
    )
    model.export(arguments.output, tokenizer)
    if before and validation is not None:
        print(side_by_side(before, rouge_on(validation, (model, tokenizer)), len(validation)), file=sys.stderr)
    print(f"Saved {arguments.output}" + (f", with a validation loss of {loss:.3f}" if loss else ""), file=sys.stderr)


def _shipped_for(language: str | None, changes: dict[str, Any], arguments: Namespace) -> Loaded:
    """The default for the language, unless the run that is resumed or a `--set` is one of the embedded model."""
    is_embedded = arguments.resume and trained_type(arguments.output) == "mts"
    if language and not is_embedded and all(hasattr(MTSBaseConfig, name) for name in changes):
        loaded = load_model(f"mts-{language}-base", **changes)
        if has_backbones(loaded[0], language):
            return loaded
    return load_model("mts-zh" if language == "zh" else "mts-en", **changes)


def _with_flags(settings: Settings, arguments: Namespace) -> Settings:
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Settings)}
    return replace(settings, **{name: value for name, value in given.items() if value is not None})


def _load_data(
    arguments: Namespace, kind: str, scratch: str, seed: int
) -> tuple[Dataset | IterableDataset, Dataset | None]:
    if arguments.stream and "-" in arguments.data:
        raise InputError("--stream reads its data more than once, so it needs a file and not standard input")
    reading = {"options": read_options(arguments), "config": arguments.dataset_config}
    records = load_records(
        None if arguments.stream else scratch, kind, sources=arguments.data, splits=arguments.splits, **reading
    )
    if arguments.validation:
        return records, load_records(scratch, kind, sources=[arguments.validation], splits=["validation"], **reading)
    return hold_out(records, arguments.validation_share, seed)


def _config_change(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    if not value or not any(hasattr(config, name) for config in (MTSBaseConfig, MTSConfig, ABSConfig)):
        raise InputError(f"--set {text}: expected NAME=VALUE, with a field of the model's config")
    try:
        return name, json.loads(value.lower())
    except ValueError:
        return name, value
