"""Running the two graphs of a T5."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from onnxruntime import InferenceSession, SessionOptions
from torch import Tensor
from transformers import PreTrainedConfig

ENCODER, DECODER = "encoder.onnx", "decoder.onnx"
CHOICES = 8  # tokens offered after each one

Cache = dict[str, np.ndarray]  # each layer's keys and values, of the source and of what has been decoded


class Choices(NamedTuple):
    """The likeliest next `tokens` after each one that was asked about, and their log chances."""

    tokens: np.ndarray
    chances: np.ndarray


class FastT5:
    """It keeps nothing between calls, so threads may share it. It uses as many threads as torch does."""

    def __init__(self, folder: Path, config: PreTrainedConfig) -> None:
        options = SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.enable_mem_pattern = False  # no two calls have the same shapes
        options.add_session_config_entry("session.force_spinning_stop", "1")  # or idle threads slow the next network
        self.config = config
        self.encoder, self.decoder = (
            InferenceSession(folder / name, options, ["CPUExecutionProvider"]) for name in (ENCODER, DECODER)
        )
        self.crossing = [one.name for one in self.encoder.get_outputs()[1:]]
        self.kept = [f"past {one.name}" for one in self.decoder.get_outputs()[2:]]

    def encode(self, source: Sequence[int]) -> tuple[np.ndarray, Cache]:
        """The word states, and a cache in which nothing has been decoded."""
        places, half = np.arange(len(source)), self.config.relative_attention_num_buckets // 2
        ahead = places - places[:, None]
        buckets = self._buckets(places, half)[abs(ahead)] + half * (ahead > 0)
        states, *crossing = self.encoder.run(None, {"tokens": np.array(source, np.int64), "buckets": buckets})
        empty = np.zeros((self.config.num_heads, 0, self.config.d_kv), np.float32)
        return states, dict(zip(self.crossing, crossing, strict=True)) | dict.fromkeys(self.kept, empty)

    def decode(
        self, cache: Cache, tokens: Sequence[int], paths: Sequence[Sequence[int]], aside: np.ndarray, asked: int
    ) -> Choices:
        """Add `tokens` to the cache, and answer for the last `asked`.

        Each sees only its path: the places of its ancestors in a tree, then its own. `aside` says which source words
        are held back from each, or from all.
        """
        count, places = self.config.relative_attention_num_buckets, paths[-1][-1] + 1
        buckets, by_distance = np.full((len(tokens), places), count, np.int64), self._buckets(np.arange(places), count)
        for row, path in enumerate(paths):
            buckets[row, path] = by_distance[len(path) - 1 :: -1]
        given = {"tokens": np.array(tokens, np.int64), "asked": np.arange(-asked, 0, dtype=np.int64)}
        best, chances, *kept = self.decoder.run(None, cache | given | {"buckets": buckets, "aside": aside})
        cache.update(zip(self.kept, kept, strict=True))
        return Choices(best, chances)

    def _buckets(self, distances: np.ndarray, count: int) -> np.ndarray:
        """T5 has a bucket for each short distance, and ever wider ones for the rest."""
        near = count // 2
        far = np.log(np.maximum(distances, near) / near) / np.log(self.config.relative_attention_max_distance / near)
        wide = np.minimum(near + (far * (count - near) + 1e-6).astype(np.int64), count - 1)
        return np.where(distances < near, distances, wide)


def can_run(config: PreTrainedConfig, weight: Tensor) -> bool:
    return config.feed_forward_proj == "gated-gelu" and weight.is_cpu and weight.dtype == torch.float32
