"""A frozen pretrained network with low-rank adapters (Hu et al. 2021). Only the adapters are ours, and are saved."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import RLock
from typing import Self

import torch
from safetensors import safe_open
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils.logging import set_tqdm_hook

from ..backbones import WEIGHTS, Backbone
from .int8 import Int8Weight, has_fast_int8

ADAPTER_SCALE = 2.0
LOADING = RLock()  # transformers changes global state while it builds a network


class LowRank(nn.Module):
    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.empty(inputs, rank))
        self.up = nn.Parameter(torch.empty(rank, outputs))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        nn.init.normal_(self.down, std=(3 * len(self.down)) ** -0.5)
        nn.init.zeros_(self.up)


class AdaptedLinear(nn.Module):
    def __init__(self, frozen: nn.Linear, adapter: LowRank | None, int8: bool) -> None:
        super().__init__()
        self.weight, self.bias, self.adapter = frozen.weight, frozen.bias, adapter
        self.rounded = Int8Weight(frozen.weight) if int8 else None

    def forward(self, x: Tensor) -> Tensor:
        rows, device = x.flatten(0, -2), x.device.type
        if torch.is_autocast_enabled(device):
            rows = rows.to(torch.get_autocast_dtype(device))
        is_rounded = torch.is_grad_enabled() and rows.is_cpu and rows.dtype != torch.float16
        y = self.rounded(rows) if self.rounded and is_rounded else rows @ self.weight.T
        if self.bias is not None:
            y += self.bias
        if self.adapter is not None:
            y.addmm_(rows @ self.adapter.down, self.adapter.up.to(y.dtype), alpha=ADAPTER_SCALE)
        return y.unflatten(0, x.shape[:-1])


class Adapted(nn.Module):
    """The backbone loads on first use. It is no submodule, so `state_dict()` and `parameters()` hold only adapters.

    A subclass names the backbone's Auto class, and gives a pattern for the linear layers that training may round to
    8 bits (`rounded`).
    """

    auto_class: type[AutoModel]
    rounded: str

    def __init__(self, source: Backbone, backbone_config: PreTrainedConfig, rank: int, int8: bool) -> None:
        super().__init__()
        self.source, self.backbone_config, self.int8 = source, backbone_config, int8
        self.loaded: PreTrainedModel | None = None
        with LOADING, torch.device("meta"):
            skeleton = self.auto_class.from_config(backbone_config)
        self.adapters = nn.ModuleDict(
            {
                _key(path): LowRank(layer.in_features, layer.out_features, rank)
                for path, layer in _linear_layers(skeleton)
                if self.is_adapted(path)
            }
        )

    @property
    def backbone(self) -> PreTrainedModel:
        return self.loaded or self._load()

    @cached_property
    def tokenizer(self) -> PreTrainedTokenizerBase:
        with LOADING:
            return AutoTokenizer.from_pretrained(self.source.folder())

    def is_adapted(self, path: str) -> bool:
        return re.search(self.rounded, path) is not None

    def merged_weight(self, path: str) -> Tensor:
        """The weight that does what a layer does with its adapter. It is read from the file, and nothing is kept."""
        with safe_open(self.source.folder() / WEIGHTS, "pt") as file:
            weight = file.get_tensor(f"{path}.weight").to(torch.float32, copy=True)
        if isinstance(adapter := getattr(self.adapters, _key(path), None), LowRank):
            weight.addmm_(adapter.up.T, adapter.down.T, alpha=ADAPTER_SCALE)
        return weight

    def prepare(self, backbone: PreTrainedModel) -> None:
        """A subclass's changes to the backbone, once it has loaded."""

    def _load(self) -> PreTrainedModel:
        with LOADING, torch.inference_mode(False):
            if self.loaded is None:
                folder = self.source.folder()
                with _quietly():  # on texts this short, a CPU's fused attention is the slower
                    network = self.auto_class.from_pretrained(
                        folder, use_safetensors=True, dtype=torch.float32, attn_implementation="eager"
                    )
                vars(self)["loaded"] = self._adapt(network.requires_grad_(False))  # so that it is no submodule
            return self.backbone

    def _adapt(self, network: PreTrainedModel) -> PreTrainedModel:
        self.prepare(network)
        adapters = dict(self.adapters.items())
        for path, layer in _linear_layers(network):
            adapter = adapters.get(_key(path))
            int8 = self.int8 and has_fast_int8() and re.search(self.rounded, path) is not None
            if adapter is not None or int8:
                assert adapter is None or isinstance(adapter, LowRank)
                network.set_submodule(path, AdaptedLinear(layer, adapter, int8))
        ours = next(self.parameters())
        return network.to(ours.device, ours.dtype)

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        """Let `to()` and its kin reach the backbone."""
        if self.loaded:
            self.loaded._apply(fn)
        return super()._apply(fn, recurse)


@contextmanager
def _quietly() -> Iterator[None]:
    """Without the bar for a quick load, advice to edit a config that is not the user's, or a list of unused heads."""
    logger = logging.getLogger("transformers.modeling_utils")

    def is_news(record: logging.LogRecord) -> bool:
        said = record.getMessage()
        return "tie_word_embeddings" not in said and ("UNEXPECTED" not in said or "MISSING" in said)

    logger.addFilter(is_news)
    hook = set_tqdm_hook(lambda make, args, kwargs: make(*args, **kwargs | {"disable": True}))
    try:
        yield
    finally:
        set_tqdm_hook(hook)
        logger.removeFilter(is_news)


def _linear_layers(network: nn.Module) -> list[tuple[str, nn.Linear]]:
    return [(path, layer) for path, layer in network.named_modules() if isinstance(layer, nn.Linear)]


def _key(path: str) -> str:
    return path.replace(".", "_")
