"""Loading models for a command."""

from argparse import Namespace

import huggingface_hub
import torch
import transformers

from ..hub.choosing import ShippedModels
from ..hub.loading import load_model
from ..summarize.stream import Loaded, ModelFor

transformers.logging.disable_progress_bar()
huggingface_hub.utils.enable_progress_bars()  # which the line above turns off too; a download needs its bar
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load(name: str, family: str | None = None) -> Loaded:
    model, tokenizer = load_model(name, family)
    return model.to(DEVICE), tokenizer


def models_for(arguments: Namespace, named: Loaded | None) -> ModelFor:
    if named:
        return lambda language: named
    shipped = ShippedModels(DEVICE)
    return shipped.fast if arguments.fast or arguments.free else shipped.best
