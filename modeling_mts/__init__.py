"""Timeline summaries that are in order and true to their events.

Names load on first use, so importing the package does not import torch.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "MTSConfig": ".mts.configuration",
    "MTSForConditionalGeneration": ".mts.modeling",
    "MTSTokenizer": "mts_tokenization",
}


def register() -> None:
    from transformers import AutoConfig, AutoModelForSeq2SeqLM
    from .mts.modeling import MTSConfig, MTSForConditionalGeneration

    AutoConfig.register("mts", MTSConfig, exist_ok=True)
    AutoModelForSeq2SeqLM.register(MTSConfig, MTSForConditionalGeneration, exist_ok=True)
