"""A model as a whole repository, in a folder or on the Hub."""

import tempfile
from pathlib import Path
from typing import Any

from huggingface_hub import CommitInfo, HfApi
from transformers import AutoTokenizer, PreTrainedTokenizerBase

from ..checkpoint import CheckpointModel
from .card import model_card
from .saved_code import link_tokenizer_code, write_model_code


def export_model(
    model: CheckpointModel,
    tokenizer: PreTrainedTokenizerBase,
    folder: Path,
    name: str | None = None,
    linked: bool = False,
) -> None:
    """With `linked`, as in a shipped folder, the code only imports the package, even if it could stand alone."""
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    if linked or model.needs_package:
        write_model_code(model, folder, linked=True)
        link_tokenizer_code(tokenizer, folder)
    (folder / "README.md").write_text(model_card(model, name or folder.resolve().name), encoding="utf-8")


def push_model(
    model: CheckpointModel,
    tokenizer: PreTrainedTokenizerBase | None,
    repo_id: str,
    private: bool | None,
    token: str | bool | None,
    **upload: Any,
) -> CommitInfo:
    if tokenizer is None and not model.name_or_path:
        raise ValueError("this model was not loaded from a checkpoint, so pass its tokenizer=")
    tokenizer = tokenizer or AutoTokenizer.from_pretrained(model.name_or_path, trust_remote_code=model.is_remote_code())
    api = HfApi(token=token)
    repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
    with tempfile.TemporaryDirectory() as folder:
        model.export(folder, tokenizer, repo_id)
        return api.upload_folder(repo_id=repo_id, folder_path=folder, **upload)
