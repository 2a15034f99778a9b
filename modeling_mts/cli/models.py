"""Loading models for a command. Only a whole model imports transformers."""

from argparse import Namespace

import torch

from ..errors import InputError
from ..hub.choosing import ShippedModels, usual_device
from ..summarize.stream import Loaded, ModelFor


def hide_loading_bars() -> None:
    import huggingface_hub
    import transformers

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
    from ..hub.loading import load_model

    hide_loading_bars()
    device = device_of(arguments)
    model, tokenizer = load_model(name, family)
    return model.to(device), tokenizer


def models_for(arguments: Namespace, named: Loaded | None) -> ModelFor:
    if named:
        return lambda language: named
    hide_loading_bars()
    shipped = ShippedModels(device_of(arguments))
    return shipped.fast if arguments.fast or arguments.free else shipped.best
