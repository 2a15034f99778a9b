"""The tokenizer that MTS and ABS share; installed as `mts_tokenization`."""

from .tokenization_mts import MTSTokenizer
from .vocabulary import train_tokenizer

__all__ = ["MTSTokenizer", "train_tokenizer"]
