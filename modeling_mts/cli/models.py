"""Loading models for a command."""

from typing import Any

import torch
import transformers

from ..hub.loading import load_model

transformers.logging.disable_progress_bar()
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load(name: str, model_type: str | None = None) -> tuple[Any, Any]:
    model, tokenizer = load_model(name, model_type)
    return model.to(DEVICE), tokenizer
