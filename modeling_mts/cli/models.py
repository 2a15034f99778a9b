"""Loading models for a command."""

from argparse import Namespace

import huggingface_hub
import torch
import transformers

from ..errors import InputError
from ..hub.choosing import ShippedModels, usual_device
from ..hub.loading import load_model
from ..summarize.stream import Loaded, ModelFor

transformers.logging.disable_progress_bar()
huggingface_hub.utils.enable_progress_bars()  # which the line above turns off too; a download needs its bar


def device_of(arguments: Namespace) -> torch.device:
    if arguments.device is None:
        return usual_device()
    try:
        torch.ones(1, device=arguments.device).item()
    except Exception as error:  # each kind of device has its own way to be missing
        raise InputError(f"--device {arguments.device}: {str(error).strip().splitlines()[0][:200]}") from error
    return torch.device(arguments.device)


def load(name: str, arguments: Namespace, family: str | None = None) -> Loaded:
    device = device_of(arguments)
    model, tokenizer = load_model(name, family)
    return model.to(device), tokenizer


def models_for(arguments: Namespace, named: Loaded | None) -> ModelFor:
    if named:
        return lambda language: named
    shipped = ShippedModels(device_of(arguments))
    return shipped.fast if arguments.fast or arguments.free else shipped.best
