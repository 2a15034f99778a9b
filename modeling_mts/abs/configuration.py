"""The sizes and switches of ABS."""

from typing import Any

from ..checkpoint import CheckpointConfig

ENCODER_KINDS = ("none", "bag_of_words", "convolutional", "attention")
PLAIN_ABS = (1.0, 0.0, 0.0, 0.0, 0.0)


class ABSConfig(CheckpointConfig):
    """The defaults are the paper's.

    Args:
        embedding_size, hidden_size, context_size, conv_layers, window: the paper's D, H, C, L and Q.
        use_pointer: let the softmax also point at source positions. Not in the paper, which had 300 times our data.
        feature_weights: alpha of ABS+, which `mts tune` sets; None is plain ABS.
        keep_weights: what each word is worth to the safe mode under a cap in bytes; `mts tune --max-bytes` sets them.
    """

    model_type = "abs"

    encoder_kind: str = "attention"
    embedding_size: int = 200
    hidden_size: int = 400
    context_size: int = 5
    conv_layers: int = 3
    window: int = 2
    use_pointer: bool = False
    dropout: float = 0.0
    feature_weights: list[float] | None = None
    keep_weights: dict[str, float] | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        if self.encoder_kind not in ENCODER_KINDS:
            raise ValueError(f"encoder_kind must be one of {', '.join(ENCODER_KINDS)}, not {self.encoder_kind!r}")
        super().__post_init__(**kwargs)
