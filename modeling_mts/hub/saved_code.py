"""The code beside a checkpoint's weights, for `trust_remote_code=True`: all of it, or a link to the package."""

import sys
from pathlib import Path

from transformers import AutoConfig, AutoModelForSeq2SeqLM, PreTrainedTokenizerBase
from transformers.dynamic_module_utils import get_relative_import_files

from ..checkpoint import CheckpointModel
from .bundle import bundle_module

LINK_HEADER = '"""The code is in the modeling-mts package, which must be installed."""\n\n'


def auto_map_of(model: CheckpointModel) -> dict[str, str]:
    return {
        AutoConfig.__name__: f"{_code_module(model)}.{model.config_class.__name__}",
        AutoModelForSeq2SeqLM.__name__: f"{_code_module(model)}.{_defining_class(model).__name__}",
    }


def write_model_code(model: CheckpointModel, folder: Path, linked: bool) -> None:
    model_class = _defining_class(model)
    code = _link_to(model.config_class, model_class) if linked else bundle_module(model_class.__module__)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{_code_module(model)}.py").write_text(code, encoding="utf-8")


def link_tokenizer_code(tokenizer: PreTrainedTokenizerBase, folder: Path) -> None:
    """Replace the source files that saving our tokenizer has copied. A tokenizer of transformers copies none."""
    copied = folder / f"{type(tokenizer).__module__.rpartition('.')[2]}.py"
    if copied.exists():
        for path in set(get_relative_import_files(copied)):
            Path(path).unlink()
        copied.write_text(_link_to(type(tokenizer)), encoding="utf-8")


def _link_to(*classes: type) -> str:
    """Import by the public name where there is one: it outlives a change of layout."""
    lines = []
    for one in classes:
        package = one.__module__.partition(".")[0]
        is_public = one.__name__ in getattr(sys.modules[package], "__all__", ())
        lines.append(f"from {package if is_public else one.__module__} import {one.__name__}\n")
    return LINK_HEADER + "".join(lines)


def _code_module(model: CheckpointModel) -> str:
    return f"{model.config.model_type.replace('-', '_')}_model"


def _defining_class(model: CheckpointModel) -> type:
    """Our model class, not a user's subclass of it, whose module is not ours to publish."""
    return next(base for base in type(model).__mro__ if CheckpointModel in base.__bases__)
