"""`mts train`."""

import json
import os
import sys
import tempfile
from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from transformers import PreTrainedConfig

from ..abs.configuration import ABSConfig
from ..errors import InputError
from ..hub.card import record_provenance
from ..hub.finding import find_model
from ..hub.loading import load_model
from ..mts.configuration import MTSConfig
from ..text.words import language_of
from ..training.batches import texts_of
from ..training.corpus import hold_out, load_records
from ..training.output_folder import check_output
from ..training.run import start_from_preset, train
from ..training.settings import Settings
from .files import read_options


def run(arguments: Namespace) -> None:
    is_first_process = os.environ.get("RANK", "0") == "0"
    if is_first_process:
        check_output(arguments.output, arguments.resume or arguments.overwrite, "--resume or --overwrite")
    start = Path(find_model(arguments.model or "mts-en"))
    is_preset = (start / "training.json").exists() and not (start / "model.safetensors").exists()
    if not is_preset and (arguments.vocabulary or arguments.mask_digits):
        raise InputError("a trained model keeps its vocabulary: --vocabulary and --mask-digits need a preset")
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Settings)}
    settings = replace(
        Settings.of_preset(start) if is_preset else Settings(), **{k: v for k, v in given.items() if v is not None}
    )
    changes = dict(map(_config_change, arguments.set))
    loaded = None if is_preset else load_model(arguments.model or "mts-en", **changes)
    kind = loaded[0].config.model_type if loaded else PreTrainedConfig.get_config_dict(start)[0]["model_type"]
    with tempfile.TemporaryDirectory() as scratch:
        records, validation = _load_data(arguments, kind, scratch, settings.seed)
        language = language_of(" ".join(texts_of(next(iter(records)))))
        if arguments.model is None and language == "zh":
            loaded = load_model("mts-zh", **changes)
        model, tokenizer = loaded or start_from_preset(start, records, settings, **changes)
        loss = train(model, tokenizer, records, validation, arguments.output, settings, arguments.resume)
    if is_first_process:
        before, names = (
            (model.config.provenance or {}).get("data"),
            ", ".join(f"`{Path(one).name}`" for one in arguments.data),
        )
        record_provenance(
            model, data=f"{before} Fine-tuned on {names}." if before else f"Trained on {names}.", language=language
        )
        model.export(arguments.output, tokenizer)
        print(
            f"Saved {arguments.output}" + (f", with a validation loss of {loss:.3f}" if loss else ""), file=sys.stderr
        )


def _load_data(arguments: Namespace, kind: str, scratch: str, seed: int) -> tuple[Any, Any]:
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
    if not value or not (hasattr(MTSConfig, name) or hasattr(ABSConfig, name)):
        raise InputError(f"--set {text}: expected NAME=VALUE, with a field of MTSConfig or ABSConfig")
    try:
        return name, json.loads(value.lower())
    except ValueError:
        return name, value
