"""A writer's engine. Building a large one takes longer than many summaries do, so it is kept on disk."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import torch
from filelock import FileLock
from huggingface_hub import constants

from ...backbones import WEIGHTS
from ..adapters import LOADING
from .t5 import FastT5

if TYPE_CHECKING:
    from ..writer import Writer

GRAPHS = 1  # raised whenever they change
WORTH_KEEPING = 10**8  # bytes of backbone
MOST_KEPT = 2  # the ones last used
# Apart from their writers, which can then be copied and pickled.
ENGINES: WeakKeyDictionary["Writer", tuple[list[float], FastT5]] = WeakKeyDictionary()


def engine_of(writer: "Writer") -> FastT5:
    """It is another whenever the adapters have changed."""
    sums = torch.stack([one.detach().sum() for one in writer.parameters()]).tolist()
    with LOADING:
        if writer not in ENGINES or ENGINES[writer][0] != sums:
            ENGINES.pop(writer, None)
            ENGINES[writer] = sums, _opened(writer)
        return ENGINES[writer][1]


def _opened(writer: "Writer") -> FastT5:
    if (writer.source.folder() / WEIGHTS).stat().st_size >= WORTH_KEEPING:
        with suppress(OSError):  # the cache may be read-only
            return FastT5(_kept(writer), writer.backbone_config)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return FastT5(_built(writer, Path(folder)), writer.backbone_config)


def _kept(writer: "Writer") -> Path:
    home = Path(constants.HF_ASSETS_CACHE, "modeling_mts")
    folder = home / _name(writer)
    if not folder.exists():
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "lock"):
            for stale in sorted(filter(Path.is_dir, home.iterdir()), key=os.path.getmtime, reverse=True)[
                MOST_KEPT - 1 :
            ]:
                if stale != folder:
                    shutil.rmtree(stale, ignore_errors=True)
            if not folder.exists():
                with TemporaryDirectory(dir=home) as unfinished:
                    _built(writer, Path(unfinished, "engine")).rename(folder)
    with suppress(OSError):
        os.utime(folder)
    return folder


def _built(writer: "Writer", folder: Path) -> Path:
    from .layers import save_graphs  # onnx is slow to import, and only building needs it

    folder.mkdir(exist_ok=True)
    save_graphs(folder, writer.backbone_config, writer.merged_weight, writer.gate_biases())
    return folder


def _name(writer: "Writer") -> str:
    file = (writer.source.folder() / WEIGHTS).resolve()
    digest = hashlib.sha256(f"{GRAPHS} {file} {file.stat().st_size} {file.stat().st_mtime_ns}".encode())
    for one in writer.parameters():
        digest.update(one.detach().contiguous().numpy().data)
    return digest.hexdigest()[:20]
