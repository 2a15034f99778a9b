"""How a model is trained. A preset keeps these in its `training.json`."""

import json
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError


@dataclass(frozen=True)
class Settings:
    """The defaults suit fine-tuning.

    Attributes:
        vocabulary, lowercase, mask_digits: for the tokenizer that is learned when training starts from nothing.
        optimizer: "adamw", "soap", "adagrad" or "sgd".
        schedule: "linear" decay, "constant", or "halving" after each evaluation without a gain.
        max_steps: stops sooner than `epochs` would; a stream, whose length is unknown, needs it.
        eval_steps: steps between evaluations and checkpoints; None for each epoch, or each 500 steps if sooner.
        patience: stop after this many evaluations without a gain; 0 never stops early.
        max_embedding_norm: after each epoch, scale longer embedding rows back to this length.
    """

    vocabulary: str = "subwords"
    lowercase: bool = False
    mask_digits: bool = False
    optimizer: str = "adamw"
    learning_rate: float = 1e-3
    schedule: str = "linear"
    warmup_steps: int = 10
    weight_decay: float = 0.01
    max_grad_norm: float = 1.0
    max_embedding_norm: float | None = None
    batch_size: int = 16
    accumulation: int = 1
    epochs: float = 10
    max_steps: int | None = None
    eval_steps: int | None = None
    patience: int = 3
    bf16: bool = False
    seed: int = 0

    @classmethod
    def of_preset(cls, folder: Path) -> "Settings":
        try:
            return cls(**json.loads((folder / "training.json").read_bytes()))
        except (OSError, TypeError, ValueError) as error:
            raise InputError(f"{folder} is not a usable preset: {error}") from error


FOR_A_BASE_MODEL = Settings(learning_rate=5e-4, batch_size=1, accumulation=4, epochs=2, warmup_steps=5)
