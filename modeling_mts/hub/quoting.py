"""The parts of a shipped embedded model that quote. They load without transformers, which takes seconds to import."""

import json
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import torch
from safetensors.torch import load_file
from torch import nn

from mts_tokenization.stored_encoder import StoredEncoder

from ..mts.quoting_config import QuotingConfig
from ..mts.token_planner import TokenPlanner
from ..summarize.stream import Quoting
from .finding import SHIPPED, loading_errors


class QuotingModel(nn.Module):
    """The planner of a saved `MTSForConditionalGeneration`, and the embeddings that it reads."""

    config: QuotingConfig
    planner: TokenPlanner | None

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.name_or_path, weights = str(folder), load_file(folder / "model.safetensors")
        self.embeddings = nn.Embedding.from_pretrained(weights["encoder.embeddings.weight"])
        settings = json.loads((folder / "config.json").read_bytes())
        self.config = SimpleNamespace(**settings, known_tokens=self.embeddings.num_embeddings)
        self.planner = TokenPlanner(self.config)
        self.planner.load_state_dict({name: weights[f"planner.{name}"] for name in self.planner.state_dict()})

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings


@cache
def quoting_model(name: str, device: torch.device) -> Quoting:
    with loading_errors(SHIPPED / name):
        model, encoder = QuotingModel(SHIPPED / name), StoredEncoder(SHIPPED / name)
    return model.eval().to(device), encoder
