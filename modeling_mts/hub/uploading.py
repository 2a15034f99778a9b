"""Putting a model on the Hub."""

import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from huggingface_hub import CommitInfo, HfApi, ModelCard
from huggingface_hub.errors import EntryNotFoundError, RevisionNotFoundError
from transformers import AutoTokenizer, PreTrainedTokenizerBase

from ..checkpoint import CheckpointModel
from .card import is_untouched
from .exporting import export_model


def push_model(
    model: CheckpointModel,
    tokenizer: PreTrainedTokenizerBase | None,
    repo_id: str,
    private: bool | None = None,
    token: str | bool | None = None,
    revision: str | None = None,
    tags: str | Sequence[str] | None = None,
    **upload: Any,
) -> CommitInfo:
    """`upload` holds options of `HfApi.upload_folder`, which refuses any other by name."""
    tokenizer = tokenizer or model.tokenizer or _tokenizer_beside(model)
    api, tags = HfApi(token=token), [tags] if isinstance(tags, str) else list(tags or [])
    repo_id = _prepared(api, repo_id, private, revision, upload)
    with tempfile.TemporaryDirectory() as folder:
        export_model(model, tokenizer, Path(folder), repo_id, tags=tags)
        if written := _written_card(api, repo_id, revision):
            warnings.warn(f"the README.md of {repo_id} is kept, since someone wrote it", stacklevel=3)
            _keep_card(written, tags, Path(folder, "README.md"))
        return api.upload_folder(repo_id=repo_id, folder_path=folder, revision=revision, **upload)


def push_saved(
    folder: Path,
    files: list[str],
    repo_id: str | None = None,
    private: bool | None = None,
    token: str | bool | None = None,
    revision: str | None = None,
    **upload: Any,
) -> None:
    """Upload the `files` that `save_pretrained` has written."""
    api = HfApi(token=token)
    repo_id = _prepared(api, repo_id or folder.resolve().name, private, revision, upload)
    api.upload_folder(repo_id=repo_id, folder_path=folder, allow_patterns=files, revision=revision, **upload)


def _tokenizer_beside(model: CheckpointModel) -> PreTrainedTokenizerBase:
    if not model.name_or_path:
        raise ValueError("this model was not loaded from a checkpoint, so pass its tokenizer=")
    return AutoTokenizer.from_pretrained(model.name_or_path, trust_remote_code=model.is_remote_code(), **model.origin)


def _prepared(api: HfApi, repo_id: str, private: bool | None, revision: str | None, upload: dict[str, object]) -> str:
    """Make the repository and the branch, and return the repository's full name."""
    repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
    if revision and not revision.startswith("refs/") and not upload.get("create_pr"):
        api.create_branch(repo_id, branch=revision, exist_ok=True)
    return repo_id


def _written_card(api: HfApi, repo_id: str, revision: str | None) -> str | None:
    """The repository's card, if it has text that we did not generate."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            path = api.hf_hub_download(repo_id, "README.md", revision=revision, cache_dir=scratch)
        except (EntryNotFoundError, RevisionNotFoundError):
            return None
        card = Path(path).read_text(encoding="utf-8")
    return card if not is_untouched(card) and ModelCard(card, ignore_metadata_errors=True).text.strip() else None


def _keep_card(written: str, tags: list[str], ours: Path) -> None:
    ours.unlink()
    card = ModelCard(written, ignore_metadata_errors=True)
    old = card.data.get("tags") or []
    if new := [tag for tag in tags if tag not in old]:
        card.data["tags"] = [*old, *new]
        card.save(ours)
